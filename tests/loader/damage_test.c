/* Damage is always noticed, and never crashes. */
#include "tests/support/lookups.h"
#include "tests/support/memory_io.h"
#include "tests/support/pack_walk.h"
#include "tests/support/random_world.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

/* A valid pack, and what it answers. */
typedef struct specimen {
    test_pack valid;
    pack_walker *first_walker, *walker;
    walk truth;
    uint8_t *bytes; /* a copy to damage, with no room to spare, so that a sanitizer sees a read past it */
    size_t size;
} specimen;

/* By chance alone nothing would grow, the ground would have no textures, and the day might have no length. */
static void add_landscape(const random_world *world) {
    const uint32_t scene_id = random_world_id(TYPE_SCENE, 0), first = random_world_id(TYPE_TEXTURE, 0),
                   second = random_world_id(TYPE_TEXTURE, 1);
    scene_object_def rock = {
        random_world_id(TYPE_MESH, 0), .frequency = 0.2f, 9, 9, 1, 2, 360, .max_slope = 1};
    scene_object_def tree = rock;
    tree.model_id = random_world_id(TYPE_SETUP, 0);
    dat_add_scene(world->writer, scene_id, &(scene_def){LIST(scene_object_def, rock, tree)});

    const region_def *random = &world->region;
    region_def region = {.land_heights = random->land_heights,
                         .day_groups = random->day_groups,
                         .scene_types = LIST(word_list, LIST(uint32_t, scene_id)),
                         .terrain_colors = LIST(uint32_t, 0),
                         .terrain_slots = LIST(word_list, LIST(uint32_t, 0)),
                         .terrain_textures =
                             LIST(acp_terrain_texture, {0, first, .tiling = 2}, {1, second, .tiling = 2}),
                         .corner_masks = LIST(acp_blend_mask, {8, second}),
                         .side_masks = LIST(acp_blend_mask, {9, second}),
                         .road_masks = LIST(acp_blend_mask, {8, first}),
                         .building_detail = {first, .tiling = 1},
                         .cell_detail = {second, .tiling = 1}};
    dat_add_region(world->writer, &region);

    land_block_def land = world->terrains[0];
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++)
        land.terrain.words[i] = (uint16_t)((i % 4 == 0) << 2 | (i % 20 == 0));
    dat_add_land_block(world->writer, random_world_landblock(0), &land);
}

static specimen specimen_create(uint32_t world_size) {
    random_world world = random_world_create((random_world_def){.seed = 5, .size = world_size});
    add_quad_mesh(world.writer, 0x01000003, 0x08000FFF); /* so that there is a problem to look up */
    add_landscape(&world);
    specimen subject = {.valid = test_world_open(world.writer)};
    random_world_destroy(&world);
    subject.first_walker = walker_create(subject.valid.pack);
    subject.walker = walker_create(subject.valid.pack);
    subject.truth = walker_walk(subject.first_walker, subject.valid.pack);
    REQUIRE(subject.truth.damaged_count == 0);
    subject.size = subject.valid.bytes.size;
    subject.bytes = memcpy(malloc(subject.size), subject.valid.bytes.bytes, subject.size);
    return subject;
}

static void specimen_destroy(specimen *subject) {
    walker_destroy(subject->first_walker);
    walker_destroy(subject->walker);
    test_pack_close(&subject->valid);
    free(subject->bytes);
}

static void restore(specimen *subject) {
    memcpy(subject->bytes, subject->valid.bytes.bytes, subject->size);
}

/* Damage cannot spoil an answer that was empty to begin with. */
START_TEST(the_specimen_has_an_answer_to_every_question) {
    specimen subject = specimen_create(2);
    const walk_answer *answers = subject.truth.answers, *end = answers + subject.truth.answer_count;
    for (const walk_answer *answer = answers; answer < end;) {
        const char *question = answer->question;
        bool is_answered = false;
        for (; answer < end && answer->question == question; answer++)
            is_answered |= answer->result == ACP_OK && answer->digest != 0;
        ck_assert_msg(is_answered, "%s has no answer", question);
    }

    const acp_pack *pack = subject.valid.pack;
    acp_landblock landblock = must_find_landblock(pack, random_world_landblock(0));
    uint32_t scenery_count;
    ck_assert_int_eq(acp_list_scenery(pack, &landblock, NULL, 0, &scenery_count), ACP_TOO_SMALL);
    acp_ground ground;
    ck_assert(acp_get_ground(pack, &ground) == ACP_OK && ground.color_ids[1] && ground.mask_ids[0]);
    specimen_destroy(&subject);
}
END_TEST

