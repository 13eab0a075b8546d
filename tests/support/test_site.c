#include "tests/support/test_site.h"

#include "baker/install/install.h"
#include "baker/output/stamp_file.h"
#include "tests/support/old_recipes.h"
#include "tests/support/test_world.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static void install(const test_site *site, test_dats dats) {
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (dats.files[i].bytes) write_file(site->files[i].text, dats.files[i].bytes, dats.files[i].size);
    test_dats_free(&dats);
}

void site_install_edition(const test_site *site, uint8_t edition) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, 0x01000001, add_textured_surface(world, SITE_SURFACE_ID, 0, 0xFF102000u | edition));
    add_textured_surface(world, 0x08000002, ACP_SURFACE_CLIP_MAP, 0xFF405060);
    add_textured_surface(world, 0x08000003, ACP_SURFACE_ADDITIVE, 0xFF708090);
    add_cell(world, 0x01010100, 0x0D00DEAD, SITE_SURFACE_ID, (acp_vector){0});
    test_dats dats = test_dats_build(world, NULL);
    buffer_free(&dats.files[ACP_DAT_HIGHRES]);
    install(site, dats);
    dat_writer_destroy(world);
}

void site_install_set(const test_site *site, const char *set) {
    install(site, test_dats_read(set));
}

test_site site_create(void) {
    test_site site = {.root = scratch_directory()};
    site.dats = path_join(site.root.text, "game");
    site.packs = path_join(site.root.text, "packs");
    site.pack = path_join(site.packs.text, "world.acpack");
    site.stamp = path_join(site.packs.text, "world.acpack.stamp");
    site.partial = path_join(site.packs.text, "world.acpack.acbake-partial");
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++) site.files[i] = path_join(site.dats.text, dat_file_name(i));
    REQUIRE(mkdir(site.dats.text, 0755) == 0 && mkdir(site.packs.text, 0755) == 0);
    site_install_edition(&site, 0);
    return site;
}

buffer site_fresh_pack(const test_site *site) {
    test_dats dats = {0};
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (file_exists(site->files[i].text)) dats.files[i] = read_file(site->files[i].text);
    buffer pack;
    acp_error error = {0};
    EXPECT_OK(test_dats_bake(&dats, NULL, &pack, NULL, &error), error);
    test_dats_free(&dats);
    return pack;
}

acb_bake_options site_bake_options(const test_site *site) {
    return (acb_bake_options){
        .dat_directory = site->dats.text, .output_path = site->pack.text, .thread_count = 2};
}

acb_update_options site_update_options(const test_site *site) {
    return (acb_update_options){
        .pack_path = site->pack.text, .dat_directory = site->dats.text, .thread_count = 2};
}

void site_bake(const test_site *site) {
    acb_bake_options options = site_bake_options(site);
    acp_error error = {0};
    EXPECT_OK(acb_bake(&options, NULL, &error), error);
}

acb_plan site_plan(const test_site *site) {
    acb_update_options options = site_update_options(site);
    acb_plan plan;
    acp_error error = {0};
    EXPECT_OK(acb_plan_update(&options, &plan, &error), error);
    return plan;
}

void site_write_recipe(const test_site *site, uint32_t recipe) {
    buffer fresh = site_fresh_pack(site), old = pack_in_recipe(fresh, recipe);
    unlink(site->stamp.text);
    write_file(site->pack.text, old.bytes, old.size);
    buffer_free(&fresh);
    buffer_free(&old);
}

void site_prepare(const test_site *site, acb_action action) {
    if (action == ACB_ACTION_BAKE) return;
    site_write_recipe(site, action == ACB_ACTION_MIGRATE ? 8 : PACK_RECIPE);
    if (action == ACB_ACTION_REFRESH) site_install_edition(site, 1);
    if (action == ACB_ACTION_REPAIR) flip_byte(site->pack.text, PACK_CHUNK_SIZE);
}

void site_expect_current(const test_site *site) {
    buffer fresh = site_fresh_pack(site);
    ck_assert_msg(file_holds(site->pack.text, fresh), "the pack differs from a fresh bake");
    ck_assert_uint_eq(count_entries(site->packs.text), file_exists(site->stamp.text) ? 2 : 1);
    buffer_free(&fresh);
}

bool file_exists(const char *file) {
    struct stat status;
    return lstat(file, &status) == 0;
}

bool file_holds(const char *file, buffer contents) {
    if (!file_exists(file)) return false;
    buffer found = read_file(file);
    bool equal =
        found.size == contents.size && (!found.size || !memcmp(found.bytes, contents.bytes, found.size));
    buffer_free(&found);
    return equal;
}

uint32_t count_entries(const char *directory) {
    DIR *listing = opendir(directory);
    REQUIRE(listing);
    uint32_t count = 0;
    while (readdir(listing)) count++;
    closedir(listing);
    return count - 2;
}

void flip_byte(const char *file, uint64_t offset) {
    int descriptor = open(file, O_RDWR);
    struct stat before;
    uint8_t byte;
    REQUIRE(descriptor >= 0 && fstat(descriptor, &before) == 0);
    REQUIRE(pread(descriptor, &byte, 1, (off_t)offset) == 1);
    byte ^= 0xFF;
    REQUIRE(pwrite(descriptor, &byte, 1, (off_t)offset) == 1);
    REQUIRE(futimens(descriptor, (struct timespec[]){before.st_atim, before.st_mtim}) == 0);
    close(descriptor);
}

void site_rot(const test_site *site, uint64_t offset) {
    known_files known;
    site_plan(site);
    stamp_file_load(&known, site->pack.text);
    flip_byte(site->pack.text, offset);
    stamp_of_path(&known.pack.stamp, site->pack.text);
    stamp_file_save(&known, site->pack.text);
}

void site_drop_privileges(const test_site *site) {
    REQUIRE(chmod(site->root.text, 0755) == 0 && chdir(site->root.text) == 0);
    if (getuid() == 0) REQUIRE(seteuid(NOBODY) == 0);
}

void restore_privileges(void) {
    REQUIRE(seteuid(getuid()) == 0);
}
