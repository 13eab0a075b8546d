/* A glTF document under construction. A failure is sticky: later calls do no harm, and gltf_finish reports
 * it. */
#ifndef CLI_EXPORT_GLTF_H
#define CLI_EXPORT_GLTF_H

#include "cli/export/pieces.h"
#include "cli/json.h"

#include <stdbool.h>

/* For an index of something that does not exist. */
enum { GLTF_NONE = -1 };

/* The OpenGL constants that glTF uses. */
enum {
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_LINEAR = 9729,
    GLTF_LINEAR_MIPMAP_LINEAR = 9987,
    GLTF_REPEAT = 10497,
    GLTF_CLAMP_TO_EDGE = 33071,
    GLTF_ARRAY_BUFFER = 34962,
    GLTF_ELEMENT_ARRAY_BUFFER = 34963,
};

typedef struct gltf {
    const acp_pack *pack;
    json_t *document;
    json_t *shared; /* the index of each thing that is added only once, by its gltf_key */
    pieces binary, pending_images;
    acp_result result;
    uint32_t dropped_count; /* of triangles with a corner that is not finite */
} gltf;

void gltf_begin(gltf *scene, const acp_pack *pack);

/* Adds the document to `file` as a .glb with `root` as its one top node, and releases it in any case.
 * ACP_TOO_SMALL if it is more than a .glb can hold. */
acp_result gltf_finish(gltf *scene, int root, pieces *file);

/* Notes a result. Returns whether it, and all before it, were ACP_OK. */
bool gltf_check(gltf *scene, acp_result result);

/* Notes running out of memory if the pointer is NULL, and returns it. */
void *gltf_allocated(gltf *scene, void *pointer);

/* Takes `item` into a top-level array such as "nodes", and returns its index there. */
int gltf_add(gltf *scene, const char *array, json_t *item);

/* Makes a buffer view of the binary from `start` to its present end. `target` may be 0. */
int gltf_add_view(gltf *scene, uint64_t start, int target);

typedef struct gltf_key {
    const char *array;
    uint32_t id, variant;
} gltf_key;

bool gltf_recall(const gltf *scene, gltf_key key, int *index);

/* Returns `index`. */
int gltf_remember(gltf *scene, gltf_key key, int index);

/* The game's channels are as a screen shows them, and glTF's colours are linear. `color` is 0xAARRGGBB. */
void gltf_linear_color(uint32_t color, float linear[3]);

#endif
