/* The stages that draw rooms: through doorways, under a stencil, and from the room that holds the eye. */
#include "loader/frames/pipelines.h"
#include "loader/frames/world.h"

/* Which of the things in sight a stage draws. */
typedef struct room_stage {
    uint32_t way;   /* SEEN_FROM_INSIDE or SEEN_BY_DOORWAY */
    uint32_t layer; /* of the doorways */
} room_stage;

static const room_stage from_inside = {SEEN_FROM_INSIDE, 0};

static bool is_in_stage(const acp_world *world, room_stage stage, uint32_t ways, uint32_t cell_id) {
    return ways & stage.way &&
           (stage.way == SEEN_FROM_INSIDE || is_cell_in_layer(&world->gaps, cell_id, stage.layer));
}

/* ---- Portals ---- */

/* Each corner is moved towards the eye by the share `nearer`, which leaves it in its place on the screen. */
static void add_polygon(acp_world *world, const seen_polygon *polygon, uint32_t pipeline, uint32_t style,
                        float nearer) {
    acp_frame_instance triangle = {.style = style, .opacity = 1};
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        acp_vector corner = plus(polygon->corners[i], polygon->offset);
        set_column(&triangle.transform, 1, column_of(&triangle.transform, 2));
        set_column(&triangle.transform, i ? 2 : 0,
                   vector_moved(corner, minus(world->view.eye, corner), nearer));
        if (i >= 2) add_bare_draw(&world->output, pipeline, 3, &triangle);
    }
}

/* Enough to win against level ground, and against a shell's own polygon in the same plane. */
static const float doorway_bias = 0.001f;

static void add_doorways(acp_world *world, uint32_t layer, uint32_t pipeline, uint32_t style) {
    for (uint32_t i = 0; i < world->seen.doorway_count; i++)
        if (layer_of_doorway(&world->gaps, &world->seen, i) == layer)
            add_polygon(world, &world->seen.doorways[i].polygon, pipeline, style, doorway_bias);
}

static void add_portals(acp_world *world, const seen_polygon *portals, uint32_t count, room_stage stage,
                        uint32_t pipeline) {
    for (uint32_t i = 0; i < count; i++)
        if (is_in_stage(world, stage, portals[i].ways, portals[i].cell_id))
            add_polygon(world, &portals[i], pipeline, 0, 0);
}

/* ---- Actors in openings, which are drawn on both sides ---- */

static bool is_half_indoors(acp_world *world, const acp_actor *actor, acp_vector offset) {
    return world->gaps.count &&
           stands_in_opening(&world->gaps, &(placed_box){bounds_of_actor(world, actor),
                                                         moved_by(&actor->instance.transform, offset)});
}

static bool may_show_outdoors(const acp_world *world, const placed_box *glass) {
    const sight *seen = &world->seen;
    for (const seen_polygon *exit = seen->exits; exit < seen->exits + seen->exit_count; exit++)
        if (exit->ways & SEEN_FROM_INSIDE && may_show_through(exit, 0, world->camera, glass)) return true;
    return !seen->eye_cell;
}

static bool may_show_in_rooms(const acp_world *world, room_stage stage, const placed_box *glass) {
    if (stage.way == SEEN_FROM_INSIDE) return true;
    for (uint32_t i = 0; i < world->seen.doorway_count; i++)
        if (layer_of_doorway(&world->gaps, &world->seen, i) == stage.layer &&
            may_show_through(&world->seen.doorways[i].polygon, doorway_bias, world->camera, glass))
            return true;
    return false;
}

/* Depth cuts the nearer side's copy of an actor at the opening, but nothing cuts the farther side's. So that
 * one drops the blended draws, from `first` on, that the nearer shows. `stage` is NULL for the outdoors. */
static void drop_nearer_glass(acp_world *world, const room_stage *stage, uint32_t first) {
    for (uint32_t i = world->draws.blended_count; i-- > first;) {
        placed_box glass = box_of_blended(&world->draws, i);
        bool may_show = stage ? may_show_in_rooms(world, *stage, &glass) : may_show_outdoors(world, &glass);
        if (!may_show) drop_blended(&world->draws, i);
    }
}

/* ---- Actors ---- */

