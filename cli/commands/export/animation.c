/* Each Animation becomes a glTF animation of the parts' nodes and the setup's. It steps from frame to frame,
 * as the game does. */
#include "cli/commands/export/parts.h"

#include <string.h>

static const float default_rate = 30, slowest_rate = 0.001f, fastest_rate = 10000;

/* One animation under construction. */
typedef struct tracks {
    uint32_t frame_count; /* there is one key more, so that the last frame too is shown for its time */
    int times;            /* an accessor */
    json_t *channels, *samplers;
} tracks;

static int add_times(gltf *scene, uint32_t count, float rate) {
    uint64_t start = scene->binary.size;
    float *times = gltf_allocated(scene, add_piece(&scene->binary, count * sizeof *times));
    if (!times) return GLTF_NONE;
    for (uint32_t i = 0; i < count; i++) times[i] = (float)i / rate;
    json_t *accessor = json_accessor(gltf_add_view(scene, start, 0), GLTF_FLOAT, "SCALAR", count);
    accessor = json_with(json_with(accessor, "min", json_floats(times, 1)), "max",
                         json_floats(times + count - 1, 1));
    return gltf_add(scene, "accessors", accessor);
}

static void add_channel(gltf *scene, tracks *made, int node, const char *path, json_t *accessor) {
    json_int_t sampler = (json_int_t)json_array_size(made->samplers);
    made->samplers = json_extended(made->samplers, json_pack("{s:i, s:i, s:s}", "input", made->times,
                                                             "output", gltf_add(scene, "accessors", accessor),
                                                             "interpolation", "STEP"));
    made->channels = json_extended(made->channels, json_pack("{s:I, s:{s:i, s:s}}", "sampler", sampler,
                                                             "target", "node", node, "path", path));
}

/* The frames of one part, or the root frames, which add up. */
typedef struct frame_source {
    const acp_frame *frames;
    uint32_t stride;
    bool is_travel;
} frame_source;

/* The last frame's root frame is never used. The first one's takes its place, as a cycle loops. */
static pose pose_at_key(frame_source source, uint32_t frame_count, size_t key, const pose *before) {
    if (!source.is_travel)
        return pose_of_frame(&source.frames[(key < frame_count ? key : key - 1) * source.stride]);
    return key ? pose_after_step(*before, &source.frames[key < frame_count ? key - 1 : 0]) : *before;
}

static void add_node(gltf *scene, tracks *made, frame_source source, int node) {
    uint32_t count = made->frame_count + 1;
    uint64_t start = scene->binary.size;
    float *translations =
        gltf_allocated(scene, add_piece(&scene->binary, count * (sizeof(vec3) + sizeof(versor))));
    if (!translations) return;
    float *rotations = translations + (size_t)count * 3;
    pose placed = {.rotation = {0, 0, 0, 1}};
    for (size_t key = 0; key < count; key++) {
        placed = pose_at_key(source, made->frame_count, key, &placed);
        memcpy(translations + key * 3, placed.translation, sizeof(vec3));
        memcpy(rotations + key * 4, placed.rotation, sizeof(versor));
    }
    int view = gltf_add_view(scene, start, 0);
    add_channel(scene, made, node, "translation", json_accessor(view, GLTF_FLOAT, "VEC3", count));
    json_t *offset = json_integer((json_int_t)count * (json_int_t)sizeof(vec3));
    add_channel(scene, made, node, "rotation",
                json_with(json_accessor(view, GLTF_FLOAT, "VEC4", count), "byteOffset", offset));
}

/* Takes the name over. Each Animation is added once, with the name and the rate of its first use. */
static void add_animation(gltf *scene, const moving_parts *parts, uint32_t id, float rate, json_t *name) {
    gltf_key key = {.array = "animations", .id = id};
    acp_animation animation = {0};
    if (!gltf_recall(scene, key, &(int){0}) &&
        gltf_found(scene, acp_find_animation(scene->pack, id, &animation)))
        gltf_remember(scene, key, 0);
    uint32_t count = animation.part_count < parts->count ? animation.part_count : parts->count;
    bool moves = animation.root_frames != NULL;
    for (uint32_t part = 0; part < count; part++) moves |= parts->nodes[part] != GLTF_NONE;
    if (!moves || !animation.frame_count || !gltf_has_room(scene) ||
        !gltf_reserve(scene, 2 * ((uint64_t)count + 1))) {
        json_decref(name);
        return;
    }
    tracks made = {animation.frame_count, .channels = json_array(), .samplers = json_array()};
    made.times =
        add_times(scene, made.frame_count + 1,
                  fabsf(rate) >= slowest_rate && fabsf(rate) <= fastest_rate ? fabsf(rate) : default_rate);
    for (uint32_t part = 0; part < count; part++)
        if (parts->nodes[part] != GLTF_NONE)
            add_node(scene, &made, (frame_source){animation.part_frames + part, animation.part_count, false},
                     parts->nodes[part]);
    if (animation.root_frames)
        add_node(scene, &made, (frame_source){animation.root_frames, 1, true}, parts->root);
    gltf_add(
        scene, key.array,
        json_pack("{s:o, s:o, s:o}", "name", name, "channels", made.channels, "samplers", made.samplers));
}

static void add_entries(gltf *scene, const moving_parts *parts, const acp_motion_table *table,
                        const acp_motion_entry *entries, uint32_t count, const char *role) {
    for (const acp_motion_entry *entry = entries; entry < entries + count && scene->result == ACP_OK;
         entry++) {
        for (uint32_t i = 0; i < entry->clip_count; i++) {
            acp_clip clip = table->clips[entry->first_clip + i];
            unsigned motion = entry->command ? entry->command : entry->key;
            add_animation(scene, parts, clip.animation_id, clip.rate,
                          json_sprintf("0x%08X %s 0x%08X", (unsigned)clip.animation_id, role, motion));
        }
    }
}

void add_animations(gltf *scene, const acp_setup *setup, const moving_parts *parts) {
    uint32_t table_id =
        scene->settings->motion_table_id ? scene->settings->motion_table_id : setup->traits->motion_table_id;
    acp_motion_table table;
    if (gltf_found(scene, acp_find_motion_table(scene->pack, table_id, &table))) {
        add_entries(scene, parts, &table, table.cycles, table.cycle_count, "cycle");
        add_entries(scene, parts, &table, table.links, table.link_count, "link to");
        add_entries(scene, parts, &table, table.modifiers, table.modifier_count, "modifier");
    }
    uint32_t id = setup->traits->animation_id;
    add_animation(scene, parts, id, default_rate, json_sprintf("0x%08X default", (unsigned)id));
}
