#include "viewer/window/traveller.h"

#include "viewer/fail.h"
#include "viewer/vectors.h"

/* In metres and seconds. A floor is whatever has a normal that points up by at least LEAST_FLOOR_NORMAL. */
#define WALKING_SPEED 3.5f
#define HURRY 4.0f
#define GRAVITY 9.8f
#define LONGEST_STRIDE 0.3f
#define BODY_RADIUS 0.3f
#define HIGHEST_STEP 0.6f
#define LEAST_FLOOR_NORMAL 0.5f

enum { DEEPEST_DROP = 1000, MOST_THINGS_PASSED = 8 };

traveller new_traveller(const acp_pack *pack, acp_world *world) {
    return (traveller){pack, world, .flying_speed = 20};
}

/* ---- Questions about the world ---- */

static position follow(const traveller *body, position start, acp_vector direction, float metres) {
    acp_vector end = moved(start.point, direction, metres);
    acp_place place;
    /* It fails only at the edge of the world, or in a crowd that no frame could draw either. */
    if (acp_follow_point(body->world, start.cell_id, &start.point, &end, &place) != ACP_OK) return start;
    position reached = {place.cell_id, place.position};
    return is_outdoors(reached.cell_id) ? settle_outdoors(reached) : reached;
}

acp_hit cast_ray(const traveller *body, position start, acp_vector direction, float metres, uint32_t kinds) {
    acp_vector end = moved(start.point, direction, metres);
    acp_hit hit;
    return acp_cast_ray(body->world, start.cell_id, &start.point, &end, kinds, &hit) == ACP_OK ? hit
                                                                                               : (acp_hit){0};
}

/* A door is a setup with motions. No server is here to open it, so it lets a walker through. */
static bool is_a_door(const acp_pack *pack, const acp_hit *hit) {
    acp_setup setup;
    return hit->kind == ACP_HIT_OBJECT && found(acp_find_setup(pack, hit->id, &setup), "a setup") &&
           setup.traits->motion_table_id != 0;
}

static acp_hit cast_at_solids(const traveller *body, position start, acp_vector direction, float metres) {
    float passed = 0;
    for (int i = 0; i < MOST_THINGS_PASSED && passed < metres; i++) {
        acp_hit hit = cast_ray(body, follow(body, start, direction, passed), direction, metres - passed,
                               ACP_HIT_ANYTHING | ACP_HIT_BY_COLLISION);
        hit.distance += passed;
        if (!is_a_door(body->pack, &hit)) return hit;
        passed = hit.distance + 0.01f;
    }
    return (acp_hit){0};
}

/* No portal leads through a wall or along a jump, so after one the position has to tell the cell. */
void move_eye(traveller *body, position place) {
    position *eye = &body->eye;
    *eye = place;
    body->is_in_rock = false;
    uint32_t inside = 0, cell_id;
    if (!is_outdoors(eye->cell_id))
        require(acp_cell_contains(body->pack, eye->cell_id, &eye->point, &inside), "a cell");
    if (inside) return;
    if (found(acp_locate_point(body->world, eye->cell_id, &eye->point, &cell_id), "the cells")) {
        eye->cell_id = cell_id;
        return;
    }
    acp_landblock around;
    body->is_in_rock =
        !is_outdoors(eye->cell_id) &&
        found(acp_find_landblock(body->pack, landblock_of(eye->cell_id), &around), "a landblock") &&
        is_a_dungeon(&around);
    if (!body->is_in_rock) *eye = settle_outdoors(*eye);
}

/* ---- Jumping ---- */

static void put(traveller *body, position eye, float pitch) {
    move_eye(body, eye);
    body->heading = body->falling_speed = 0;
    body->pitch = pitch;
}

void land_at(traveller *body, position place) {
    find_ground(body->pack, place, &place.point.z);
    place.point.z += EYE_METRES;
    put(body, place, 0);
}

/* South of its first building, and high enough to see over it. */
static void overlook(traveller *body, const acp_landblock *landblock) {
    acp_vector sight =
        landblock->building_count > 0 ? landblock->buildings[0].placed.frame.origin : (acp_vector){96, 96, 0};
    land_at(body,
            (position){landblock->id, {glm_clamp(sight.x, 0, 191), glm_clamp(sight.y - 30, 0, 191), 0}});
    if (body->walks) return;
    move_eye(body, (position){body->eye.cell_id, moved(body->eye.point, UP, 12)});
    body->pitch = -15;
}

void visit(traveller *body, const subject *named) {
    acp_landblock landblock;
    acp_cell cell;
    require(acp_find_landblock(body->pack, named->id, &landblock), "the landblock");
    if (!named->is_indoors) {
        overlook(body, &landblock);
        return;
    }
    require(named->kind == ACP_KIND_CELL ? acp_find_cell(body->pack, named->id, &cell)
                                         : acp_cell_at(body->pack, &landblock, 0, &cell),
            "the cell");
    acp_transform transform;
    acp_frame_transform(cell.frame, &transform);
    acp_vector low = cell.bounds->min, middle = moved(low, moved(cell.bounds->max, low, -1), 0.5f);
    middle.z = fminf(middle.z, low.z + EYE_METRES);
    middle = transformed(&transform, middle);
    put(body, (position){cell.id, isfinite(middle.x + middle.y + middle.z) ? middle : (acp_vector){0}}, 0);
}

