/* Where trees and rocks grow: docs/outdoors.md has the rules. Whether an object is kept depends on the last
 * bit of some sums, so their types and their order are fixed. */
#include "loader/world/scenery.h"

#include "acpack/scene_assets.h"
#include "format/transform.h"
#include "loader/world/squares.h"

_Static_assert(sizeof(float_t) == sizeof(float) && sizeof(double_t) == sizeof(double),
               "extra precision would move scenery; on 32-bit x86, compile with -msse2 -mfpmath=sse");

/* What makes each of an object's random numbers differ from the others. */
enum {
    SALT_FREQUENCY = 23399,
    SALT_X = 45773,
    SALT_Y = 72719,
    SALT_HEADING = 63127,
    SALT_SCALE = 32593,
};

/* An object of a vertex's Scene that has passed the test of frequency. */
typedef struct candidate {
    uint32_t seed, stride; /* of its random numbers */
    uint32_t source;
    uint8_t x, y, quarter_turns;
} candidate;

/* One that has also found a place: within the landblock, and clear of roads, buildings and steep ground. */
typedef struct site {
    const candidate *chosen;
    acp_vector position;
    float east, north; /* the ground's rise */
} site;

/* Objects go through each step in batches, so that dropping one needs no branch, which could not be
 * predicted. */
enum { BATCH = 128 };

typedef struct grower {
    acp_scene_tables tables;
    const float *land_heights;
    const acp_landblock *landblock;
    uint64_t built_squares;
    scenery_visitor *visit;
    void *context;
} grower;

/* From 0 up to 1. */
static double random_of(const candidate *chosen, uint32_t salt) {
    return (double)(chosen->seed - salt * chosen->stride) * 0x1p-32;
}

/* ---- Finding a site ---- */

static bool is_inside(float x, float y) {
    return (x >= 0) & (x < ACP_LANDBLOCK_METRES) & (y >= 0) & (y < ACP_LANDBLOCK_METRES);
}

static uint32_t square_holding(float metres) {
    return (uint32_t)(int32_t)metres / ACP_SQUARE_METRES;
}

static uint64_t squares_with_buildings(const acp_landblock *landblock) {
    uint64_t squares = 0;
    for (uint32_t i = 0; i < landblock->building_count; i++) {
        acp_vector origin = landblock->buildings[i].placed.frame.origin;
        if (is_inside(origin.x, origin.y))
            squares |= UINT64_C(1) << (square_holding(origin.x) * SQUARES + square_holding(origin.y));
    }
    return squares;
}

/* For a point (u, v) metres into a square whose road joins the corners in `set`. */
static bool is_on_road(uint32_t set, double u, double v) {
    const double low = 5, high = ACP_SQUARE_METRES - low;
    switch (set) {
    case 0: return false;
    case 1: return u + v < low;
    case 2: return u - v > high;
    case 4: return u + v > ACP_SQUARE_METRES + high;
    case 8: return v - u > high;
    case 3: return v < low;
    case 6: return u > high;
    case 12: return v > high;
    case 9: return u < low;
    case 5: return fabs(u - v) < low;
    case 10: return fabs(u + v - ACP_SQUARE_METRES) < low;
    default: return true;
    }
}

static float spread_from(float origin, float spread, double random) {
    return spread > 0 ? (float)(origin + random * spread) : origin;
}

/* Sets x and y, and says whether they are in the landblock. */
static bool scatter(const grower *work, const candidate *chosen, site *found) {
    const acp_scene_object *object = &work->tables.sources[chosen->source].object;
    float a = spread_from(object->frame.origin.x, object->spread_x, random_of(chosen, SALT_X));
    float b = spread_from(object->frame.origin.y, object->spread_y, random_of(chosen, SALT_Y));
    /* After n quarter turns, (a, b) is (turned[n + 1], turned[n]). */
    const float turned[] = {b, a, -b, -a, b};
    found->chosen = chosen;
    found->position.x = (float)((double)(chosen->x * ACP_SQUARE_METRES) + turned[chosen->quarter_turns + 1]);
    found->position.y = (float)((double)(chosen->y * ACP_SQUARE_METRES) + turned[chosen->quarter_turns]);
    return is_inside(found->position.x, found->position.y);
}