static placing place_actor(const acp_world *world, const acp_actor *actor, const volume *seen) {
    placing where = {.seen = seen, .use = use_of(actor), .user_data = actor->instance.user_data};
    if (!actor->cell_id || !world->view.cell_id) return where;
    where.offset = landblock_offset(actor->cell_id, world->view.cell_id);
    where.cell_id = is_room_id(actor->cell_id) ? actor->cell_id : 0;
    return where;
}

static void note_doorway_actor(acp_world *world, uint32_t index) {
    if (world->doorway_actor_count < world->output.capacity)
        world->doorway_actors[world->doorway_actor_count++] = index;
    else
        world->output.overflowed = true;
}

void add_outdoor_actors(acp_world *world, const volume *seen) {
    for (uint32_t i = 0; i < world->actor_count && !has_failed(world); i++) {
        const acp_actor *actor = &world->actors[i];
        placing where = place_actor(world, actor, seen);
        if (!(actor->instance.opacity > 0) || (where.cell_id && !is_half_indoors(world, actor, where.offset)))
            continue;
        acp_sphere sphere = {0};
        bool may_enter = world->gaps.count && !where.cell_id && !world->draws.table.casts;
        uint32_t first_glass = world->draws.blended_count;
        add_actor(world, &where, actor, may_enter ? &sphere : NULL);
        bool stands_between = where.cell_id ? !world->draws.table.casts
                                            : may_enter && is_near_opening(&world->gaps, sphere) &&
                                                  is_half_indoors(world, actor, where.offset);
        if (!stands_between) continue;
        note_doorway_actor(world, i);
        drop_nearer_glass(world, NULL, first_glass);
    }
}

/* Sets what is seen of the rooms that an object reaches, or for NULL of its own alone. False if the stage has
 * none of them. */
static bool see_rooms(acp_world *world, room_stage stage, uint32_t cell_id, const cell_part *object,
                      volume *seen) {
    uint32_t ways;
    screen_view view;
    note_result(world, interiors_see_object(world->rooms, cell_id, object, object != NULL, &ways, &view));
    if (!is_in_stage(world, stage, ways, cell_id)) return false;
    *seen = camera_volume(&world->camera, view);
    return true;
}

static void add_indoor_actor(acp_world *world, const acp_actor *actor, room_stage stage) {
    volume seen;
    placing where = place_actor(world, actor, &seen);
    /* An actor whose origin is in sight is drawn whole, so it does not matter which other rooms it reaches.
     */
    acp_sphere origin = {plus(column_of(&actor->instance.transform, 3), where.offset), 0};
    if (!see_rooms(world, stage, where.cell_id, NULL, &seen) || !volume_meets_sphere(&seen, origin)) {
        cell_part whole = {.transform = actor->instance.transform, .bounds = bounds_of_actor(world, actor)};
        if (!see_rooms(world, stage, where.cell_id, &whole, &seen)) return;
    }
    add_actor(world, &where, actor, NULL);
}

/* It is in every stage, whatever its cell: where two buildings adjoin, each has a half of it. */
static void add_doorway_actor(acp_world *world, const acp_actor *actor, room_stage stage) {
    volume seen = camera_volume(&world->camera, whole_view());
    placing where = place_actor(world, actor, &seen);
    uint32_t first_glass = world->draws.blended_count;
    add_actor(world, &where, actor, NULL);
    drop_nearer_glass(world, &stage, first_glass);
}

static void add_indoor_actors(acp_world *world, room_stage stage) {
    uint32_t next = 0; /* among the doorway actors */
    for (uint32_t i = 0; i < world->actor_count && !has_failed(world); i++) {
        const acp_actor *actor = &world->actors[i];
        if (next < world->doorway_actor_count && world->doorway_actors[next] == i) {
            next++;
            add_doorway_actor(world, actor, stage);
        } else if (is_room_id(actor->cell_id) && actor->instance.opacity > 0) {
            add_indoor_actor(world, actor, stage);
        }
    }
}

/* ---- Rooms ---- */

static void add_room(acp_world *world, const seen_cell *room) {
    uint32_t number = find_room(&world->held, room->cell->shape_index);
    if (number == ACP_NO_INDEX || !has_room_for_lights(world, room->light_count)) return;
    shape_copy copy = {.transform = room->transform,
                       .east = room->offset.x,
                       .north = room->offset.y,
                       .group = group_of(&world->draws.table, number, USE_ROOM),
                       .light_key = append_room_lights(room, world->lights, &world->light_count)};
    acp_vector center = plus(transform_point(room->transform, box_center(room->cell->bounds)), room->offset);
    add_copy(&world->draws, copy, squared_distance(center, world->view.eye));
}

