/* The catalogue and its steps. */
#include "migrations/migrate.h"
#include "migrations/steps.h"
#include "tests/support/memory_io.h"
#include "tests/support/old_recipes.h"
#include "tests/support/test_site.h"
#include "tests/support/test_world.h"

/* No shipped step needs the DATs, so the linker's --wrap adds one that leads on from recipe 6. */
const recipe_step *real_catalogue_find(uint32_t recipe) __asm__("__real_catalogue_find");
const recipe_step *wrapped_catalogue_find(uint32_t recipe) __asm__("__wrap_catalogue_find");

static bool has_early_steps;

const recipe_step *wrapped_catalogue_find(uint32_t recipe) {
    static const recipe_step needs_dats = {"meshes gain something that only the DATs have", NULL};
    if (has_early_steps && recipe == 6) return &needs_dats;
    return real_catalogue_find(has_early_steps && recipe == 7 ? 8 : recipe);
}

/* Takes over `old`. `migrated` is always set. */
static acp_result migrate(buffer old, buffer *migrated) {
    pack_reader reader;
    REQUIRE(reader_open(&reader, old.bytes, old.size, "the pack", NULL) == ACP_OK);
    memory_sink sink = memory_sink_create();
    uint64_t size = 0;
    acp_result result = migrate_pack(&reader, "the pack", &sink.sink, NULL, &size, NULL);
    *migrated = memory_sink_take(&sink);
    REQUIRE(result != ACP_OK || size == migrated->size);
    reader_close(&reader);
    buffer_free(&old);
    return result;
}

static void expect_every_recipe_to_migrate_to(buffer current) {
    for (uint32_t recipe = 8; recipe <= PACK_RECIPE; recipe++) {
        buffer migrated;
        ck_assert_int_eq(migrate(pack_in_recipe(current, recipe), &migrated), ACP_OK);
        ck_assert(migrated.size == current.size && memcmp(migrated.bytes, current.bytes, current.size) == 0);
        buffer_free(&migrated);
    }
}

static void expect_refusal(buffer old, acp_result expected) {
    buffer migrated;
    ck_assert_int_eq(migrate(old, &migrated), expected);
    buffer_free(&migrated);
}

START_TEST(the_catalogue_describes_its_steps) {
    acb_step step;
    ck_assert(acb_find_step(8, &step) == ACP_OK && strstr(step.change, "opacity") && !step.needs_dats);
    ck_assert(acb_find_step(9, &step) == ACP_OK && strstr(step.change, "SetSurface") && !step.needs_dats);
    ck_assert_int_eq(acb_find_step(7, &step), ACP_NOT_FOUND);
    ck_assert_int_eq(acb_find_step(PACK_RECIPE, &step), ACP_NOT_FOUND);
}
END_TEST

START_TEST(a_migration_gives_the_bytes_of_a_bake) {
    test_pack baked =
        _i == 2 ? test_world_finish(test_world_create()) : test_data_open(_i ? "basic" : "oddities");
    expect_every_recipe_to_migrate_to(baked.bytes);
    test_pack_close(&baked);
}
END_TEST

START_TEST(the_encoder_id_and_unknown_sections_are_kept) {
    test_pack baked = test_data_open("basic");
    buffer foreign = pack_in_recipe(baked.bytes, PACK_RECIPE);
    pack_header *header = BUFFER_ITEMS(foreign, pack_header);
    header->encoder_id++;
    for (uint32_t i = 0; i < header->section_count; i++)
        if (header->sections[i].id == SECTION_EMITTERS) header->sections[i].id = 1000;
    reseal_pack(foreign.bytes, foreign.size);
    expect_every_recipe_to_migrate_to(foreign);
    buffer_free(&foreign);
    test_pack_close(&baked);
}
END_TEST

START_TEST(damage_in_any_section_stops_a_migration) {
    test_pack baked = test_data_open("basic");
    for (uint32_t i = 0; i < BUFFER_ITEMS(baked.bytes, pack_header)->section_count; i++) {
        if (BUFFER_ITEMS(baked.bytes, pack_header)->sections[i].size == 0) continue;
        buffer old = pack_in_recipe(baked.bytes, 8);
        pack_section section = BUFFER_ITEMS(old, pack_header)->sections[i];
        old.bytes[section.offset + section.size - 1] ^= 1;
        expect_refusal(old, ACP_DAMAGED);
    }
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_part_of_a_material_stops_a_migration) {
    test_pack baked = test_data_open("basic");
    buffer old = pack_in_recipe(baked.bytes, 8);
    pack_section *section = BUFFER_ITEMS(old, pack_header)->sections;
    while (section->id != SECTION_MATERIALS) section++;
    section->size--;
    reseal_pack(old.bytes, old.size);
    expect_refusal(old, ACP_DAMAGED);
    test_pack_close(&baked);
}
END_TEST

START_TEST(one_step_that_needs_the_dats_makes_the_whole_chain_need_them) {
    has_early_steps = true;
    test_site site = site_create();
    site_write_recipe(&site, 6);
    expect_refusal(read_file(site.pack.text), ACP_NEEDS_DATS);
    acb_step step;
    ck_assert(acb_find_step(6, &step) == ACP_OK && step.needs_dats);

    acb_update_options options = {.pack_path = site.pack.text};
    acb_plan plan;
    acp_error error = {0};
    EXPECT_FAILURE(acb_update(&options, &plan, NULL, &error), error, ACP_NEEDS_DATS, "only the DATs have");
    ck_assert(plan.action == ACB_ACTION_MIGRATE && plan.needs_dats);
    options.dat_directory = site.dats.text;
    EXPECT_OK(acb_update(&options, NULL, NULL, &error), error);
    site_expect_current(&site);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_catalogue_describes_its_steps);
    tcase_add_loop_test(tests, a_migration_gives_the_bytes_of_a_bake, 0, 3);
    tcase_add_test(tests, the_encoder_id_and_unknown_sections_are_kept);
    tcase_add_test(tests, damage_in_any_section_stops_a_migration);
    tcase_add_test(tests, a_part_of_a_material_stops_a_migration);
    tcase_add_test(tests, one_step_that_needs_the_dats_makes_the_whole_chain_need_them);
}
