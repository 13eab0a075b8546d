#include "baker/extract/cells.h"

#include "baker/dat/land.h"
#include "baker/dat/limits.h"
#include "baker/extract/bounds.h"
#include "baker/extract/shapes.h"
#include "format/transform.h"

/* A room under one surface list. Cells name these by their place in the landblock's own list until
 * the commit, which alone can say where each lies in the pack. */
typedef struct local_shape {
    XXH128_hash_t key; /* of its room and surface list */
    const baked_room *room;
    uint32_t first_surface, surface_count; /* in the landblock's own list */
    acp_problem problem;
} local_shape;

typedef struct cell_builder {
    const bake *state;
    worker *self;
    buffer *cells, *shapes, *surface_ids, *tails;
    hash_map shape_places;
    size_t draw_count; /* of all its shapes */
    acp_bounds bounds;
} cell_builder;

void bound_placed(const bake *state, const acp_placed *placed, uint32_t count, acp_bounds *bounds) {
    for (const acp_placed *end = placed + count; placed < end; placed++) {
        const pack_mesh *mesh = table_find(&state->pack.tables[ACP_KIND_MESH], placed->model_id);
        const pack_setup *setup =
            mesh ? NULL : table_find(&state->pack.tables[ACP_KIND_SETUP], placed->model_id);
        if (!mesh && !setup) continue;
        acp_transform transform = transform_from_frame(&placed->frame);
        bounds_add_box(bounds, mesh ? &mesh->shape.bounds : &setup->bounds, &transform);
    }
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

static surface_list surfaces_of(const local_shape *local, const uint32_t *surface_ids) {
    return (surface_list){surface_ids + local->first_surface, local->surface_count, .hides_untextured = true};
}

/* Gives the room's draws with their materials, which replace what `draws` held. */
static slice dress_room(const bake *state, const baked_room *room, surface_list surfaces, buffer *draws,
                        acp_problem *problem) {
    draws->size = 0;
    if (room->shape.draw_count == 0) return (slice){0};
    BUFFER_APPEND(draws, BUFFER_ITEMS(state->lists[SIDE_LIST_ROOM_DRAWS], acp_draw) + room->shape.first_draw,
                  room->shape.draw_count);
    acp_draw *items = BUFFER_ITEMS(*draws, acp_draw);
    return SLICE_OF_ITEMS(items,
                          bind_materials(state, surfaces, items, BUFFER_COUNT(*draws, acp_draw), problem));
}

static bool fills_every_slot(const bake *state, const baked_room *room, surface_list surfaces) {
    bool fills = room->slot_count <= surfaces.count;
    for (uint32_t i = 0; fills && i < room->slot_count; i++)
        fills = table_place(&state->pack.tables[ACP_KIND_MATERIAL], surfaces.ids[i]) != ACP_NO_INDEX;
    return fills;
}

/* Most shapes recur in many landblocks, so the commit dresses those that are new. Here it is done only to
 * name a problem. */
static bool add_shape(cell_builder *builder, const dat_cell *cell, XXH128_hash_t key) {
    const baked_room *room = find_room(builder->state, cell);
    if (!room) return false;
    local_shape local = {key, room, BUFFER_COUNT(*builder->surface_ids, uint32_t), cell->surface_count,
                         room->problem};
    uint32_t *surface_ids = buffer_extend(builder->surface_ids, cell->surface_count * sizeof(uint32_t));
    if (!surface_ids) return false;
    list_cell_surfaces(cell, surface_ids);
    surface_list surfaces = surfaces_of(&local, BUFFER_ITEMS(*builder->surface_ids, uint32_t));
    if (!fills_every_slot(builder->state, room, surfaces))
        dress_room(builder->state, room, surfaces, worker_scratch(builder->self, SCRATCH_DRAWS),
                   &local.problem);
    builder->draw_count += room->shape.draw_count;
    buffer_append(builder->shapes, &local, sizeof local);
    return !builder->shapes->failed;
}

/* NULL for a cell without its room. */
static const local_shape *find_shape(cell_builder *builder, const dat_cell *cell, uint32_t *index) {
    XXH128_hash_t key = XXH3_128bits(cell->shape_key, cell->shape_key_size);
    uint64_t place;
    if (!hash_map_find(&builder->shape_places, key, &place)) {
        place = BUFFER_COUNT(*builder->shapes, local_shape);
        if (!add_shape(builder, cell, key)) return NULL;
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

static void report_cell(cell_builder *builder, uint32_t id, uint16_t cause, uint32_t detail, bool left_out) {
    worker_report(builder->self, (acp_problem){id, detail, cause, ACP_DAT_CELL, left_out});
}

static void add_cell(cell_builder *builder, const dat_entry *entry) {
    if (builder->tails->size + builder->draw_count * sizeof(acp_draw) > MAX_LANDBLOCK_CELL_BYTES) {
        report_cell(builder, entry->id, ACP_CAUSE_PAST_LIMIT, 0, true);
        return;
    }
    cursor in = worker_open(builder->self, ACP_DAT_CELL, entry);
    dat_cell source = read_cell(&in);
    if (worker_refuses(builder->self, &in, ACP_DAT_CELL, entry->id)) return;

    uint32_t shape_index;
    const local_shape *local = find_shape(builder, &source, &shape_index);
    if (!local) {
        report_cell(builder, entry->id, ACP_CAUSE_MISSING_ROOM, source.environment_id, true);
        return;
    }
    if (local->problem.cause)
        report_cell(builder, entry->id, local->problem.cause, local->problem.detail, false);

    pack_cell *cell = buffer_extend(builder->cells, sizeof *cell);
    if (!cell) return;
    *cell = (pack_cell){number_of(entry->id), .flags = source.flags, source.restriction_id, shape_index,
                        source.frame};
    write_tail(builder, &source, cell);
    acp_transform transform = transform_from_frame(&source.frame);
    bounds_add_box(&builder->bounds, &local->room->shape.bounds, &transform);
}

uint32_t extract_cells(const bake *state, worker *self, dat_entries entries, acp_bounds *bounds,
                       slice parts[CELLS_PART_COUNT]) {
    cell_builder builder = {state,
                            self,
                            worker_scratch(self, SCRATCH_CELLS),
                            worker_scratch(self, SCRATCH_CELL_SHAPES),
                            worker_scratch(self, SCRATCH_ARRAYS),
                            worker_scratch(self, SCRATCH_CELL_TAILS),
                            .bounds = *bounds};
    for (uint32_t i = 0; i < entries.count; i++) add_cell(&builder, &entries.first[i]);
    if (builder.shape_places.failed) worker_fail_for_memory(self);
    hash_map_free(&builder.shape_places);

    uint32_t count = BUFFER_COUNT(*builder.cells, pack_cell);
    for (uint32_t i = 0; i < count && !builder.tails->failed; i++) {
        pack_cell *cell = BUFFER_ITEMS(*builder.cells, pack_cell) + i;
        if (cell->placed_count)
            bound_placed(state, (const void *)(builder.tails->bytes + cell->tail_offset), cell->placed_count,
                         &builder.bounds);
        cell->tail_offset += (uint32_t)builder.cells->size;
    }
    buffer_append(builder.cells, builder.tails->bytes, builder.tails->size);
    parts[CELLS_RECORDS] = count ? hashed(slice_of_buffer(builder.cells)) : (slice){0};
    parts[CELLS_SHAPES] = slice_of_buffer(builder.shapes);
    buffer *places = worker_scratch(self, SCRATCH_KEYS);
    size_t places_size = BUFFER_COUNT(*builder.shapes, local_shape) * sizeof(uint32_t);
    if (places_size && buffer_extend(places, places_size)) memset(places->bytes, 0, places_size);
    parts[CELLS_SHAPE_PLACES] = slice_of_buffer(places);
    parts[CELLS_SURFACE_IDS] = slice_of_buffer(builder.surface_ids);
    *bounds = builder.bounds;
    return count;
}

static uint32_t store_cell_shape(bake *state, local_shape *local, const uint32_t *surface_ids) {
    pack_builder *pack = &state->pack;
    uint64_t known_size = pack->sections[SECTION_SHAPES].size;
    pack_shape shape = local->room->shape;
    store_draws(pack,
                dress_room(state, local->room, surfaces_of(local, surface_ids),
                           &state->lists[SIDE_LIST_CELL_DRAWS], &local->problem),
                &shape);
    pack_blob stored = builder_store(pack, SECTION_SHAPES, SLICE_OF(shape));
    /* The loader checks these bytes once for each shape, however many shapes share them. */
    if (stored.offset == known_size)
        state->shape_bytes += shape.index_count * sizeof(uint16_t) + shape.collision.size;
    return stored.offset / sizeof shape;
}

pack_blob commit_cells(bake *state, const slice parts[CELLS_PART_COUNT], uint32_t cell_count) {
    if (cell_count == 0) return (pack_blob){0};
    local_shape *shapes = parts[CELLS_SHAPES].bytes;
    uint32_t *places = parts[CELLS_SHAPE_PLACES].bytes;
    size_t shape_count = parts[CELLS_SHAPES].size / sizeof *shapes;
    for (size_t i = 0; i < shape_count; i++) hash_map_prefetch(&state->cell_shapes, shapes[i].key);
    for (size_t i = 0; i < shape_count; i++) {
        uint64_t place;
        if (!hash_map_find(&state->cell_shapes, shapes[i].key, &place)) {
            place = store_cell_shape(state, &shapes[i], parts[CELLS_SURFACE_IDS].bytes);
            hash_map_add(&state->cell_shapes, shapes[i].key, place);
        }
        places[i] = (uint32_t)place;
    }
    slice records = parts[CELLS_RECORDS];
    /* The worker hashed them before they were amended, so the places that they will hold must count too. */
    XXH128_hash_t both[] = {records.hash, hashed(parts[CELLS_SHAPE_PLACES]).hash};
    records.hash = hashed(SLICE_OF(both)).hash;
    return builder_store(&state->pack, SECTION_WORLD, records);
}

void amend_cells(const slice parts[CELLS_PART_COUNT], uint32_t cell_count) {
    const uint32_t *places = parts[CELLS_SHAPE_PLACES].bytes;
    pack_cell *cells = parts[CELLS_RECORDS].bytes;
    for (uint32_t i = 0; i < cell_count; i++) cells[i].shape_index = places[cells[i].shape_index];
}