static void turn(traveller *body, float heading, float pitch) {
    body->heading = heading - 360 * floorf(heading / 360);
    body->pitch = glm_clamp(pitch, -89, 89);
}

void face(traveller *body, acp_vector point) {
    acp_vector way = moved(point, body->eye.point, -1);
    turn(body, glm_deg(atan2f(way.x, way.y)), glm_deg(atan2f(way.z, hypotf(way.x, way.y))));
}

/* ---- Flying ---- */

static void fly(traveller *body, steering wish, float metres) {
    acp_vector way =
        moved((acp_vector){0, 0, wish.up}, direction_of(body->heading, body->pitch), wish.forward);
    way = moved(way, direction_of(body->heading + 90, 0), wish.right);
    if (dot_of(way, way) == 0) return;
    move_eye(body, body->is_in_rock ? (position){body->eye.cell_id, moved(body->eye.point, way, metres)}
                                    : follow(body, body->eye, way, metres));
}

/* ---- Walking ---- */

/* The level normal of a wall that a stride would bring too near the knees or the eyes. */
static bool find_wall(const traveller *body, acp_vector stride, acp_vector *normal) {
    float length = sqrtf(dot_of(stride, stride));
    position heights[] = {follow(body, body->eye, UP, HIGHEST_STEP - EYE_METRES), body->eye};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        acp_hit hit = cast_at_solids(body, heights[i], moved((acp_vector){0}, stride, 1 / length),
                                     length + BODY_RADIUS);
        float level = hypotf(hit.normal.x, hit.normal.y);
        if (hit.kind == ACP_HIT_NOTHING || hit.normal.z >= LEAST_FLOOR_NORMAL || level == 0) continue;
        *normal = (acp_vector){hit.normal.x / level, hit.normal.y / level, 0};
        return true;
    }
    return false;
}

static float room_beside(const traveller *body, acp_vector side) {
    acp_hit hit = cast_at_solids(body, body->eye, side, BODY_RADIUS);
    return hit.kind == ACP_HIT_NOTHING ? BODY_RADIUS : hit.distance;
}

/* A ray along a stride misses what the stride only grazes, and the near plane would cut into that. Going half
 * of the way never reaches the other side of a narrow gap. */
static void keep_clear(traveller *body, acp_vector stride) {
    float length = hypotf(stride.x, stride.y);
    acp_vector right = {stride.y / length, -stride.x / length, 0}, left = {-right.x, -right.y, 0};
    float shift = (room_beside(body, right) - room_beside(body, left)) / 2;
    if (shift != 0) body->eye = follow(body, body->eye, right, shift);
}

/* It slides along one wall, and stops in a corner. */
static void stride_on(traveller *body, acp_vector stride) {
    acp_vector normal;
    for (int walls = 0; walls < 2 && dot_of(stride, stride) > 1e-8f; walls++) {
        if (!find_wall(body, stride, &normal)) {
            body->eye = follow(body, body->eye, stride, 1);
            keep_clear(body, stride);
            return;
        }
        stride = moved(stride, normal, -dot_of(stride, normal));
    }
}

static void stand(traveller *body, float seconds) {
    float ground = -FLT_MAX;
    if (is_outdoors(body->eye.cell_id)) find_ground(body->pack, body->eye, &ground);
    if (body->eye.point.z < ground) body->eye.point.z = ground + EYE_METRES;

    /* With nothing at all below, it hovers rather than fall for ever. */
    acp_hit floor = cast_at_solids(body, body->eye, (acp_vector){0, 0, -1}, DEEPEST_DROP);
    float drop = floor.kind == ACP_HIT_NOTHING ? 0 : floor.distance - EYE_METRES;
    body->falling_speed = drop > HIGHEST_STEP ? body->falling_speed + GRAVITY * seconds : 0;
    if (drop > HIGHEST_STEP) drop = fminf(drop, body->falling_speed * seconds);
    if (drop < 0) {
        acp_hit ceiling = cast_at_solids(body, body->eye, UP, BODY_RADIUS - drop);
        if (ceiling.kind != ACP_HIT_NOTHING) drop = fminf(0, BODY_RADIUS - ceiling.distance);
    }
    if (fabsf(drop) > 0.001f) body->eye = follow(body, body->eye, UP, -drop);
}

static void walk(traveller *body, steering wish, float metres, float seconds) {
    acp_vector way = moved(moved((acp_vector){0}, direction_of(body->heading, 0), wish.forward),
                           direction_of(body->heading + 90, 0), wish.right);
    float length = sqrtf(dot_of(way, way));
    int strides = length > 0 ? 1 + (int)(metres / LONGEST_STRIDE) : 1;
    for (int i = 0; i < strides; i++) {
        if (length > 0) stride_on(body, moved((acp_vector){0}, way, metres / length / (float)strides));
        stand(body, seconds / (float)strides);
    }
}

void travel(traveller *body, steering wish, float seconds) {
    turn(body, body->heading + wish.turn, body->pitch + wish.tilt);
    body->flying_speed = glm_clamp(body->flying_speed * exp2f(wish.wheel / 2), 0.5f, 500);
    float effort = seconds * (wish.hurries ? HURRY : 1);
    if (body->walks && !body->is_in_rock)
        walk(body, wish, WALKING_SPEED * effort, seconds);
    else
        fly(body, wish,
            body->flying_speed * effort * (is_outdoors(body->eye.cell_id) || body->is_in_rock ? 1 : 0.25f));
}