/* Sets the height and the rise, and says whether the object may stand there. */
static bool settle(const grower *work, site *found) {
    uint32_t x = square_holding(found->position.x), y = square_holding(found->position.y);
    double u = (double)found->position.x - x * ACP_SQUARE_METRES;
    double v = (double)found->position.y - y * ACP_SQUARE_METRES;
    uint32_t roads = road_set(work->landblock->terrain, x, y);
    if (roads && (is_on_road(road_half(roads, 0), u, v) || is_on_road(road_half(roads, 1), u, v)))
        return false;

    terrain_square square = square_at(work->land_heights, work->landblock, x, y);
    terrain_slope slope = slope_under(&square, u, v);
    found->position.z =
        (float)(slope.height + (slope.east * u + slope.north * v) * (1.0 / ACP_SQUARE_METRES));
    found->east = (float)slope.east;
    found->north = (float)slope.north;

    const acp_scene_object *object = &work->tables.sources[found->chosen->source].object;
    float flatness = normal_z(slope);
    bool is_free = !(work->built_squares >> (x * SQUARES + y) & 1);
    return is_free & (flatness >= object->min_slope) & (flatness <= object->max_slope);
}

/* ---- Standing on it ---- */

/* Clockwise from north by the heading, after a pitch that is the only trace of the frame's own rotation. */
static acp_transform turn_to(float sine, float cosine, acp_quaternion frame) {
    float rise = 2 * (frame.y * frame.z + frame.w * frame.x), pitch_sine = 0, pitch_cosine = 1;
    if (rise != 0) {
        pitch_sine = sinf(atanf(rise));
        pitch_cosine = cosf(atanf(rise));
    }
    return (acp_transform){{{cosine, sine * pitch_cosine, -sine * pitch_sine, 0},
                            {-sine, cosine * pitch_cosine, -cosine * pitch_sine, 0},
                            {0, pitch_sine, pitch_cosine, 0}}};
}

static acp_transform rotation_at(const acp_scene_object *object, const site *found) {
    if (!object->align && !(object->max_heading > 0)) return transform_from_frame(&object->frame);
    float heading;
    if (object->align) {
        heading = found->east == 0 && found->north == 0 ? 0 : atan2f(found->east, found->north);
    } else {
        double degrees = random_of(found->chosen, SALT_HEADING) * object->max_heading;
        heading = (float)((degrees > 360 ? fmod(degrees, 360) : degrees) * (M_PI / 180));
    }
    return turn_to(sinf(heading), cosf(heading), object->frame.rotation);
}

static float scale_of(const acp_scene_object *object, const candidate *chosen) {
    if (object->min_scale == object->max_scale) return object->max_scale;
    return object->min_scale *
           powf(object->max_scale / object->min_scale, (float)random_of(chosen, SALT_SCALE));
}

static bool footprint_fits(const acp_sphere *spheres, uint32_t count, const acp_transform *unscaled) {
    bool fits = true;
    for (uint32_t i = 0; i < count; i++) {
        acp_vector center = transform_point(unscaled, spheres[i].center);
        float low = spheres[i].radius, high = ACP_LANDBLOCK_METRES - low;
        fits &= (center.x >= low) & (center.x < high) & (center.y >= low) & (center.y < high);
    }
    return fits;
}

static bool stand(const grower *work, const site *found, acp_scenery_object *placed) {
    const acp_scenery_source *source = &work->tables.sources[found->chosen->source];
    float scale = scale_of(&source->object, found->chosen);
    acp_transform unscaled = rotation_at(&source->object, found);
    unscaled.rows[0][3] = found->position.x;
    unscaled.rows[1][3] = found->position.y;
    unscaled.rows[2][3] = found->position.z;

    transform_row zeros = {0}; /* NaN, once anything is not finite */
    for (uint32_t row = 0; row < 3; row++) {
        const float *values = unscaled.rows[row];
        transform_row scaled = {values[0] * scale, values[1] * scale, values[2] * scale, values[3]};
        memcpy(placed->transform.rows[row], &scaled, sizeof scaled);
        zeros += scaled * 0;
    }
    placed->model_id = source->object.model_id;
    placed->scale = scale;
    return source->has_model && scale > 0 && zeros[0] + zeros[1] + zeros[2] + zeros[3] == 0 &&
           footprint_fits(work->tables.spheres + source->first_sphere, source->sphere_count, &unscaled);
}

