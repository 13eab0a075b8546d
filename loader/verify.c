/* Checks a whole pack by making the calls that a client would. */
#include "acpack.h"
#include "format/error.h"
#include "loader/world/cells.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct verifier {
    const acp_pack *pack;
    acp_decoder *decoder;
    buffer texels;
    buffer images;       /* pack_texture: those that await decoding */
    uint32_t cell_count; /* met so far */
} verifier;

static acp_result damaged_unless(bool valid) {
    return valid ? ACP_OK : ACP_DAMAGED;
}

static bool names_texture(const acp_pack *pack, uint32_t id, uint32_t index) {
    acp_texture texture;
    return id == 0 || (acp_find_texture(pack, id, &texture) == ACP_OK && texture.index == index);
}

static acp_result verify_material(verifier *state, uint32_t id) {
    const acp_material *material;
    return damaged_unless(acp_find_material(state->pack, id, &material) == ACP_OK &&
                          names_texture(state->pack, material->texture_id, material->texture_index));
}

static acp_result verify_texture(verifier *state, uint32_t id) {
    acp_texture texture;
    acp_palette palette;
    if (acp_find_texture(state->pack, id, &texture) != ACP_OK) return ACP_DAMAGED;
    if (texture.palette_id && acp_find_palette(state->pack, texture.palette_id, &palette) != ACP_OK)
        return ACP_DAMAGED;
    const pack_texture *records = reader_unchecked(&state->pack->reader, SECTION_TEXTURES);
    buffer_append(&state->images, &records[texture.index], sizeof *records);
    return state->images.failed ? ACP_OUT_OF_MEMORY : ACP_OK;
}

static acp_result decode_texture(verifier *state, uint32_t id) {
    acp_texture texture;
    acp_texture_layout layout;
    if (acp_find_texture(state->pack, id, &texture) != ACP_OK) return ACP_DAMAGED;
    /* Only BC mips are stored; the others are made from level 0. */
    acp_read_options options = {.flags = texture.format == ACP_FORMAT_RGBA8 ? 0 : ACP_READ_ALL_LEVELS};
    if (acp_get_texture_layout(&texture, &options, &layout) != ACP_OK) return ACP_DAMAGED;
    void *texels = buffer_reserve(&state->texels, (size_t)layout.size);
    if (!texels) return ACP_OUT_OF_MEMORY;
    return acp_read_texture(state->pack, state->decoder, id, &options, texels, layout.size);
}

static acp_result verify_mesh(verifier *state, uint32_t id) {
    acp_mesh mesh;
    acp_collision collision;
    return damaged_unless(acp_find_mesh(state->pack, id, &mesh) == ACP_OK &&
                          acp_find_mesh_collision(state->pack, id, &collision) == ACP_OK);
}

static acp_result verify_setup(verifier *state, uint32_t id) {
    acp_setup setup;
    acp_mesh mesh;
    if (acp_find_setup(state->pack, id, &setup) != ACP_OK) return ACP_DAMAGED;
    for (uint32_t i = 0; i < setup.part_count; i++)
        if (setup.parts[i].mesh_id && acp_find_mesh(state->pack, setup.parts[i].mesh_id, &mesh) != ACP_OK)
            return ACP_DAMAGED;
    return ACP_OK;
}

/* Lookups check only the bytes that they use of these. */
static bool landblock_blobs_fit(const acp_pack *pack, uint32_t id) {
    const pack_landblock *record;
    return find_landblock_record(pack, id, &record) == ACP_OK &&
           reader_blob(&pack->reader, SECTION_WORLD, record->terrain) &&
           reader_blob(&pack->reader, SECTION_WORLD, record->cells);
}

static acp_result verify_landblock(verifier *state, uint32_t id) {
    acp_landblock landblock;
    if (!landblock_blobs_fit(state->pack, id) || acp_find_landblock(state->pack, id, &landblock) != ACP_OK ||
        landblock.first_cell != state->cell_count)
        return ACP_DAMAGED;
    state->cell_count += landblock.cell_count;
    for (uint32_t i = 0, least = with_number(id, NUMBER_FIRST_CELL); i < landblock.cell_count; i++) {
        acp_cell cell;
        acp_collision collision;
        if (acp_cell_at(state->pack, &landblock, i, &cell) != ACP_OK || cell.id < least ||
            acp_find_cell_collision(state->pack, cell.id, &collision) != ACP_OK)
            return ACP_DAMAGED;
        least = cell.id + 1;
    }
    return ACP_OK;
}

/* For a kind whose lookup checks all of it. */
#define VERIFIER(name, type)                                                                                 \
    static acp_result verify_##name(verifier *state, uint32_t id) {                                          \
        type found;                                                                                          \
        return acp_find_##name(state->pack, id, &found);                                                     \
    }

