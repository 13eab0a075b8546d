#include "baker/extract/cells.h"

#include "baker/dat/land.h"
#include "baker/dat/limits.h"
#include "baker/extract/bounds.h"
#include "baker/extract/shapes.h"
#include "format/transform.h"

/* A room under one surface list. Cells name these by their place in the landblock's own list until
 * the commit, which alone can say where each lies in the pack. */
typedef struct local_shape {
    pack_shape shape; /* its draws are in the landblock's own list */
    acp_problem problem;
    XXH128_hash_t key; /* of its room and surface list */
} local_shape;

typedef struct cell_builder {
    const bake *state;
    worker *self;
    buffer *cells, *shapes, *draws, *tails;
    hash_map shape_places;
    acp_bounds bounds;
} cell_builder;

void bound_placed(const bake *state, const acp_placed *placed, acp_bounds *bounds) {
    const pack_mesh *mesh = table_find(&state->pack.tables[ACP_KIND_MESH], placed->model_id);
    const pack_setup *setup = mesh ? NULL : table_find(&state->pack.tables[ACP_KIND_SETUP], placed->model_id);
    if (!mesh && !setup) return;
    acp_transform transform = transform_from_frame(&placed->frame);
    bounds_add_box(bounds, mesh ? &mesh->shape.bounds : &setup->bounds, &transform);
}

static int compare_with_room(const void *key, const void *room) {
    uint32_t a = *(const uint32_t *)key, b = ((const baked_room *)room)->key;
    return (a > b) - (a < b);
}

static const baked_room *find_room(const bake *state, const dat_cell *cell) {
    const record_range *rooms = table_find(&state->tables[SIDE_ENVIRONMENTS], cell->environment_id);
    if (!rooms) return NULL;
    const baked_room *first = BUFFER_ITEMS(state->lists[SIDE_LIST_ROOMS], baked_room) + rooms->first;
    return bsearch(&cell->room_key, first, rooms->count, sizeof *first, compare_with_room);
}

static local_shape dress_room(cell_builder *builder, const baked_room *room, const dat_cell *cell) {
    local_shape local = {room->shape, room->problem, {0}};
    size_t size = room->shape.draw_count * sizeof(acp_draw);
    acp_draw *draws = buffer_reserve(builder->draws, size);
    local.shape.first_draw = BUFFER_COUNT(*builder->draws, acp_draw);
    if (!draws || size == 0) return local;

    uint32_t surface_ids[MAX_CELL_SURFACES];
    list_cell_surfaces(cell, surface_ids);
    surface_list surfaces = {surface_ids, cell->surface_count, .hides_untextured = true};
    memcpy(draws,
           BUFFER_ITEMS(builder->state->lists[SIDE_LIST_ROOM_DRAWS], acp_draw) + room->shape.first_draw,
           size);
    local.shape.draw_count =
        bind_materials(builder->state, surfaces, draws, room->shape.draw_count, &local.problem);
    builder->draws->size += local.shape.draw_count * sizeof(acp_draw);
    return local;
}

/* NULL for a cell without its room. */
static const local_shape *find_shape(cell_builder *builder, const dat_cell *cell, uint32_t *index) {
    XXH128_hash_t key = XXH3_128bits(cell->shape_key, cell->shape_key_size);
    uint64_t place;
    if (!hash_map_find(&builder->shape_places, key, &place)) {
        const baked_room *room = find_room(builder->state, cell);
        if (!room) return NULL;
        local_shape local = dress_room(builder, room, cell);
        local.key = key;
        place = BUFFER_COUNT(*builder->shapes, local_shape);
        buffer_append(builder->shapes, &local, sizeof local);
        if (builder->shapes->failed) return NULL;
        hash_map_add(&builder->shape_places, key, place);
    }
    *index = (uint32_t)place;
    return BUFFER_ITEMS(*builder->shapes, local_shape) + place;
}

static void write_tail(cell_builder *builder, const dat_cell *source, pack_cell *cell) {
    cell->tail_offset = (uint32_t)builder->tails->size;
    cell->placed_count = source->placed_count;
    cell->portal_count = (uint16_t)source->portal_count;
    buffer_append(builder->tails, source->placed, source->placed_count * sizeof(acp_placed));
    buffer_append(builder->tails, source->portals, source->portal_count * sizeof(acp_cell_portal));
    visible_range visible =
        visible_encode(&builder->self->visible, source->visible, source->visible_count, builder->tails);
    cell->visible_first = visible.first;
    cell->visible_last = visible.last;
    cell->visible_count = visible.count;
}

