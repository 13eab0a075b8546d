/* The doorways and exits in sight: which doorways are seen through other buildings, and what stands in one.
 *
 * Doorways are drawn together in layers, farthest first. Nearly always there is one. A doorway that lies
 * beyond a window of a nearer building goes into a deeper layer than that building, whose own rooms then
 * cover all of it but the window. */
#ifndef LOADER_FRAMES_OPENINGS_H
#define LOADER_FRAMES_OPENINGS_H

#include "loader/frames/camera.h"

/* Past these, the farthest doorways share a layer, and the farthest openings are passed over. */
enum { MAX_LAYERS = 8, MAX_OPENINGS = 1024, LAYERED_CELL_SLOTS = 4096 };

typedef struct layered_cell {
    uint32_t id, layers;
} layered_cell;

typedef struct openings {
    /* Spheres around the exits, then the doorways from near to far. */
    float4 x[MAX_OPENINGS / 4], y[MAX_OPENINGS / 4], z[MAX_OPENINGS / 4], radius[MAX_OPENINGS / 4];
    acp_vector normals[MAX_OPENINGS];
    uint32_t count;

    /* What is seen through the exits of one layer. Each has its exit for a far plane, facing outdoors. */
    volume beyond[MAX_OPENINGS];
    uint32_t beyond_count;

    uint32_t layer_count;
    uint8_t doorway_layers[MAX_OPENINGS];   /* near to far; 0 is the nearest layer */
    layered_cell cells[LAYERED_CELL_SLOTS]; /* a hash table */
    uint16_t used_slots[LAYERED_CELL_SLOTS / 2];
    uint32_t used_count;
} openings;

void survey_openings(openings *self, const sight *seen, const frame_camera *camera);

/* False only if nothing within the sphere can stand in an opening. */
bool is_near_opening(const openings *self, acp_sphere sphere);

/* Whether a box is near an opening, and lies on both sides of its plane. */
bool stands_in_opening(const openings *self, const placed_box *box);

/* False only if no ray that has passed through the opening can meet the box. The opening is first moved
 * towards the eye by the share `nearer`. */
bool may_show_through(const seen_polygon *opening, float nearer, frame_camera camera, const placed_box *box);

/* `index` is the doorway's in the sight. */
uint32_t layer_of_doorway(const openings *self, const sight *seen, uint32_t index);

/* True too for a cell that no doorway shows, since its objects may reach into any layer. */
bool is_cell_in_layer(const openings *self, uint32_t cell_id, uint32_t layer);

/* Readies lies_beyond_exit for the exits that a layer's doorways show. False if there are none. */
bool look_through_exits(openings *self, const sight *seen, frame_camera camera, uint32_t layer);

/* Whether some of the sphere is seen through one of those, with its centre on the outer side. */
bool lies_beyond_exit(const openings *self, acp_sphere sphere);

#endif
