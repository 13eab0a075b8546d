/* A player's machine in a scratch directory: the game's DATs, and a place for the pack. */
#ifndef TESTS_SUPPORT_TEST_SITE_H
#define TESTS_SUPPORT_TEST_SITE_H

#include "acmigrate.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <string.h>

typedef struct test_site {
    path root, dats, packs;
    path files[ACP_DAT_COUNT];
    path pack, stamp, partial; /* none of which exists yet */
} test_site;

/* With edition 0 of a world that has SITE_IMAGE_COUNT images, one problem and no high-res file. */
test_site site_create(void);
enum { SITE_IMAGE_COUNT = 3, SITE_SURFACE_ID = 0x08000001 };

/* Editions differ in the texels of one image, and not in size or iteration. */
void site_install_edition(const test_site *site, uint8_t edition);

/* `set` is a folder of tests/data, such as "basic". */
void site_install_set(const test_site *site, const char *set);

/* What the site's DATs bake to, made in memory. */
buffer site_fresh_pack(const test_site *site);

acb_bake_options site_bake_options(const test_site *site);
acb_update_options site_update_options(const test_site *site);

/* These must succeed. */
void site_bake(const test_site *site);
acb_plan site_plan(const test_site *site);

/* Writes the pack by hand, with no stamp. */
void site_write_recipe(const test_site *site, uint32_t recipe);

/* Makes a pack on which an update takes this action. */
void site_prepare(const test_site *site, acb_action action);

/* The pack has the bytes of a fresh bake, and nothing but its stamp lies beside it. */
void site_expect_current(const test_site *site);

bool file_exists(const char *file);
bool file_holds(const char *file, buffer contents);
uint32_t count_entries(const char *directory);

/* In place, and puts the time of modification back. */
void flip_byte(const char *file, uint64_t offset);

/* Flips a byte of the pack behind the back of the file system: its stamp goes on vouching for it. */
void site_rot(const test_site *site, uint64_t offset);

/* Root is bound by no permissions. This makes it nobody until the second call, and the site's root the
 * working directory, from which paths are then given. */
void site_drop_privileges(const test_site *site);
void restore_privileges(void);

#define EXPECT_OK(call, error) ck_assert_msg((call) == ACP_OK, "%s", (error).message)

#define EXPECT_FAILURE(call, error, expected, words)                                                         \
    ck_assert_msg((call) == (expected) && (error).code == (expected) && strstr((error).message, words),      \
                  "got %d: %s", (error).code, (error).message)

#endif
