#include "cli/commands/export/gltf.h"

#include "cli/output/json.h"

#include <math.h>
#include <string.h>

/* ---- Jansson values ---- */

json_t *json_id(uint32_t id) {
    return json_string(spell_id(id).text);
}

json_t *json_float(float value) {
    return isfinite(value) ? json_real(shortest_decimal(value)) : json_null();
}

json_t *json_floats(const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) array = json_extended(array, json_float(values[i]));
    return array;
}

json_t *json_with(json_t *object, const char *key, json_t *item) {
    if (json_object_set_new(object, key, item) == 0) return object;
    json_decref(object);
    return NULL;
}

json_t *json_extended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

/* Not json_dumps, which drops a key without a word if memory runs out while it writes one. */
char *spell_json(const json_t *value) {
    /* Nine digits tell any two floats apart. */
    const size_t style = JSON_COMPACT | JSON_REAL_PRECISION(9);
    size_t size = json_dumpb(value, NULL, 0, style);
    char *text = size ? calloc(size + 1, 1) : NULL;
    if (text && json_dumpb(value, text, size, style) == size) return text;
    free(text);
    return NULL;
}

/* ---- The document ---- */

enum { GLB_ALIGNMENT = 4 };

typedef struct glb_header {
    char magic[4];
    uint32_t version, size;
} glb_header;

typedef struct chunk_header {
    uint32_t size;
    char type[4];
} chunk_header;

static size_t padding_after(uint64_t size) {
    return (size_t)(-size % GLB_ALIGNMENT);
}

bool gltf_check(gltf *scene, acp_result result) {
    if (scene->result == ACP_OK) scene->result = result;
    return scene->result == ACP_OK;
}

bool gltf_found(gltf *scene, acp_result result) {
    return result != ACP_NOT_FOUND && result != ACP_LEFT_OUT && result != ACP_NOT_BAKED &&
           gltf_check(scene, result);
}

/* Fails the document unless it is within a limit. */
static bool check_limit(gltf *scene, bool is_within, const char *limit) {
    if (!is_within && scene->result == ACP_OK) scene->passed_limit = limit;
    return gltf_check(scene, is_within ? ACP_OK : ACP_TOO_SMALL);
}

bool gltf_reserve(gltf *scene, uint64_t count) {
    scene->reserved_count += count;
    return check_limit(scene, scene->reserved_count <= 200000, "200,000 parts and animation channels");
}

bool gltf_has_room(gltf *scene) {
    return check_limit(scene, scene->binary.size <= 256 << 20, "256 MiB of triangles and animations");
}

static bool fits_a_glb(gltf *scene, uint64_t size) {
    return check_limit(scene, size <= UINT32_MAX, "4 GB in a .glb");
}

void *gltf_allocated(gltf *scene, void *pointer) {
    if (!pointer) gltf_check(scene, ACP_OUT_OF_MEMORY);
    return pointer;
}

static void check_json(gltf *scene, int outcome) {
    if (outcome != 0) gltf_check(scene, ACP_OUT_OF_MEMORY);
}

void gltf_begin(gltf *scene, const export_settings *settings) {
    *scene = (gltf){.settings = settings, .pack = settings->pack};
    scene->shared = gltf_allocated(scene, json_object());
    scene->document = gltf_allocated(scene, json_pack("{s:{s:s, s:s+}, s:i}", "asset", "version", "2.0",
                                                      "generator", "acbake ", acp_version(), "scene", 0));
}

/* Arrays are made on first use, because glTF allows no empty ones. */
int gltf_add(gltf *scene, const char *array, json_t *item) {
    if (!json_object_get(scene->document, array))
        check_json(scene, json_object_set_new(scene->document, array, json_array()));
    json_t *items = json_object_get(scene->document, array);
    check_json(scene, json_array_append_new(items, item));
    return scene->result == ACP_OK ? (int)json_array_size(items) - 1 : GLTF_NONE;
}

int gltf_add_view(gltf *scene, uint64_t start, int target) {
    uint64_t size = scene->binary.size - start;
    json_t *view = json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset", (json_int_t)start, "byteLength",
                             (json_int_t)size);
    if (target) view = json_with(view, "target", json_integer(target));
    if (padding_after(size)) gltf_allocated(scene, add_piece(&scene->binary, padding_after(size)));
    fits_a_glb(scene, scene->binary.size);
    return gltf_add(scene, "bufferViews", view);
}

json_t *json_accessor(int view, int component, const char *type, uint32_t count) {
    return json_pack("{s:i, s:i, s:s, s:I}", "bufferView", view, "componentType", component, "type", type,
                     "count", (json_int_t)count);
}

/* ---- Sharing ---- */

typedef struct key_text {
    char text[48];
} key_text;

static key_text spell_key(gltf_key key) {
    key_text spelled;
    snprintf(spelled.text, sizeof spelled.text, "%s %x %x %x", key.array, (unsigned)key.id,
             (unsigned)key.variant, (unsigned)key.detail);
    return spelled;
}

bool gltf_recall(const gltf *scene, gltf_key key, int *index) {
    const json_t *found = json_object_get(scene->shared, spell_key(key).text);
    *index = found ? (int)json_integer_value(found) : GLTF_NONE;
    return found != NULL;
}

int gltf_remember(gltf *scene, gltf_key key, int index) {
    check_json(scene, json_object_set_new(scene->shared, spell_key(key).text, json_integer(index)));
    return index;
}

/* ---- The container ---- */

static void add_copy(gltf *scene, pieces *file, const void *bytes, size_t size) {
    void *copy = gltf_allocated(scene, add_piece(file, size));
    if (copy) memcpy(copy, bytes, size);
}

static void add_glb(gltf *scene, const char *text, pieces *file) {
    size_t length = strlen(text), padding = padding_after(length);
    uint64_t binary_size = scene->binary.size;
    uint64_t size = sizeof(glb_header) + sizeof(chunk_header) + length + padding +
                    (binary_size ? sizeof(chunk_header) + binary_size : 0);
    if (!fits_a_glb(scene, size)) return;

    add_copy(scene, file, &(glb_header){{'g', 'l', 'T', 'F'}, 2, (uint32_t)size}, sizeof(glb_header));
    add_copy(scene, file, &(chunk_header){(uint32_t)(length + padding), {'J', 'S', 'O', 'N'}},
             sizeof(chunk_header));
    add_copy(scene, file, text, length);
    add_copy(scene, file, "   ", padding);
    if (binary_size)
        add_copy(scene, file, &(chunk_header){(uint32_t)binary_size, "BIN"}, sizeof(chunk_header));
    join_pieces(file, &scene->binary);
}

acp_result gltf_finish(gltf *scene, int root, pieces *file) {
    gltf_add(scene, "scenes", json_pack("{s:[i]}", "nodes", root));
    if (scene->binary.size)
        gltf_add(scene, "buffers", json_pack("{s:I}", "byteLength", (json_int_t)scene->binary.size));
    char *text = scene->result == ACP_OK ? gltf_allocated(scene, spell_json(scene->document)) : NULL;
    if (text) add_glb(scene, text, file);
    free(text);
    json_decref(scene->document);
    json_decref(scene->shared);
    free_pieces(&scene->binary);
    return scene->result;
}
