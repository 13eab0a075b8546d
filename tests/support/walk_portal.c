/* The walker's portal walks and rays. They go below the world, whose creation allocates. */
#include "loader/cells/queries.h"
#include "loader/cells/space.h"
#include "tests/support/walk_questions.h"

static interiors *fresh_interiors(const inquiry *asked) {
    const size_t alignment = 16;
    uint8_t *room = asked->room;
    return interiors_create(asked->pack, room + (alignment - (uintptr_t)room % alignment),
                            WALK_ROOM_SIZE - alignment);
}

static void note_polygon(inquiry *asked, const seen_polygon *polygon) {
    assert(polygon->corner_count >= 3);
    note_bytes(asked, polygon->corners, polygon->corner_count * sizeof *polygon->corners);
}

static void note_sight(inquiry *asked, const sight *seen) {
    NOTE(asked, seen->outside);
    for (const seen_cell *cell = seen->cells; cell < seen->cells + seen->cell_count; cell++) {
        assert(cell->light_count <= ACP_LIGHT_COUNT);
        NOTE(asked, cell->cell->id);
        NOTE(asked, cell->view);
        note_bytes(asked, cell->lights, cell->light_count * sizeof *cell->lights);
    }
    for (const seen_object *object = seen->objects; object < seen->objects + seen->object_count; object++) {
        NOTE_VIEW(asked, object->placed, 1);
        for (const cell_part *part = object->parts; part < object->parts + object->part_count; part++) {
            acp_point_light table[PART_LIGHTS];
            uint32_t count = 0;
            append_part_lights(&part->lights, part->sphere, object->offset, &(acp_lighting){0}, table,
                               &count);
            note_bytes(asked, table, count * sizeof *table);
        }
    }
    for (const seen_doorway *door = seen->doorways; door < seen->doorways + seen->doorway_count; door++) {
        note_polygon(asked, &door->polygon);
        note_bytes(asked, door->cell_ids, door->cell_count * sizeof *door->cell_ids);
    }
    for (uint32_t i = 0; i < seen->exit_count; i++) note_polygon(asked, &seen->exits[i]);
    for (uint32_t i = 0; i < seen->closed_count; i++) note_polygon(asked, &seen->closed[i]);
}

static acp_result look_and_cast(inquiry *asked, interiors *cells, uint32_t id, acp_vector eye, float side) {
    portal_camera camera = {id, eye, {0.2f, -0.2f, 0}, {0, 0, 0.2f}, {side, side, 0}};
    sight seen;
    RETURN_UNLESS_OK(interiors_see(cells, &camera, &id, 1, &seen));
    note_sight(asked, &seen);

    acp_vector to = plus(eye, (acp_vector){60 * side, 45 * side, -4});
    acp_hit hit;
    acp_place place;
    uint32_t kinds = side > 0 ? ACP_HIT_ANYTHING : ACP_HIT_ANYTHING | ACP_HIT_BY_COLLISION;
    RETURN_UNLESS_OK(interiors_cast_ray(cells, id, &eye, &to, kinds, &hit));
    NOTE(asked, hit);
    RETURN_UNLESS_OK(interiors_follow_point(cells, id, &eye, &to, &place));
    NOTE(asked, place);
    return ACP_OK;
}

/* From the middle of its first room, and from outdoors. One cache serves all, to keep the walk quick. */
static acp_result walk_and_query_cells(inquiry *asked, uint32_t id) {
    interiors *cells = fresh_interiors(asked);
    acp_landblock landblock;
    acp_cell cell;
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_cell_at(asked->pack, &landblock, 0, &cell));
    acp_vector eye = plus(cell.frame->origin, (acp_vector){0, 0, 1});
    for (int side = -1; side <= 1; side += 2) {
        RETURN_UNLESS_OK(look_and_cast(asked, cells, cell.id, eye, (float)side));
        RETURN_UNLESS_OK(look_and_cast(
            asked, cells, id, minus(eye, times((acp_vector){30, 20, -2}, (float)side)), (float)side));
    }
    sight seen;
    RETURN_UNLESS_OK(interiors_see_all(cells, id, eye, &seen));
    note_sight(asked, &seen);
    uint32_t cell_id;
    RETURN_UNLESS_OK(interiors_locate_point(cells, id, &eye, &cell_id));
    NOTE(asked, cell_id);
    return ACP_OK;
}

const question portal_questions[] = {QUESTION(ACP_KIND_LANDBLOCK, walk_and_query_cells), {0}};
