/* The walker's players, clothes and effects. */
#include "loader/motion/ambient.h"
#include "tests/support/walk_questions.h"

enum { MOST_PARTS = 256, CAPACITY = 256, MOST_TRIED = 4, EFFECTS_SIZE = 1 << 17 };

typedef struct motion_room {
    acp_transform pose[MOST_PARTS];
    acp_fired_hook hooks[CAPACITY];
    acp_instance instances[CAPACITY];
    acp_part_swap part_swaps[2][CAPACITY];
    acp_texture_swap texture_swaps[2][CAPACITY];
    acp_palette_range ranges[CAPACITY];
    acp_particle particles[CAPACITY];
    uint64_t effects[EFFECTS_SIZE / sizeof(uint64_t)];
} motion_room;

_Static_assert(sizeof(motion_room) <= WALK_ROOM_SIZE, "the room is too small");

static const acp_transform somewhere = {{{0, -1, 0, 5}, {1, 0, 0, 6}, {0, 0, 1, 7}}};
static const double steps[] = {0.05, 0.4, 1};
enum { STEP_COUNT = sizeof steps / sizeof *steps };

/* What does not fit the room is not asked for. */
static acp_result unless_too_small(acp_result result) {
    return result == ACP_TOO_SMALL ? ACP_OK : result;
}

static void note_hooks(inquiry *asked, const acp_hook_list *fired) {
    assert(fired->count <= fired->capacity);
    for (uint32_t i = 0; i < fired->count; i++) NOTE_VIEW(asked, fired->hooks[i].hook, 1);
    NOTE(asked, fired->dropped_count);
}

static void note_particles(inquiry *asked, const acp_instance *instances, uint32_t count) {
    for (uint32_t i = 0; i < count && i < CAPACITY; i++) {
        NOTE(asked, instances[i].transform);
        NOTE(asked, instances[i].opacity);
    }
}

/* ---- Players ---- */

static acp_result play_on(inquiry *asked, acp_player *player, double seconds) {
    motion_room *room = asked->room;
    acp_hook_list fired = {.hooks = room->hooks, .capacity = CAPACITY};
    acp_transform root;
    RETURN_UNLESS_OK(acp_advance_player(player, seconds, &root, &fired));
    assert(player->clip_count <= ACP_MAX_CLIPS && player->modifier_count <= ACP_MAX_MODIFIERS);
    NOTE(asked, root);
    NOTE(asked, player->velocity);
    note_hooks(asked, &fired);
    if (player->part_count > MOST_PARTS) return ACP_OK;
    acp_get_pose(player, ACP_POSE_SMOOTH, room->pose);
    note_bytes(asked, room->pose, player->part_count * sizeof *room->pose);
    return ACP_OK;
}

static acp_result play_setup(inquiry *asked, uint32_t id) {
    acp_player player;
    RETURN_UNLESS_OK(acp_start_player(asked->pack, id, 0, &player));
    for (int i = 0; i < STEP_COUNT; i++) RETURN_UNLESS_OK(play_on(asked, &player, steps[i]));
    return ACP_OK;
}

static acp_result unless_refused(acp_result result) {
    return result == ACP_NOT_FOUND ? ACP_OK : result;
}

static acp_result play_table(inquiry *asked, uint32_t id) {
    acp_motion_table table;
    RETURN_UNLESS_OK(acp_find_motion_table(asked->pack, id, &table));
    if (!acp_count(asked->pack, ACP_KIND_SETUP)) return ACP_OK;
    uint32_t setup_id;
    acp_player player;
    RETURN_UNLESS_OK(acp_id_at(asked->pack, ACP_KIND_SETUP, 0, &setup_id));
    RETURN_UNLESS_OK(acp_start_player(asked->pack, setup_id, id, &player));
    for (uint32_t i = 0; i < table.link_count && i < MOST_TRIED; i++) {
        uint32_t command = table.links[table.link_count / (i + 1) - 1].command;
        RETURN_UNLESS_OK(unless_refused(acp_play_motion(&player, command, i % 2 ? -1.5f : 1)));
        RETURN_UNLESS_OK(play_on(asked, &player, steps[i % STEP_COUNT]));
    }
    return unless_refused(acp_stop_motion(&player, player.motion));
}

/* ---- Clothes ---- */

static uint32_t note_dyed(void *context, const acp_dyed_texture *dyed) {
    NOTE(context, dyed->key);
    return 1;
}

static acp_result dress_first_body(inquiry *asked, uint32_t id) {
    acp_clothing clothing;
    RETURN_UNLESS_OK(acp_find_clothing(asked->pack, id, &clothing));
    if (!clothing.body_count) return ACP_OK;
    motion_room *room = asked->room;
    uint32_t setup_id = clothing.bodies[0].setup_id, fits;
    acp_garment garment = {id, clothing.template_count ? clothing.templates[0].key : 0, 1, .shades = {1}};
    acp_outfit outfit = {room->part_swaps[0], room->texture_swaps[0], room->ranges, .capacity = CAPACITY};
    acp_result result = acp_wear(asked->pack, setup_id, &garment, &outfit, &fits);
    if (result != ACP_OK) return unless_too_small(result);
    note_bytes(asked, outfit.ranges, outfit.range_count * sizeof *outfit.ranges);

    acp_dressing dressing = {room->part_swaps[1], room->texture_swaps[1], CAPACITY, note_dyed,
                             .context = asked};
    result = acp_dress(asked->pack, setup_id, &outfit, &dressing);
    if (result != ACP_OK) return result == ACP_DAMAGED ? result : ACP_OK;
    note_bytes(asked, dressing.part_swaps, dressing.appearance.part_swap_count * sizeof(acp_part_swap));
    note_bytes(asked, dressing.texture_swaps,
               dressing.appearance.texture_swap_count * sizeof(acp_texture_swap));
    return ACP_OK;
}

