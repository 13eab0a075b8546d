#include "loader/cells/ray.h"

#include "loader/assets/models.h"
#include "loader/cells/contents.h"
#include "loader/world/pieces.h"
#include "loader/world/scenery.h"
#include "loader/world/squares.h"

/* The box is a millimetre larger, so that rounding cannot lose a flat one. */
static inline bool meets_box(const ray *line, acp_vector origin, const acp_bounds *box) {
    const acp_vector margin = {0.001f, 0.001f, 0.001f};
    acp_vector low = minus(box->min, plus(origin, margin)), high = minus(box->max, minus(origin, margin));
    acp_vector scale = line->reciprocal;
    acp_vector a = {low.x * scale.x, low.y * scale.y, low.z * scale.z};
    acp_vector b = {high.x * scale.x, high.y * scale.y, high.z * scale.z};
    float enters = most(most(line->start, least(a.x, b.x)), most(least(a.y, b.y), least(a.z, b.z)));
    float leaves = least(least(line->end, most(a.x, b.x)), least(most(a.y, b.y), most(a.z, b.z)));
    return enters <= leaves && low.x <= high.x;
}

/* ---- Triangles ---- */

/* A ray in the space of a mesh or a room. Distances along it are the same as outside. */
typedef struct local_ray {
    ray *line;
    inverse_rows inverse;
    acp_vector origin, direction;
    uint32_t kind, id;
} local_ray;

static local_ray ray_into(ray *line, acp_vector origin, const acp_transform *transform, uint32_t kind,
                          uint32_t id) {
    local_ray local = {line, invert(transform), .kind = kind, id};
    local.origin = direction_into(&local.inverse, minus(origin, column_of(transform, 3)));
    local.direction = direction_into(&local.inverse, line->direction);
    return local;
}

static inline void record_hit(const local_ray *local, float distance, acp_vector normal) {
    local->line->end = distance;
    local->line->hit = (acp_hit){local->kind, local->id, .normal = normal_out_of(&local->inverse, normal)};
}

/* Möller and Trumbore's test, with triangles a little larger so that no ray slips between two. */
static inline void hit_triangle(const local_ray *local, acp_vector first, acp_vector second,
                                acp_vector third) {
    const float overlap = 1e-5f;
    ray *line = local->line;
    acp_vector offset = minus(local->origin, first), side = minus(second, first), other = minus(third, first);
    acp_vector across = cross(local->direction, other);
    float area = vector_dot(side, across), u = vector_dot(offset, across), slack = overlap * area;
    if (!((u >= -slack) & (u <= area + slack) & (area > 0))) return;
    acp_vector up = cross(offset, side);
    float v = vector_dot(local->direction, up), distance = vector_dot(other, up) / area;
    if (!(v >= -slack && u + v <= area + slack && distance >= line->start && distance < line->end)) return;
    record_hit(local, distance, cross(side, other));
}

static void hit_polygons(const local_ray *local, const acp_collision *collision) {
    for (uint32_t i = 0; i < collision->polygon_count; i++) {
        const acp_vector *corners = collision->corners + collision->polygons[i].first_corner;
        for (uint32_t j = 2; j < collision->polygons[i].corner_count; j++)
            hit_triangle(local, corners[0], corners[j - 1], corners[j]);
    }
}

static void hit_draws(const local_ray *local, const acp_geometry *geometry, const acp_draw *draws,
                      uint32_t count) {
    interiors *self = local->line->self;
    for (const acp_draw *draw = draws; draw < draws + count; draw++) {
        const acp_material *material =
            READER_ITEMS(&self->pack->reader, SECTION_MATERIALS, acp_material, draw->material_index, 1);
        if (!material) cache_check(self, ACP_DAMAGED);
        if (!material || !(material->opacity > 0) ||
            (local->kind == ACP_HIT_BUILDING && !material->texture_id))
            continue;
        const acp_draw_command *command = &draw->command;
        const acp_vertex *vertices =
            geometry->vertices + ((uint32_t)command->vertex_offset - geometry->first_vertex);
        const uint16_t *corners = geometry->indices + (command->first_index - geometry->first_index);
        for (const uint16_t *end = corners + command->index_count; corners < end; corners += 3)
            hit_triangle(local, vertices[corners[0]].position, vertices[corners[1]].position,
                         vertices[corners[2]].position);
    }
}

