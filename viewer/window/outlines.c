#include "viewer/window/outlines.h"

#include "viewer/fail.h"
#include "viewer/vectors.h"

#include <stdlib.h>

#define POLYGON_COLOR 0xC040FF40u
#define ROUND_COLOR 0xC020E0FFu
#define PORTAL_COLOR 0xFFFFA040u

enum { REACH_METRES = 40, CIRCLE_SIDES = 16 };

static void outline_polygons(overlay *over, const acp_transform *transform, const acp_vector *corners,
                             const acp_polygon *polygons, uint32_t count, uint32_t color) {
    for (const acp_polygon *polygon = polygons; count--; polygon++)
        for (uint32_t i = 0; i < polygon->corner_count; i++)
            add_line(over, transformed(transform, corners[polygon->first_corner + i]),
                     transformed(transform, corners[polygon->first_corner + (i + 1) % polygon->corner_count]),
                     color);
}

static void outline_collision(overlay *over, const acp_transform *transform, const acp_collision *shape) {
    outline_polygons(over, transform, shape->corners, shape->polygons, shape->polygon_count, POLYGON_COLOR);
    outline_polygons(over, transform, shape->corners, shape->portal_polygons, shape->portal_polygon_count,
                     PORTAL_COLOR);
}

/* Round the X, Y or Z axis. */
static acp_vector on_circle(acp_vector center, float radius, int axis, int step) {
    float angle = 2 * GLM_PIf * (float)step / CIRCLE_SIDES, offset[3] = {0};
    offset[(axis + 1) % 3] = cosf(angle);
    offset[(axis + 2) % 3] = sinf(angle);
    return moved(center, (acp_vector){offset[0], offset[1], offset[2]}, radius);
}

static void outline_circle(overlay *over, const acp_transform *transform, acp_vector center, float radius,
                           int axis) {
    for (int i = 0; i < CIRCLE_SIDES; i++)
        add_line(over, transformed(transform, on_circle(center, radius, axis, i)),
                 transformed(transform, on_circle(center, radius, axis, i + 1)), ROUND_COLOR);
}

static void outline_cylinder(overlay *over, const acp_transform *transform, const acp_cylinder *cylinder) {
    acp_vector top = moved(cylinder->origin, UP, cylinder->height);
    outline_circle(over, transform, cylinder->origin, cylinder->radius, 2);
    outline_circle(over, transform, top, cylinder->radius, 2);
    for (int i = 0; i < CIRCLE_SIDES; i += CIRCLE_SIDES / 4)
        add_line(over, transformed(transform, on_circle(cylinder->origin, cylinder->radius, 2, i)),
                 transformed(transform, on_circle(top, cylinder->radius, 2, i)), ROUND_COLOR);
}

static void outline_mesh(overlay *over, const acp_pack *pack, uint32_t id, const acp_transform *transform) {
    acp_collision shape;
    if (found(acp_find_mesh_collision(pack, id, &shape), "a mesh"))
        outline_collision(over, transform, &shape);
}

void outline_model(overlay *over, const acp_pack *pack, uint32_t model_id, const acp_transform *transform,
                   const acp_transform *pose) {
    acp_setup setup;
    if (!found(acp_find_setup(pack, model_id, &setup), "a setup")) {
        outline_mesh(over, pack, model_id, transform);
        return;
    }
    for (uint32_t i = 0; i < setup.cylinder_count; i++)
        outline_cylinder(over, transform, &setup.cylinders[i]);
    for (uint32_t i = 0; i < setup.sphere_count; i++)
        for (int axis = 0; axis < 3; axis++)
            outline_circle(over, transform, setup.spheres[i].center, setup.spheres[i].radius, axis);
    acp_transform *parts = allocate(setup.part_count, sizeof *parts);
    acp_rest_pose(&setup, parts);
    for (uint32_t i = 0; i < setup.part_count; i++) {
        acp_multiply_transforms(transform, pose ? &pose[i] : &parts[i], &parts[i]);
        outline_mesh(over, pack, setup.parts[i].mesh_id, &parts[i]);
    }
    free(parts);
}