/* ---- Effects ---- */

static acp_result run_effects(inquiry *asked, uint32_t model_id, uint32_t script_id) {
    motion_room *room = asked->room;
    acp_effects_options options = {sizeof options, .emitter_room = 4, .particle_room = 8};
    acp_effects *effects;
    uint64_t size;
    RETURN_UNLESS_OK(acp_get_effects_size(asked->pack, model_id, &options, &size));
    if (size > EFFECTS_SIZE) return ACP_OK;
    RETURN_UNLESS_OK(acp_start_effects(asked->pack, model_id, &options, room->effects, size, &effects));
    RETURN_UNLESS_OK(acp_play_script(effects, script_id));
    for (int i = 0; i < STEP_COUNT; i++) {
        acp_hook_list fired = {.hooks = room->hooks, .capacity = CAPACITY};
        RETURN_UNLESS_OK(acp_update_effects(effects, steps[i], &somewhere, NULL, &fired));
        note_hooks(asked, &fired);
    }
    acp_object_look look;
    acp_get_look(effects, &look);
    NOTE(asked, look.flags);
    if (look.parts) note_bytes(asked, look.parts, look.part_count * sizeof *look.parts);
    uint32_t count;
    RETURN_UNLESS_OK(acp_get_particles(effects, room->instances, CAPACITY, &count));
    note_particles(asked, room->instances, count);
    return ACP_OK;
}

static acp_result run_default_script(inquiry *asked, uint32_t id) {
    return run_effects(asked, id, 0);
}

static acp_result run_script(inquiry *asked, uint32_t id) {
    return run_effects(asked, 0, id);
}

static acp_result choose_script(inquiry *asked, uint32_t id) {
    acp_script_table table;
    RETURN_UNLESS_OK(acp_find_script_table(asked->pack, id, &table));
    for (uint32_t i = 0, script_id; i < table.effect_count && i < MOST_TRIED; i++) {
        RETURN_UNLESS_OK(acp_choose_script(asked->pack, id, table.effects[i].type, 0.5f, &script_id));
        NOTE(asked, script_id);
    }
    return ACP_OK;
}

static acp_result run_emitter(inquiry *asked, uint32_t id) {
    motion_room *room = asked->room;
    acp_running_emitter emitter = {.particles = room->particles, .room = MOST_TRIED};
    RETURN_UNLESS_OK(acp_find_emitter(asked->pack, id, &emitter.settings));
    acp_start_emitter(&emitter, &somewhere);
    for (int i = 0; i < STEP_COUNT; i++) acp_update_emitter(&emitter, steps[i], &somewhere);
    assert(emitter.particle_count <= emitter.room);
    note_bytes(asked, emitter.particles, emitter.particle_count * sizeof *emitter.particles);
    return ACP_OK;
}

static acp_result watch_placed(inquiry *asked, uint32_t id) {
    motion_room *room = asked->room;
    const double time = 12.34;
    acp_setup setup;
    ambient object;
    RETURN_UNLESS_OK(acp_find_setup(asked->pack, id, &setup));
    RETURN_UNLESS_OK(ambient_find(asked->pack, &setup, &object));
    acp_part_look look = ambient_look(&object, time, 0);
    NOTE(asked, look);
    uint32_t count = ambient_particles(&object, time, id, &somewhere, room->instances, CAPACITY);
    assert(count <= object.particle_limit);
    note_particles(asked, room->instances, count);
    if (setup.part_count > MOST_PARTS) return ACP_OK;
    ambient_pose(&object, time, ACP_POSE_SMOOTH, room->pose);
    note_bytes(asked, room->pose, setup.part_count * sizeof *room->pose);
    return ACP_OK;
}

static acp_result face_mesh(inquiry *asked, uint32_t id) {
    acp_mesh mesh;
    RETURN_UNLESS_OK(acp_find_mesh(asked->pack, id, &mesh));
    acp_transform transform = somewhere;
    acp_face_camera(&mesh, &(acp_vector){90, 20, 3}, &transform);
    NOTE(asked, transform);
    return ACP_OK;
}

const question motion_questions[] = {
    QUESTION(ACP_KIND_SETUP, play_setup),
    QUESTION(ACP_KIND_MOTION_TABLE, play_table),
    QUESTION(ACP_KIND_CLOTHING, dress_first_body),
    QUESTION(ACP_KIND_SETUP, run_default_script),
    QUESTION(ACP_KIND_SCRIPT, run_script),
    QUESTION(ACP_KIND_SCRIPT_TABLE, choose_script),
    QUESTION(ACP_KIND_EMITTER, run_emitter),
    QUESTION(ACP_KIND_SETUP, watch_placed),
    QUESTION(ACP_KIND_MESH, face_mesh),
    {0},
};