/* ---- Models and rooms ---- */

typedef struct aim {
    ray *line;
    acp_vector origin;
    uint32_t kind, id;
} aim;

static void hit_part(void *context, const pack_mesh *mesh, const acp_transform *transform) {
    const aim *at = context;
    acp_bounds box = box_around(&mesh->shape.bounds, transform);
    if (!meets_box(at->line, at->origin, &box)) return;
    local_ray local = ray_into(at->line, at->origin, transform, at->kind, at->id);
    acp_collision collision;
    acp_mesh drawn;
    interiors *self = at->line->self;
    if (!(at->line->kinds & ACP_HIT_BY_COLLISION)) {
        if (cache_check(self, find_mesh(self->pack, mesh->id, &drawn)))
            hit_draws(&local, &drawn.geometry, drawn.draws, drawn.draw_count);
    } else if (cache_check(self, acp_find_mesh_collision(self->pack, mesh->id, &collision))) {
        hit_polygons(&local, &collision);
    }
}

static bool has_collision_polygons(interiors *self, const acp_setup *setup) {
    acp_collision collision;
    for (uint32_t i = 0; i < setup->part_count; i++)
        if (cache_check(self, acp_find_mesh_collision(self->pack, setup->parts[i].mesh_id, &collision)) &&
            collision.polygon_count)
            return true;
    return false;
}

static void hit_solids(const aim *at, const acp_transform *transform) {
    ray *line = at->line;
    acp_setup setup;
    if (!cache_check(line->self, acp_find_setup(line->self->pack, at->id, &setup))) return;
    solids shapes = solids_of(&setup);
    local_ray local = ray_into(line, at->origin, transform, at->kind, at->id);
    solid_entry entry = enter_solids(&shapes, local.origin, local.direction, line->start);
    if (entry.distance < line->end && !has_collision_polygons(line->self, &setup))
        record_hit(&local, entry.distance, entry.normal);
}

/* `box` is around its parts, at least. */
static void hit_model(aim at, const acp_transform *transform, const acp_bounds *box) {
    if (at.line->kinds & ACP_HIT_BY_COLLISION && type_of(at.id) == TYPE_SETUP) hit_solids(&at, transform);
    if (meets_box(at.line, at.origin, box)) visit_parts(at.line->self, at.id, transform, hit_part, &at);
}

void hit_room(ray *line, cached_cell *cell) {
    acp_vector origin = origin_in(line, cell->view.id);
    const object_link *link = line->kinds & ACP_HIT_OBJECT ? objects_present(line->self, cell) : NULL;
    for (; link; link = link->next) {
        const acp_placed *placed = link->object->placed;
        acp_transform whole = transform_from_frame(&placed->frame);
        hit_model((aim){line, origin, ACP_HIT_OBJECT, placed->model_id}, &whole, &link->object->box);
    }
    if (!(line->kinds & ACP_HIT_ROOM)) return;
    local_ray local = ray_into(line, origin, &cell->transform, ACP_HIT_ROOM, cell->view.id);
    if (line->kinds & ACP_HIT_BY_COLLISION)
        hit_polygons(&local, &cell->collision);
    else
        hit_draws(&local, &cell->view.geometry, cell->view.draws, cell->view.draw_count);
}

/* ---- Outdoors ---- */

struct outdoor_model {
    acp_transform transform;
    acp_bounds box;
    uint32_t kind, id;
};

typedef struct model_list {
    interiors *self;
    outdoor_model *models;
    uint32_t count;
} model_list;

static acp_result list_model(model_list *list, uint32_t kind, uint32_t id, const acp_transform *transform) {
    model_outline outline;
    if (find_outline(list->self, id, &outline) && CACHE_TAKE(list->self, outdoor_model, 1)) {
        widen_box_to_solids(&outline.bounds, &outline.shapes);
        list->models[list->count++] =
            (outdoor_model){*transform, box_around(&outline.bounds, transform), kind, id};
    }
    return list->self->result;
}