/* One landblock's things, as the eye sees them. */
typedef struct surroundings {
    overlay *over;
    const acp_pack *pack;
    acp_vector eye, corner; /* both from the eye's landblock */
} surroundings;

static void outline_if_near(const surroundings *around, uint32_t model_id, acp_transform transform) {
    acp_vector origin = {transform.rows[0][3] += around->corner.x, transform.rows[1][3] += around->corner.y,
                         transform.rows[2][3]};
    if (distance_between(origin, around->eye) < REACH_METRES)
        outline_model(around->over, around->pack, model_id, &transform, NULL);
}

static void outline_placed(const surroundings *around, const acp_placed *placed) {
    acp_transform transform;
    acp_frame_transform(&placed->frame, &transform);
    outline_if_near(around, placed->model_id, transform);
}

static void outline_scenery(const surroundings *around, const acp_landblock *landblock) {
    uint32_t count = 0;
    if (acp_list_scenery(around->pack, landblock, NULL, 0, &count) != ACP_TOO_SMALL) return;
    acp_scenery_object *objects = allocate(count, sizeof *objects);
    require(acp_list_scenery(around->pack, landblock, objects, count, &count), "the scenery");
    for (uint32_t i = 0; i < count; i++) outline_if_near(around, objects[i].model_id, objects[i].transform);
    free(objects);
}

static void outline_outdoors(const surroundings *around, uint32_t id) {
    acp_landblock landblock;
    if (!found(acp_find_landblock(around->pack, id, &landblock), "a landblock")) return;
    for (uint32_t i = 0; i < landblock.placed_count; i++) outline_placed(around, &landblock.placed[i]);
    for (uint32_t i = 0; i < landblock.building_count; i++)
        outline_placed(around, &landblock.buildings[i].placed);
    outline_scenery(around, &landblock);
}

static bool outline_cell(const surroundings *around, uint32_t id, acp_cell *cell) {
    acp_collision shape;
    acp_transform transform;
    if (!found(acp_find_cell(around->pack, id, cell), "a cell")) return false;
    require(acp_find_cell_collision(around->pack, id, &shape), "a cell");
    acp_frame_transform(cell->frame, &transform);
    outline_collision(around->over, &transform, &shape);
    for (uint32_t i = 0; i < cell->placed_count; i++) outline_placed(around, &cell->placed[i]);
    return true;
}

void outline_surroundings(overlay *over, const acp_pack *pack, position place) {
    surroundings around = {over, pack, .eye = place.point};
    acp_cell cell, neighbour;
    if (!is_outdoors(place.cell_id)) {
        if (!outline_cell(&around, place.cell_id, &cell)) return;
        for (uint32_t i = 0; i < cell.portal_count; i++)
            outline_cell(&around, (place.cell_id & 0xFFFF0000) | cell.portals[i].other_cell, &neighbour);
        return;
    }
    /* The reach is short enough for these four to cover it. */
    int own_x = (int)(place.cell_id >> 24), own_y = (int)(place.cell_id >> 16 & 0xFF);
    int west = place.point.x < ACP_LANDBLOCK_METRES / 2.0f ? -1 : 0,
        south = place.point.y < ACP_LANDBLOCK_METRES / 2.0f ? -1 : 0;
    for (int i = 0; i < 4; i++) {
        int east = west + i / 2, north = south + i % 2;
        uint32_t x = (uint32_t)(own_x + east), y = (uint32_t)(own_y + north);
        around.corner =
            (acp_vector){(float)(east * ACP_LANDBLOCK_METRES), (float)(north * ACP_LANDBLOCK_METRES), 0};
        if (x <= 0xFF && y <= 0xFF) outline_outdoors(&around, x << 24 | y << 16);
    }
}