static void add_cell(cell_builder *builder, const dat_entry *entry) {
    acp_problem problem = {
        .id = entry->id, .cause = ACP_CAUSE_PAST_LIMIT, .dat = ACP_DAT_CELL, .left_out = 1};
    if (builder->tails->size + builder->draws->size > MAX_LANDBLOCK_CELL_BYTES) {
        worker_report(builder->self, problem);
        return;
    }
    cursor in = worker_open(builder->self, ACP_DAT_CELL, entry);
    dat_cell source = read_cell(&in);
    if (worker_refuses(builder->self, &in, ACP_DAT_CELL, entry->id)) return;

    pack_cell cell = {number_of(entry->id), .flags = source.flags, source.restriction_id,
                      .frame = source.frame};
    const local_shape *local = find_shape(builder, &source, &cell.shape_index);
    problem.cause = local ? local->problem.cause : ACP_CAUSE_MISSING_ROOM;
    problem.detail = local ? local->problem.detail : source.environment_id;
    problem.left_out = !local;
    worker_report(builder->self, problem);
    if (!local) return;

    write_tail(builder, &source, &cell);
    buffer_append(builder->cells, &cell, sizeof cell);
    acp_transform transform = transform_from_frame(&source.frame);
    bounds_add_box(&builder->bounds, &local->shape.bounds, &transform);
    for (uint32_t i = 0; i < source.placed_count; i++)
        bound_placed(builder->state, &source.placed[i], &builder->bounds);
}

uint32_t extract_cells(const bake *state, worker *self, dat_entries entries, acp_bounds *bounds,
                       slice parts[CELLS_PART_COUNT]) {
    cell_builder builder = {state,
                            self,
                            worker_scratch(self, SCRATCH_CELLS),
                            worker_scratch(self, SCRATCH_CELL_SHAPES),
                            worker_scratch(self, SCRATCH_DRAWS),
                            worker_scratch(self, SCRATCH_CELL_TAILS),
                            .bounds = *bounds};
    for (uint32_t i = 0; i < entries.count; i++) add_cell(&builder, &entries.first[i]);
    if (builder.shape_places.failed) worker_fail_for_memory(self);
    hash_map_free(&builder.shape_places);

    uint32_t count = BUFFER_COUNT(*builder.cells, pack_cell);
    for (uint32_t i = 0; i < count; i++)
        BUFFER_ITEMS(*builder.cells, pack_cell)[i].tail_offset += (uint32_t)builder.cells->size;
    buffer_append(builder.cells, builder.tails->bytes, builder.tails->size);
    parts[CELLS_RECORDS] = count ? hashed(slice_of_buffer(builder.cells)) : (slice){0};
    parts[CELLS_SHAPES] = slice_of_buffer(builder.shapes);
    buffer *places = worker_scratch(self, SCRATCH_KEYS);
    size_t places_size = BUFFER_COUNT(*builder.shapes, local_shape) * sizeof(uint32_t);
    if (places_size && buffer_extend(places, places_size)) memset(places->bytes, 0, places_size);
    parts[CELLS_SHAPE_PLACES] = slice_of_buffer(places);
    parts[CELLS_DRAWS] = slice_of_buffer(builder.draws);
    *bounds = builder.bounds;
    return count;
}

static uint32_t store_cell_shape(bake *state, pack_shape *shape, acp_draw *draws) {
    pack_builder *pack = &state->pack;
    uint64_t known_size = pack->sections[SECTION_SHAPES].size;
    store_draws(pack, SLICE_OF_ITEMS(draws + shape->first_draw, shape->draw_count), shape);
    pack_blob stored = builder_store(pack, SECTION_SHAPES, SLICE_OF(*shape));
    /* The loader checks these bytes once for each shape, however many shapes share them. */
    if (stored.offset == known_size)
        state->shape_bytes += shape->index_count * sizeof(uint16_t) + shape->collision.size;
    return stored.offset / sizeof *shape;
}

pack_blob commit_cells(bake *state, const slice parts[CELLS_PART_COUNT], uint32_t cell_count) {
    if (cell_count == 0) return (pack_blob){0};
    local_shape *shapes = parts[CELLS_SHAPES].bytes;
    uint32_t *places = parts[CELLS_SHAPE_PLACES].bytes;
    for (size_t i = 0; i < parts[CELLS_SHAPES].size / sizeof *shapes; i++) {
        uint64_t place;
        if (!hash_map_find(&state->cell_shapes, shapes[i].key, &place)) {
            place = store_cell_shape(state, &shapes[i].shape, parts[CELLS_DRAWS].bytes);
            hash_map_add(&state->cell_shapes, shapes[i].key, place);
        }
        places[i] = (uint32_t)place;
    }
    slice records = parts[CELLS_RECORDS];
    pack_cell *cells = records.bytes;
    for (uint32_t i = 0; i < cell_count; i++) cells[i].shape_index = places[cells[i].shape_index];
    /* The worker hashed them as they were, so the places that they now hold must count too. */
    XXH128_hash_t both[] = {records.hash, hashed(parts[CELLS_SHAPE_PLACES]).hash};
    records.hash = hashed(SLICE_OF(both)).hash;
    return builder_store(&state->pack, SECTION_WORLD, records);
}
