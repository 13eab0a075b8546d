/* A board of one-metre tiles for pixel tests, seen from straight above on lavapipe. Any message of the
 * validation layer fails the test. */
#ifndef TESTS_VIEWER_STAGE_H
#define TESTS_VIEWER_STAGE_H

#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "viewer/picture.h"

enum { BOARD_TILES = 16, TILE_PIXELS = 8, BOARD_PIXELS = BOARD_TILES * TILE_PIXELS, CAMERA_HEIGHT = 40 };

#define STAGE_LANDBLOCK 0x8080FFFFu

typedef enum role { OBJECT, BUILDING, CELL, ROLE_COUNT } role;

typedef struct stage {
    dat_writer *world;
    uint32_t serial;
    buffer objects, buildings;
    test_pack baked;
    device gpu;
    renderer *state;
    picture_request request;               /* a cutaway that looks down on the board; tests may change it */
    void (*adjust)(acp_frame_data *frame); /* NULL, or changes each frame before it is drawn */
    acp_frame_data frame;                  /* the last picture's */
    uint8_t pixels[BOARD_PIXELS][BOARD_PIXELS][4];
} stage;

#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

/* With make-sample-world and acbake. */
path bake_sample_world(void);

stage *create_stage(void);

/* Bakes the world and opens the device. Nothing can be added afterwards. */
void open_stage(stage *board, uint32_t sample_count, bool shadows);

/* The same for a world of any other making, which is left for the caller to close. */
void open_stage_on(stage *board, const acp_pack *pack, uint32_t sample_count, uint32_t radius);
void destroy_stage(stage *board);

/* ---- Content. Each record gets a new id. ---- */

uint32_t new_id(stage *board, uint32_t type);

/* Every texel is entry `index` of a palette that is all `color`. */
uint32_t stage_paletted_texture(stage *board, uint32_t color, uint8_t index);
uint32_t stage_texture(stage *board, const render_surface_def *image);
uint32_t stage_surface(stage *board, const surface_def *surface);

/* An opaque Surface of one colour that shows as it is, whatever the light. */
uint32_t stage_glowing_surface(stage *board, uint32_t color);

/* A level rectangle that faces up, with u running east and v south. */
typedef struct sheet {
    uint32_t surface_id;
    float x, y, z, width, height; /* sizes of 0 mean 1 */
    float uv_size;                /* 0 means 1 */
    float sort_height;            /* of its sort centre: higher is drawn later */
    bool repeats, faces_down, two_sided;
    uint32_t degrade_id;
} sheet;

/* A mesh that is not placed. */
uint32_t stage_mesh(stage *board, const sheet *shape);

/* Places the sheet in the landblock, and returns the id of its mesh or cell. */
uint32_t stage_sheet(stage *board, role as, const sheet *shape);

/* ---- Pixels ---- */

void draw_stage(stage *board);
void draw_asset(stage *board, acp_kind kind, uint32_t id);
void draw_actors(stage *board, acp_kind kind, uint32_t id, const acp_actor *actors, uint32_t count);

/* As a game would: from a point in a cell, or outdoors in a landblock, with portals in force. */
void draw_from(stage *board, uint32_t cell_id, acp_vector eye, acp_vector target);

/* An `adjust` with which everything shows its own colour, and the background is magenta. */
void light_evenly(acp_frame_data *frame);

/* As 0xRRGGBB. */
uint32_t color_at(const stage *board, int row, int column);

/* The pixel over a point of the board. */
acp_rgba pixel_at(const stage *board, float x, float y);

acp_rgba color_of(uint32_t color);

/* Equal but for rounding to eight bits a few times. */
bool looks_like(acp_rgba one, acp_rgba other);

void expect_pixel(const stage *board, float x, float y, acp_rgba expected, const char *what);

#endif