static acp_result grow(const grower *work, const candidate *candidates, uint32_t count) {
    site sites[BATCH];
    uint32_t inside = 0, settled = 0;
    for (uint32_t i = 0; i < count; i++) inside += scatter(work, &candidates[i], &sites[inside]);
    for (uint32_t i = 0; i < inside; i++) {
        sites[settled] = sites[i];
        settled += settle(work, &sites[settled]);
    }
    acp_result result = ACP_OK;
    for (uint32_t i = 0; i < settled && result == ACP_OK; i++) {
        acp_scenery_object placed;
        if (stand(work, &sites[i], &placed)) result = work->visit(work->context, &placed);
    }
    return result;
}

/* ---- Choosing ---- */

/* NULL where nothing grows. */
static const acp_scene_choice *scene_at(const acp_scene_tables *tables, uint16_t word, uint32_t east,
                                        uint32_t north) {
    if (terrain_type_of(word) >= tables->terrain_type_count) return NULL;
    acp_terrain_slots slots = tables->terrain_types[terrain_type_of(word)];
    if (scenery_slot_of(word) >= slots.slot_count) return NULL;
    uint32_t index = tables->slots[slots.first_slot + scenery_slot_of(word)];
    if (index >= tables->scene_type_count) return NULL;
    acp_scene_type type = tables->scene_types[index];
    uint32_t hash = north * (712977289u * east + 1813693831u) - 1109124029u * east + 2139937281u;
    return type.choice_count ? &tables->choices[type.first_choice + pick(hash, type.choice_count)] : NULL;
}

static acp_result grow_landblock(const grower *work) {
    candidate candidates[BATCH];
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < ACP_TERRAIN_VERTICES; vertex++) {
        uint32_t x = vertex / EAST, y = vertex % EAST;
        uint32_t east = world_x(work->landblock->id, x), north = world_y(work->landblock->id, y);
        const acp_scene_choice *scene =
            scene_at(&work->tables, work->landblock->terrain->words[vertex], east, north);
        if (!scene) continue;
        uint32_t turn = 1813693831u * north - east * (1870387557u * north + 1109124029u) - 402451965u;
        candidate next = {.seed = 1813693831u * north - 1109124029u * east,
                          .stride = 1360117743u * east * north + 1888038839u,
                          .source = scene->first_object,
                          .x = (uint8_t)x,
                          .y = (uint8_t)y,
                          .quarter_turns = (uint8_t)pick(turn, 4)};
        for (uint32_t left = scene->object_count; left; left--, next.source++, next.seed -= next.stride) {
            candidates[count] = next;
            count += random_of(&next, SALT_FREQUENCY) < work->tables.frequencies[next.source];
            if (count < BATCH) continue;
            acp_result result = grow(work, candidates, count);
            if (result != ACP_OK) return result;
            count = 0;
        }
    }
    return grow(work, candidates, count);
}

acp_result visit_scenery(const acp_pack *pack, const acp_landblock *landblock, scenery_visitor *visit,
                         void *context) {
    grower work = {.landblock = landblock, .visit = visit, .context = context};
    acp_region region;
    acp_result result = acp_get_scene_tables(pack, &work.tables);
    if (result == ACP_OK) result = acp_get_region(pack, &region);
    if (result != ACP_OK || !landblock->terrain) return result;
    work.land_heights = region.land_heights;
    work.built_squares = squares_with_buildings(landblock);
    return grow_landblock(&work);
}

/* ---- Listing ---- */

typedef struct scenery_list {
    acp_scenery_object *objects;
    uint32_t capacity, count;
} scenery_list;

static acp_result add_object(void *context, const acp_scenery_object *object) {
    scenery_list *list = context;
    if (list->count < list->capacity) list->objects[list->count] = *object;
    list->count++;
    return ACP_OK;
}

acp_result acp_list_scenery(const acp_pack *pack, const acp_landblock *landblock, acp_scenery_object *objects,
                            uint32_t capacity, uint32_t *count) {
    scenery_list list = {objects, capacity, 0};
    acp_result result = visit_scenery(pack, landblock, add_object, &list);
    *count = list.count;
    return result == ACP_OK && list.count > capacity ? ACP_TOO_SMALL : result;
}
