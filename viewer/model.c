#include "viewer/model.h"

#include "viewer/fail.h"
#include "viewer/vectors.h"

#include <stdlib.h>

enum { STEPS_A_SECOND = 30, HOOK_ROOM = 64 };

/* ---- Dressing ---- */

/* acp_wear leaves a garment undyed if its key is unknown, which would hide a slip of the user's. */
static void check_template(const acp_pack *pack, const acp_garment *garment) {
    acp_clothing clothing;
    if (!found(acp_find_clothing(pack, garment->clothing_id, &clothing), "the clothing"))
        fail("the pack has no clothing 0x%08X", garment->clothing_id);
    bool is_known = garment->template_key == 0;
    for (uint32_t i = 0; i < clothing.template_count; i++)
        is_known |= clothing.templates[i].key == garment->template_key;
    if (!is_known) fail("clothing 0x%08X has no template %u", garment->clothing_id, garment->template_key);
}

static void wear(const model *shown, const acp_garment *garment, acp_outfit *outfit) {
    check_template(shown->pack, garment);
    uint32_t fits;
    acp_outfit more = *outfit;
    acp_result result = acp_wear(shown->pack, shown->id, garment, &more, &fits);
    if (result == ACP_TOO_SMALL) {
        uint32_t needed = more.part_swap_count + more.texture_swap_count + more.range_count,
                 capacities[3] = {0};
        outfit->part_swaps = grow(outfit->part_swaps, &capacities[0], needed, sizeof *outfit->part_swaps);
        outfit->texture_swaps =
            grow(outfit->texture_swaps, &capacities[1], needed, sizeof *outfit->texture_swaps);
        outfit->ranges = grow(outfit->ranges, &capacities[2], needed, sizeof *outfit->ranges);
        outfit->capacity = needed;
        more = *outfit;
        result = acp_wear(shown->pack, shown->id, garment, &more, &fits);
    }
    require(result, "the clothing");
    if (!fits) fail("clothing 0x%08X has nothing for 0x%08X to wear", garment->clothing_id, shown->id);
    *outfit = more;
}

static void dress(model *shown, const model_request *request, textures *dyed) {
    acp_outfit outfit = {0};
    for (uint32_t i = 0; i < request->garment_count; i++) wear(shown, &request->garments[i], &outfit);

    acp_dressing *dressing = &shown->dressing;
    *dressing = (acp_dressing){.handle_for = load_dyed_texture, .context = dyed};
    acp_result result = acp_dress(shown->pack, shown->id, &outfit, dressing);
    if (result == ACP_TOO_SMALL) {
        dressing->capacity = dressing->appearance.part_swap_count + dressing->appearance.texture_swap_count;
        dressing->part_swaps = allocate(dressing->capacity, sizeof *dressing->part_swaps);
        dressing->texture_swaps = allocate(dressing->capacity, sizeof *dressing->texture_swaps);
        result = acp_dress(shown->pack, shown->id, &outfit, dressing);
    }
    require(result, "the outfit");
    free(outfit.part_swaps);
    free(outfit.texture_swaps);
    free(outfit.ranges);
}

/* ---- Time ---- */

static acp_transform transform_of(const model *shown, float scale) {
    const float *turn = shown->turn;
    acp_transform transform;
    acp_frame_transform(&(acp_frame){.rotation = {.x = turn[0], .y = turn[1], .z = turn[2], .w = turn[3]}},
                        &transform);
    for (int row = 0; row < 3; row++) glm_vec3_scale(transform.rows[row], scale, transform.rows[row]);
    return transform;
}

static void step(model *shown, double seconds) {
    acp_fired_hook hooks[HOOK_ROOM];
    acp_hook_list fired = {hooks, .capacity = HOOK_ROOM};
    if (shown->is_setup) {
        require(acp_advance_player(&shown->player, seconds, NULL, &fired), "an animation");
        acp_get_pose(&shown->player, ACP_POSE_SMOOTH, shown->pose);
    }
    versor spin;
    glm_quatv(spin, glm_vec3_norm(AS_VEC3(shown->look.omega)) * (float)seconds, AS_VEC3(shown->look.omega));
    glm_quat_mul(spin, shown->turn, shown->turn);
    glm_quat_normalize(shown->turn);

    acp_transform unscaled = transform_of(shown, 1);
    require(acp_update_effects(shown->effects, seconds, &unscaled, shown->pose, &fired), "a script");
    acp_get_look(shown->effects, &shown->look);
}

