/* A glTF document under construction. A failure is sticky: later calls do no harm, and gltf_finish reports
 * it. */
#ifndef CLI_COMMANDS_EXPORT_GLTF_H
#define CLI_COMMANDS_EXPORT_GLTF_H

#include "cli/commands/export/settings.h"
#include "format/buffer.h"
#include "frontend/output.h"

#include <jansson.h>
#include <stdbool.h>

/* ---- Jansson values. Each gives NULL when out of memory, which json_pack passes on ---- */

json_t *json_id(uint32_t id);

/* null unless finite. */
json_t *json_float(float value);
json_t *json_floats(const float *values, size_t count);

/* Each takes the item and gives the container back. On failure it releases both and gives NULL. */
json_t *json_extended(json_t *array, json_t *item);
json_t *json_with(json_t *object, const char *key, json_t *item);

/* A value as one line, to be released with free. NULL on failure. */
char *spell_json(const json_t *value);

/* ---- The document ---- */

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
    const export_settings *settings;
    const acp_pack *pack;
    json_t *document;
    json_t *shared; /* the index of each thing that is added only once, by its gltf_key */
    pieces binary;
    buffer pending_images, dyes;
    acp_result result;
    const char *passed_limit; /* with ACP_TOO_SMALL: such as "4 GB in a .glb" */
    uint64_t reserved_count;
    uint32_t dropped_count; /* of triangles with a corner that is not finite */
} gltf;

void gltf_begin(gltf *scene, const export_settings *settings);

/* Adds the document to `file` as a .glb with `root` as its one top node, and releases it in any case.
 * ACP_TOO_SMALL if it is past a limit. */
acp_result gltf_finish(gltf *scene, int root, pieces *file);

/* Notes a result. Returns whether it, and all before it, were ACP_OK. */
bool gltf_check(gltf *scene, acp_result result);

/* The same for a lookup. The game draws nothing for an id that it lacks, so that is no failure. */
bool gltf_found(gltf *scene, acp_result result);

/* Counts parts and animation channels, which multiply, before memory is spent on them. False past their
 * limit. */
bool gltf_reserve(gltf *scene, uint64_t count);

/* The same for the bytes of triangles and animations so far, among which copies of a sheared mesh multiply.
 */
bool gltf_has_room(gltf *scene);

/* Notes running out of memory if the pointer is NULL, and returns it. */
void *gltf_allocated(gltf *scene, void *pointer);

/* Takes `item` into a top-level array such as "nodes", and returns its index there. */
int gltf_add(gltf *scene, const char *array, json_t *item);

/* Makes a buffer view of the binary from `start` to its present end. `target` may be 0. */
int gltf_add_view(gltf *scene, uint64_t start, int target);

json_t *json_accessor(int view, int component, const char *type, uint32_t count);

typedef struct gltf_key {
    const char *array;
    uint32_t id, variant, detail;
} gltf_key;

bool gltf_recall(const gltf *scene, gltf_key key, int *index);

/* Returns `index`. */
int gltf_remember(gltf *scene, gltf_key key, int index);

#endif