static acp_result list_placed(void *context, uint32_t id, const acp_transform *transform, uint32_t kind) {
    return list_model(context, kind == ACP_INSTANCE_BUILDING ? ACP_HIT_BUILDING : ACP_HIT_OBJECT, id,
                      transform);
}

static acp_result list_scenery(void *context, const acp_scenery_object *object) {
    return list_model(context, ACP_HIT_SCENERY, object->model_id, &object->transform);
}

static void load_outdoor_models(interiors *self, cached_landblock *landblock) {
    if (landblock->models) return;
    model_list list = {self, .models = CACHE_TAKE(self, outdoor_model, 0)};
    if (!list.models) return;
    piece_visitor placed = {list_placed, .context = &list, ACP_WITHOUT_CELLS};
    cache_check(self, visit_landblock(self->pack, &landblock->view, &placed));
    cache_check(self, visit_scenery(self->pack, &landblock->view, list_scenery, &list));
    landblock->models = list.models;
    landblock->model_count = list.count;
    landblock->models_box = no_box();
    for (uint32_t i = 0; i < list.count; i++) widen_box(&landblock->models_box, list.models[i].box);
}

void hit_outdoor_models(ray *line, cached_landblock *landblock) {
    if (!(line->kinds & (ACP_HIT_BUILDING | ACP_HIT_SCENERY | ACP_HIT_OBJECT))) return;
    load_outdoor_models(line->self, landblock);
    acp_vector origin = origin_in(line, landblock->view.id);
    if (!landblock->models || !meets_box(line, origin, &landblock->models_box)) return;
    for (const outdoor_model *model = landblock->models; model < landblock->models + landblock->model_count;
         model++)
        if (meets_box(line, origin, &model->box) && line->kinds & model->kind)
            hit_model((aim){line, origin, model->kind, model->id}, &model->transform, &model->box);
}

/* ---- Ground ---- */

/* The ray's height over the ground is straight on each side of the square's cut, so a change of its sign
 * finds a hit, and none can fall between two triangles. */
void hit_ground(ray *line, const cached_landblock *landblock, uint32_t x, uint32_t y, double from,
                double to) {
    const double side = ACP_SQUARE_METRES, rounding = 1e-9;
    interiors *self = line->self;
    if (!(line->kinds & ACP_HIT_GROUND) || !landblock->view.terrain) return;
    acp_vector direction = line->direction, offset = landblock_offset(line->origin_id, landblock->view.id);
    double z = line->origin.z;
    if (z + direction.z * (direction.z < 0 ? to : from) > landblock->view.bounds.max.z) return;
    acp_region region;
    if (!self->land_heights && cache_check(self, acp_get_region(self->pack, &region)))
        self->land_heights = region.land_heights;
    if (!self->land_heights) return;

    terrain_square square = square_at(self->land_heights, &landblock->view, x, y);
    double u = (double)line->origin.x + offset.x - side * x, v = (double)line->origin.y + offset.y - side * y;
    double cut = square.is_cut_to_north_east ? (v - u) / ((double)direction.x - direction.y)
                                             : (side - u - v) / ((double)direction.x + direction.y);
    double ends[3] = {from, cut > from && cut < to ? cut : to, to};
    for (int i = 0; i < 2; i++) {
        double middle = (ends[i] + ends[i + 1]) / 2;
        terrain_slope slope = slope_under(&square, u + direction.x * middle, v + direction.y * middle);
        double height = z - slope.height - (slope.east * u + slope.north * v) / side;
        double fall = (slope.east * direction.x + slope.north * direction.y) / side - direction.z;
        if (!(fall > 0 && height - fall * ends[i] >= -rounding && height - fall * ends[i + 1] < 0)) continue;
        if (!(height / fall < line->end)) return;
        line->end = most(0, (float)(height / fall));
        line->hit = (acp_hit){ACP_HIT_GROUND, landblock->view.id, .normal = slope_normal(slope)};
        return;
    }
}
