/* An input is four bytes that pick a record of a small world, and then what replaces all of it but its id.
 * The containers stay valid, so every input reaches a parser, and what parses is extracted. */
#include "tests/fuzz/target.h"

#include <turbojpeg.h>

enum { WORLD_SIZE = 2, SEED_WORLDS = 3, PICK_SIZE = 4 };

static random_world make_world(uint32_t number) {
    return random_world_create(
        (random_world_def){.seed = number, .size = WORLD_SIZE, .wild_floats = number % 2});
}

/* Counts through the files, leaving out their iterations. NULL past the last. */
static written_record *pick_record(dat_writer *writer, uint32_t pick) {
    written_record *record;
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++)
        for (uint32_t i = 0; (record = dat_written_at(writer, file, i)); i++)
            if (record->id != 0xFFFF0001 && pick-- == 0) return record;
    return NULL;
}

static size_t id_size(const written_record *record) {
    return record->id == random_world_id(TYPE_MATERIAL, 0) || record->id == random_world_id(TYPE_MATERIAL, 1)
               ? 0
               : sizeof record->id;
}

static const uint32_t image_formats[] = {
    STORED_R8G8B8, STORED_A8R8G8B8, STORED_X8R8G8B8,      STORED_R5G6B5,  STORED_A4R4G4B4,
    STORED_A8,     STORED_P8,       STORED_LANDSCAPE_RGB, STORED_DXT3,    STORED_DXT5,
    STORED_JPEG,   STORED_A1R5G5B5, STORED_X4R4G4B4,      STORED_A8B8G8R8};

/* A world this small has few of the formats, so the first image is also seeded in each of the others. */
static uint32_t replace_image(const random_world *world, uint32_t format) {
    render_surface_def image = {8, 6, format, world->images->bytes, .palette_id = world->images->palette_id};
    unsigned char *jpeg = NULL;
    if (format == STORED_JPEG) {
        unsigned long size;
        tjhandle encoder = tjInitCompress();
        int failed = tjCompress2(encoder, image.bytes, 8, 0, 6, TJPF_RGB, &jpeg, &size, TJSAMP_420, 50, 0);
        assert(!failed && tjDestroy(encoder) == 0);
        image = (render_surface_def){.format = format, .bytes = jpeg, .size = size};
    }
    uint32_t id = random_world_id(TYPE_IMAGE, 0), pick = 0;
    dat_add_render_surface(world->writer, id, &image);
    tjFree(jpeg);
    while (pick_record(world->writer, pick)->id != id) pick++;
    return pick;
}

buffer fuzz_seed(uint32_t number) {
    const uint32_t format_count = sizeof image_formats / sizeof *image_formats;
    random_world world = make_world(number % SEED_WORLDS);
    uint32_t pick = number < format_count ? replace_image(&world, image_formats[number])
                                          : (number - format_count) / SEED_WORLDS;
    const written_record *record = pick_record(world.writer, pick);
    buffer seed = {0};
    if (record) {
        buffer_append(&seed, &pick, PICK_SIZE);
        buffer_append(&seed, record->bytes.bytes + id_size(record), record->bytes.size - id_size(record));
    }
    random_world_destroy(&world);
    return seed;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    static random_world world;
    if (!world.writer) world = make_world(0);
    written_record *record = size < PICK_SIZE ? NULL : pick_record(world.writer, bytes[0]);
    if (!record) return false;
    buffer original = record->bytes;
    record->bytes = (buffer){0};
    buffer_append(&record->bytes, &record->id, id_size(record));
    buffer_append(&record->bytes, bytes + PICK_SIZE, size - PICK_SIZE);
    test_dats dats = test_dats_build(world.writer, &(container_def){.block_size = 256});
    buffer_free(&record->bytes);
    record->bytes = original;

    uint32_t problem_count;
    acp_result result = check_bake(&dats, &problem_count);
    assert(result == ACP_OK || type_of(record->id) == TYPE_REGION);
    test_dats_free(&dats);
    return result == ACP_OK && problem_count == 0;
}