static void list_actors(model *shown) {
    uint32_t count;
    acp_get_particles(shown->effects, NULL, 0, &count);
    shown->particles = grow(shown->particles, &shown->particle_capacity, count, sizeof *shown->particles);
    require(acp_get_particles(shown->effects, shown->particles, count, &count), "the particles");

    shown->body =
        (acp_actor){.looks = shown->look.parts, .look_count = shown->look.parts ? shown->look.part_count : 0};
    acp_init_instance(&shown->body.instance, ACP_INSTANCE_MODEL, shown->id);
    shown->body.instance.transform = transform_of(shown, shown->look.scale);
    shown->body.instance.appearance = &shown->dressing.appearance;

    shown->actors = grow(shown->actors, &shown->actor_capacity, 1 + count, sizeof *shown->actors);
    shown->actor_count = 0;
    if (!(shown->look.flags & ACP_LOOK_HIDDEN)) shown->actors[shown->actor_count++] = shown->body;
    for (uint32_t i = 0; i < count; i++)
        shown->actors[shown->actor_count++] = (acp_actor){.instance = shown->particles[i]};
}

void advance_model(model *shown, double seconds) {
    /* Short steps let emitters follow the parts that they are on. */
    uint32_t count = (uint32_t)(seconds * STEPS_A_SECOND) + 1;
    for (uint32_t i = 0; i < count; i++) step(shown, seconds / count);
    list_actors(shown);
}

static void start_effects(model *shown, uint32_t script_id) {
    acp_effects_options options = {sizeof options, .emitter_room = 32, .particle_room = 256};
    uint64_t size;
    require(acp_get_effects_size(shown->pack, shown->id, &options, &size), "the effects");
    shown->effects_memory = allocate((size_t)size, 1);
    require(acp_start_effects(shown->pack, shown->id, &options, shown->effects_memory, size, &shown->effects),
            "the effects");
    if (script_id == 0) return;
    if (!found(acp_find_script(shown->pack, script_id, &(acp_script){0}), "the script"))
        fail("the pack has no script 0x%08X", script_id);
    require(acp_play_script(shown->effects, script_id), "the script");
}

model *create_model(const acp_pack *pack, uint32_t id, const model_request *request, textures *dyed) {
    model *shown = allocate(1, sizeof *shown);
    *shown = (model){.pack = pack, .id = id, .turn = GLM_QUAT_IDENTITY_INIT};
    dress(shown, request, dyed);
    shown->is_setup = found(acp_start_player(pack, id, 0, &shown->player), "the setup");
    if (shown->is_setup) {
        shown->dressing.appearance.pose = shown->pose =
            allocate(shown->player.part_count, sizeof *shown->pose);
        shown->dressing.appearance.pose_count = shown->player.part_count;
    }
    for (uint32_t i = 0; i < request->motion_count; i++)
        if (!shown->is_setup || !found(acp_play_motion(&shown->player, request->motions[i], 1), "the motion"))
            fail("0x%08X has no way to motion 0x%08X", id, request->motions[i]);
    start_effects(shown, request->script_id);
    advance_model(shown, 0);
    return shown;
}

void destroy_model(model *shown) {
    if (!shown) return;
    free(shown->actors);
    free(shown->particles);
    free(shown->effects_memory);
    free(shown->dressing.part_swaps);
    free(shown->dressing.texture_swaps);
    free(shown->pose);
    free(shown);
}

/* ---- The motions that there are. A key has the low half of a stance, and of a command. ---- */

/* Links name the commands that they lead to in full. Without one, the class is all that matters. */
static uint32_t whole_command(const acp_motion_table *table, uint32_t key) {
    for (uint32_t i = 0; i < table->link_count; i++) {
        uint32_t command = table->links[i].command;
        if ((command & ACP_COMMAND_STATE) && (command & 0xFFFFFF) == (key & 0xFFFF)) return command;
    }
    return ACP_COMMAND_STATE | (key & 0xFFFF);
}

bool motion_at(const model *shown, uint32_t index, uint32_t *style, uint32_t *command) {
    acp_motion_table table;
    if (shown->player.motion_table_id == 0) return false;
    require(acp_find_motion_table(shown->pack, shown->player.motion_table_id, &table), "the motion table");
    const acp_motion_entry *entry = index < table.cycle_count ? &table.cycles[index] : NULL;
    for (uint32_t i = 0, actions = table.cycle_count; !entry && i < table.link_count; i++)
        if ((table.links[i].command & ACP_COMMAND_ACTION) && actions++ == index) entry = &table.links[i];
    if (!entry) return false;
    *style = ACP_COMMAND_STYLE | entry->key >> 16;
    *command = entry->command ? entry->command : whole_command(&table, entry->key);
    return true;
}

bool restart_motion(model *shown, uint32_t style, uint32_t command) {
    require(acp_start_player(shown->pack, shown->id, 0, &shown->player), "the setup");
    if (!found(acp_play_motion(&shown->player, style, 1), "a motion")) return false;
    return (command & 0xFFFF) == (shown->player.motion & 0xFFFF) ||
           found(acp_play_motion(&shown->player, command, 1), "a motion");
}