/* Returns how many answers were "damaged". */
static uint32_t expect_truth_or_damage(specimen *subject, size_t place) {
    acp_error error;
    acp_pack *pack = acp_open_memory(subject->bytes, subject->size, &error);
    if (!pack) {
        REQUIRE(place < sizeof(pack_header));
        REQUIRE(error.code == (place < PACK_MAGIC_SIZE ? ACP_NOT_A_PACK : ACP_DAMAGED));
        return subject->truth.answer_count;
    }
    walk walked = walker_walk(subject->walker, pack);
    for (uint32_t i = 0; i < walked.answer_count; i++) {
        walk_answer answer = walked.answers[i], truth = subject->truth.answers[i];
        if (answer.result != ACP_DAMAGED && (answer.result != truth.result || answer.digest != truth.digest))
            ck_abort_msg("with byte %zu damaged, %s of 0x%08X gives a wrong answer (%s)", place,
                         answer.question, answer.id, acp_result_text(answer.result));
    }
    if (acp_verify(pack, &error) != ACP_DAMAGED) ck_abort_msg("verify misses damage to byte %zu", place);
    acp_close(pack);
    return walked.damaged_count;
}

START_TEST(each_flipped_byte_is_noticed) {
    specimen subject = specimen_create(2);
    for (size_t place = 0; place < subject.size; place++) {
        uint8_t bit = (uint8_t)(1 << (place + place / 8) % 8);
        subject.bytes[place] ^= bit;
        expect_truth_or_damage(&subject, place);
        subject.bytes[place] ^= bit;
    }
    specimen_destroy(&subject);
}
END_TEST

/* In a small pack, sections share chunks, so one's check can stand in for another's that is missing. */
START_TEST(a_rotten_chunk_spoils_only_what_lies_in_it) {
    specimen subject = specimen_create(24);
    for (size_t start = PACK_CHUNK_SIZE; start < subject.size - PACK_CHUNK_SIZE; start += PACK_CHUNK_SIZE) {
        for (size_t i = 0; i < PACK_CHUNK_SIZE; i += 4) subject.bytes[start + i] ^= 1;
        uint32_t damaged_count = expect_truth_or_damage(&subject, start);
        REQUIRE(damaged_count > 0 && damaged_count < subject.truth.answer_count);
        restore(&subject);
    }
    specimen_destroy(&subject);
}
END_TEST

START_TEST(a_pack_of_any_other_length_does_not_open) {
    specimen subject = specimen_create(2);
    for (size_t size = 0; size <= subject.size + PACK_CHUNK_SIZE; size++) {
        if (size == subject.size) continue;
        uint8_t *cut = calloc(size + !size, 1);
        memcpy(cut, subject.bytes, size < subject.size ? size : subject.size);
        acp_error error;
        REQUIRE(!acp_open_memory(cut, size, &error) && error.code == (size ? ACP_DAMAGED : ACP_NOT_A_PACK));
        free(cut);
    }
    specimen_destroy(&subject);
}
END_TEST

/* The walker aborts on anything out of bounds. Returns whether verify noticed, as it must if any call did. */
static bool walk_resealed(specimen *subject) {
    reseal_pack(subject->bytes, subject->size);
    acp_pack *pack = acp_open_memory(subject->bytes, subject->size, NULL);
    uint32_t damaged_count = pack ? walker_walk(subject->walker, pack).damaged_count : 1;
    bool noticed = !pack || acp_verify(pack, NULL) != ACP_OK;
    REQUIRE(noticed || damaged_count == 0);
    acp_close(pack);
    restore(subject);
    return noticed;
}

/* Each is what a word becomes, after it is added to `times_old` of its old value. */
static const struct {
    uint32_t times_old, added;
} edits[] = {{1, 1}, {1, 0x10000}, {1, 0xFFFFFFFE}, {0, 0}, {0, 0x7FFFFFF8}, {0, 0xFFFFFFFF}};

START_TEST(resealed_damage_stays_in_bounds) {
    specimen subject = specimen_create(2);
    uint32_t noticed_count = 0;
    for (size_t place = 0; place < subject.size - PACK_CHUNK_SIZE; place += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, subject.bytes + place, sizeof word);
        word = word * edits[_i].times_old + edits[_i].added;
        if (memcmp(&word, subject.bytes + place, sizeof word) == 0) continue;
        memcpy(subject.bytes + place, &word, sizeof word);
        noticed_count += walk_resealed(&subject);
    }
    ck_assert_uint_gt(noticed_count, 50);
    specimen_destroy(&subject);
}
END_TEST

START_TEST(resealing_alone_changes_nothing) {
    specimen subject = specimen_create(2);
    ck_assert(!walk_resealed(&subject));
    specimen_destroy(&subject);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_specimen_has_an_answer_to_every_question);
    tcase_add_test(tests, each_flipped_byte_is_noticed);
    tcase_add_test(tests, a_rotten_chunk_spoils_only_what_lies_in_it);
    tcase_add_test(tests, a_pack_of_any_other_length_does_not_open);
    tcase_add_loop_test(tests, resealed_damage_stays_in_bounds, 0, COUNT_OF(edits));
    tcase_add_test(tests, resealing_alone_changes_nothing);
}