VERIFIER(palette, acp_palette)
VERIFIER(emitter, const acp_particles *)
VERIFIER(animation, acp_animation)
VERIFIER(palette_set, acp_palette_set)
VERIFIER(clothing, acp_clothing)
VERIFIER(script, acp_script)
VERIFIER(script_table, acp_script_table)
VERIFIER(scene, acp_scene)

static acp_result verify_motion_table(verifier *state, uint32_t id) {
    acp_motion_table table;
    acp_animation animation;
    if (acp_find_motion_table(state->pack, id, &table) != ACP_OK) return ACP_DAMAGED;
    for (const acp_clip *clip = table.clips; clip < table.clips + table.clip_count; clip++)
        if (acp_find_animation(state->pack, clip->animation_id, &animation) != ACP_OK ||
            clip->high >= animation.frame_count)
            return ACP_DAMAGED;
    return ACP_OK;
}

/* One for each kind that has a table. Cells are verified with their landblocks. */
static acp_result (*const verifiers[ACP_KIND_COUNT])(verifier *state, uint32_t id) = {
    [ACP_KIND_MATERIAL] = verify_material, //
    [ACP_KIND_TEXTURE] = verify_texture,
    [ACP_KIND_PALETTE] = verify_palette,
    [ACP_KIND_MESH] = verify_mesh,
    [ACP_KIND_SETUP] = verify_setup,
    [ACP_KIND_LANDBLOCK] = verify_landblock,
    [ACP_KIND_EMITTER] = verify_emitter,
    [ACP_KIND_ANIMATION] = verify_animation,
    [ACP_KIND_MOTION_TABLE] = verify_motion_table,
    [ACP_KIND_PALETTE_SET] = verify_palette_set,
    [ACP_KIND_CLOTHING] = verify_clothing,
    [ACP_KIND_SCRIPT] = verify_script,
    [ACP_KIND_SCRIPT_TABLE] = verify_script_table,
    [ACP_KIND_SCENE] = verify_scene,
};

static acp_result asset_failure(acp_result result, acp_kind kind, uint32_t id, acp_error *error) {
    if (result == ACP_OUT_OF_MEMORY) return FAIL_OUT_OF_MEMORY(error);
    return FAIL(error, ACP_DAMAGED, "%s 0x%08X holds an impossible value", acp_get_kind(kind)->name, id);
}

static acp_result verify_assets(verifier *state, acp_error *error) {
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        for (uint32_t i = 0, previous = 0; kind_has_table(kind) && i < acp_count(state->pack, kind); i++) {
            uint32_t id = 0;
            bool in_order = acp_id_at(state->pack, kind, i, &id) == ACP_OK && id > previous;
            acp_result result = in_order ? verifiers[kind](state, id) : ACP_DAMAGED;
            if (result != ACP_OK) return asset_failure(result, kind, id, error);
            previous = id;
        }
    if (state->cell_count != acp_count(state->pack, ACP_KIND_CELL))
        return FAIL(error, ACP_DAMAGED, "the header's count of cells is wrong");
    return ACP_OK;
}

/* In file order. Textures that are equal here decode alike, whatever their palettes. */
static int compare_images(const void *left, const void *right) {
    const pack_texture *a = left, *b = right;
    if (a->texels_offset != b->texels_offset) return a->texels_offset < b->texels_offset ? -1 : 1;
    uint32_t a_form[] = {a->texels_size, a->source_format, a->width, a->height};
    uint32_t b_form[] = {b->texels_size, b->source_format, b->width, b->height};
    return memcmp(a_form, b_form, sizeof a_form);
}

/* Each image once: any number of textures may share one. */
static acp_result verify_images(verifier *state, acp_error *error) {
    pack_texture *images = BUFFER_ITEMS(state->images, pack_texture);
    uint32_t count = BUFFER_COUNT(state->images, pack_texture);
    if (count) qsort(images, count, sizeof *images, compare_images);
    for (uint32_t i = 0; i < count; i++) {
        if (i && compare_images(&images[i - 1], &images[i]) == 0) continue;
        acp_result result = decode_texture(state, images[i].id);
        if (result != ACP_OK) return asset_failure(result, ACP_KIND_TEXTURE, images[i].id, error);
    }
    return ACP_OK;
}

static bool problems_are_in_order(const acp_pack *pack) {
    const acp_problem *problems;
    uint32_t count;
    if (acp_get_problems(pack, &problems, &count) != ACP_OK) return false;
    for (uint32_t i = 1; i < count; i++)
        if (problem_rank(problems[i - 1].dat, problems[i - 1].id) >=
            problem_rank(problems[i].dat, problems[i].id))
            return false;
    return true;
}

