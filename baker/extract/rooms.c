/* A room's triangles do not depend on its surfaces, so they are built once, for all of its cells. */
#include "baker/dat/land.h"
#include "baker/extract/shapes.h"

typedef struct room_record {
    uint32_t environment_id;
    baked_room room;
} room_record;

static uint32_t count_slots(slice draws) {
    const acp_draw *items = draws.bytes;
    uint32_t count = 0;
    for (size_t i = 0; i < draws.size / sizeof *items; i++)
        if (items[i].slot >= count) count = items[i].slot + 1u;
    return count;
}

void extract_environment(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_environment environment = read_environment(&in);
    if (worker_refuses(self, &in, item.role, id)) return;
    for (uint32_t i = 0; i < environment.room_count; i++) {
        arena before = self->reader.memory.records;
        room_record record = {id, {.key = environment.rooms[i].key}};
        slice parts[SHAPE_PART_COUNT] = {SLICE_OF(record)};
        record.room.shape.bounds =
            build_shape(self, &environment.rooms[i].model, MAX_CELL_SURFACES, parts, &record.room.problem);
        record.room.slot_count = count_slots(parts[SHAPE_DRAWS]);
        SEND_ARRAY(self, parts);
        arena_rewind(&self->reader.memory.records, before);
    }
}

void commit_room(void *context, const slice *parts) {
    bake *state = context;
    room_record *record = parts[SHAPE_RECORD].bytes;
    buffer *rooms = &state->lists[SIDE_LIST_ROOMS], *draws = &state->lists[SIDE_LIST_ROOM_DRAWS];
    table *environments = &state->tables[SIDE_ENVIRONMENTS];
    if (table_place(environments, record->environment_id) == ACP_NO_INDEX)
        table_add(environments, &(record_range){record->environment_id, BUFFER_COUNT(*rooms, baked_room), 0});
    if (environments->records.failed) return;
    BUFFER_ITEMS(environments->records, record_range)
    [BUFFER_COUNT(environments->records, record_range) - 1].count++;

    pack_shape *shape = &record->room.shape;
    store_shape(&state->pack, parts, shape);
    shape->first_draw = BUFFER_COUNT(*draws, acp_draw);
    shape->draw_count = (uint32_t)(parts[SHAPE_DRAWS].size / sizeof(acp_draw));
    buffer_append(draws, parts[SHAPE_DRAWS].bytes, parts[SHAPE_DRAWS].size);
    buffer_append(rooms, &record->room, sizeof record->room);
}