static void add_object(acp_world *world, const seen_object *object) {
    volume seen = camera_volume(&world->camera, object->view);
    placing where = {.seen = &seen, .cell_id = object->cell_id, .offset = object->offset};
    uint32_t id = object->placed->model_id;
    bool may_play = type_of(id) == TYPE_SETUP && !(world->view.flags & ACP_VIEW_STILL);
    uint32_t index = may_play ? find_setup(&world->held, id) : ACP_NO_INDEX;
    if (index == ACP_NO_INDEX || !world->held.setups[index].playing.does) {
        for (uint32_t i = 0; i < object->part_count; i++) add_cell_part(world, &where, &object->parts[i]);
        return;
    }
    const setup_model *setup = &world->held.setups[index];
    acp_transform transform = transform_from_frame(&object->placed->frame);
    acp_sphere sphere = transform_sphere(&transform, (acp_sphere){.radius = setup->reach});
    sphere.center = plus(sphere.center, object->offset);
    if (volume_meets_sphere(&seen, sphere)) add_playing_object(world, &where, setup, &transform);
}

static void add_rooms(acp_world *world, room_stage stage) {
    const sight *seen = &world->seen;
    /* Near to far, so that the depth test saves the most. */
    for (uint32_t i = seen->cell_count; i-- > 0;)
        if (is_in_stage(world, stage, seen->cells[i].ways, seen->cells[i].cell->id))
            add_room(world, &seen->cells[i]);
    uint32_t object_count = world->view.flags & ACP_VIEW_WITHOUT_OBJECTS ? 0 : seen->object_count;
    for (uint32_t i = 0; i < object_count && !has_failed(world); i++)
        if (is_in_stage(world, stage, seen->objects[i].ways, seen->objects[i].cell_id))
            add_object(world, &seen->objects[i]);
    add_indoor_actors(world, stage);
}

void add_cutaway_rooms(acp_world *world) {
    add_rooms(world, from_inside);
}

static void draw_rooms(acp_world *world, room_stage stage) {
    const sight *seen = &world->seen;
    uint32_t mark = begin_stage(&world->draws, false);
    add_portals(world, seen->exits, seen->exit_count, stage, PIPELINE_SEAL);
    add_portals(world, seen->closed, seen->closed_count, stage, PIPELINE_CLOSED);
    add_rooms(world, stage);
    write_solids(&world->draws);
    write_blended(&world->draws, mark);
}

/* The doorways' depth will hide these from the blended stage of the outdoors. So they are drawn within the
 * marks first, and the rooms then cover all of them but what the exits show. */
static void draw_blended_beyond_exits(acp_world *world, uint32_t layer, uint32_t mark) {
    uint32_t end = world->draws.blended_count;
    if (mark == end || !look_through_exits(&world->gaps, &world->seen, world->camera, layer)) return;
    for (uint32_t i = mark; i < end; i++) {
        placed_box glass = box_of_blended(&world->draws, i);
        if (lies_beyond_exit(&world->gaps, sphere_around_box(&glass))) repeat_blended(&world->draws, i);
    }
    write_blended(&world->draws, end);
}

void draw_through_doorways(acp_world *world, uint32_t mark) {
    if (!world->seen.doorway_count) return;
    for (uint32_t layer = world->gaps.layer_count; layer-- > 0;) {
        begin_pass(&world->output, 0, world->gaps.layer_count - layer);
        add_doorways(world, layer, PIPELINE_MARK, 0);
        draw_blended_beyond_exits(world, layer, mark);
        add_doorways(world, layer, PIPELINE_SET_DEPTH, ACP_STYLE_FARTHEST);
        draw_rooms(world, (room_stage){SEEN_BY_DOORWAY, layer});
        add_doorways(world, layer, PIPELINE_SET_DEPTH, 0);
    }
    begin_pass(&world->output, 0, 0);
}

void draw_from_inside(acp_world *world) {
    draw_rooms(world, from_inside);
}