/* Each record is later found through the index, so with equal counts it names nothing else. */
static bool index_counts_its_records(const acp_pack *pack, acp_kind kind) {
    section_id section = kind_layout_of(kind)->index;
    const pack_index_word *words = reader_unchecked(&pack->reader, section);
    uint64_t key_count = 0;
    for (uint32_t i = 0; i < READER_COUNT(&pack->reader, section, pack_index_word); i++)
        key_count += (uint32_t)__builtin_popcount(words[i].present);
    return key_count == acp_count(pack, kind);
}

static uint64_t shape_bytes(const pack_shape *shape) {
    return (uint64_t)shape->index_count * sizeof(uint16_t) + shape->collision.size;
}

static uint64_t bytes_to_check(acp_kind kind, const void *record) {
    switch (kind) {
    case ACP_KIND_MATERIAL:
    case ACP_KIND_TEXTURE: return 0;
    case ACP_KIND_MESH: return shape_bytes(&((const pack_mesh *)record)->shape);
    case ACP_KIND_SETUP: return ((const pack_setup *)record)->data.size;
    case ACP_KIND_LANDBLOCK:
        return (uint64_t)((const pack_landblock *)record)->cells.size +
               ((const pack_landblock *)record)->outdoors.size;
    default: return ((const pack_entry *)record)->data.size;
    }
}

/* A small pack could otherwise make its check take hours. */
static bool shares_too_much(const acp_pack *pack) {
    const pack_reader *reader = &pack->reader;
    uint64_t total = 0;
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        const kind_layout *table = kind_layout_of(kind);
        const uint8_t *records = reader_unchecked(reader, table->records);
        for (size_t i = 0; kind_has_table(kind) && i < acp_count(pack, kind); i++)
            total += bytes_to_check(kind, records + i * table->record_size);
    }
    const pack_shape *shapes = reader_unchecked(reader, SECTION_SHAPES);
    for (uint32_t i = 0; i < READER_COUNT(reader, SECTION_SHAPES, pack_shape); i++)
        total += shape_bytes(&shapes[i]);
    return total > reader->header->file_size + 2 * PACK_MAX_SHARED_BYTES;
}

static acp_result verify_tables(const acp_pack *pack, acp_error *error) {
    if (shares_too_much(pack))
        return FAIL(error, ACP_DAMAGED, "its assets share over 4 GiB of their bytes, which no bake gives");
    if (reader_has(&pack->reader, SECTION_NOTES) &&
        pack->reader.sections[SECTION_NOTES].size != sizeof(pack_notes))
        return FAIL(error, ACP_DAMAGED, "the notes have an impossible size");
    const acp_draw *draws;
    uint32_t count;
    acp_region region;
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        if (kind_has_table(kind) && !index_counts_its_records(pack, kind))
            return FAIL(error, ACP_DAMAGED, "the %s index does not match its table",
                        acp_get_kind(kind)->name);
    if (acp_get_draws(pack, &draws, &count) != ACP_OK)
        return FAIL(error, ACP_DAMAGED, "a draw points outside the pools");
    if (acp_get_region(pack, &region) != ACP_OK ||
        !names_texture(pack, region.building_detail.texture_id, region.building_detail.texture_index) ||
        !names_texture(pack, region.cell_detail.texture_id, region.cell_detail.texture_index))
        return FAIL(error, ACP_DAMAGED, "the Region holds an impossible value");
    acp_scene_tables scene_tables;
    if (acp_get_scene_tables(pack, &scene_tables) == ACP_DAMAGED)
        return FAIL(error, ACP_DAMAGED, "the scene tables hold an impossible value");
    return problems_are_in_order(pack) ? ACP_OK
                                       : FAIL(error, ACP_DAMAGED, "the list of problems is impossible");
}

acp_result acp_verify(const acp_pack *pack, acp_error *error) {
    uint64_t offset;
    if (!reader_check_all(&pack->reader, &offset))
        return FAIL(error, ACP_DAMAGED, "the bytes from offset %" PRIu64 " on fail their checksum", offset);
    acp_result result = verify_tables(pack, error);
    if (result != ACP_OK) return result;

    verifier state = {.pack = pack, .decoder = acp_create_decoder()};
    result = state.decoder ? verify_assets(&state, error) : FAIL_OUT_OF_MEMORY(error);
    if (result == ACP_OK) result = verify_images(&state, error);
    acp_destroy_decoder(state.decoder);
    buffer_free(&state.images);
    buffer_free(&state.texels);
    return result;
}
