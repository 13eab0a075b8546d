/* Small worlds for tests: written as DATs, baked in memory and opened. Failures fail the test.
 *
 *     dat_writer *world = test_world_create();
 *     add_quad_mesh(world, 0x01000001, add_color_surface(world, 0x08000001, 0xFFFF0000));
 *     test_pack baked = test_world_finish(world);
 *     ... acp_find_mesh(baked.pack, 0x01000001, &mesh) ...
 *     test_pack_close(&baked); */
#ifndef TESTS_SUPPORT_TEST_WORLD_H
#define TESTS_SUPPORT_TEST_WORLD_H

#include "acpack.h"
#include "baker/extract/stages.h"
#include "baker/scan.h"
#include "examples/dat_writer/dat_writer.h"

/* A writer that already has a default Region. dat_add_region replaces it. */
dat_writer *test_world_create(void);

/* ---- DAT files in memory ---- */

typedef struct test_dats {
    buffer files[ACP_DAT_COUNT]; /* `bytes` is NULL for an absent file */
} test_dats;

/* `container` may be NULL. */
test_dats test_dats_build(dat_writer *world, const container_def *container);

/* `set` is a folder of tests/data, such as "basic". */
test_dats test_dats_read(const char *set);

void test_dats_free(test_dats *dats);

/* content_bake and content_scan on the files. `request` is NULL, or gives the other fields; no thread count
 * means one thread. On success `pack` must be released. `report` and `error` may be NULL. */
acp_result test_dats_bake(const test_dats *dats, const content_request *request, buffer *pack,
                          acb_report *report, acp_error *error);
acp_result test_dats_scan(const test_dats *dats, const content_request *request, acb_scan_report *report,
                          acp_error *error);

/* ---- Open packs ---- */

typedef struct test_pack {
    acp_pack *pack;
    buffer bytes;
} test_pack;

test_pack test_dats_open(const test_dats *dats);
test_pack test_world_open(dat_writer *world);

/* test_world_open, then dat_writer_destroy. */
test_pack test_world_finish(dat_writer *world);

/* test_dats_read, baked and opened. */
test_pack test_data_open(const char *set);

void test_pack_close(test_pack *baked);

/* ---- Ready-made content. Each returns its id, so that calls nest. ---- */

uint32_t add_color_surface(dat_writer *world, uint32_t id, uint32_t color);

/* A 4 x 4 SurfaceTexture of one colour. Its RenderSurface has the same id but for the type. */
uint32_t add_flat_texture(dat_writer *world, uint32_t id, uint32_t color);

/* A Surface of type Image | `flags`, with a flat texture that has the same id but for the type. */
uint32_t add_textured_surface(dat_writer *world, uint32_t id, uint32_t flags, uint32_t color);

/* The square from (0, 0, 0) to (1, 1, 0), facing up, with UV = XY, drawn and solid, for editing. */
gfx_obj_def quad_def(const uint32_t *surface_id);
uint32_t add_quad_mesh(dat_writer *world, uint32_t id, uint32_t surface_id);

/* A room from (-5, -5, 0) to (5, 5, 4), facing in, with a cell tree, for editing. Its polygons, all in slot
 * 0, are the floor, the ceiling and the west, east, south and north walls. The north wall is a portal, and
 * the others are solid. */
enum { BOX_PORTAL_KEY = 5 };
room_def box_room_def(void);

/* An Environment with that room as key 0. */
uint32_t add_box_room(dat_writer *world, uint32_t id);

/* A cell in room 0 of an Environment. A cell draws only surfaces that have a texture. */
uint32_t add_cell(dat_writer *world, uint32_t id, uint32_t environment_id, uint32_t surface_id,
                  acp_vector origin);

#endif
