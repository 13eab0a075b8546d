#include "baker/extract/shapes.h"

enum {
    /* One short of what 16 bits can name, since 0xFFFF restarts a strip in some graphics APIs. */
    PAGE_VERTICES = UINT16_MAX,
    NAMEABLE_UVS = INT8_MAX + 1,
    LAST_REPEATING_STIPPLING = 127,
};

typedef struct side {
    const dat_polygon *polygon;
    const int8_t *uvs;
    int16_t slot;
    bool back;
} side;

typedef struct batch {
    uint32_t side_count, end; /* among the sorted sides */
    uint32_t corner_count;
    bool repeats;
} batch;

typedef struct triangulator {
    const dat_vertex *source;
    triangle_buffers out;
    /* A stored vertex has a variant for each of its UVs and one for no UV, each facing both ways. */
    uint32_t *first_variants;
    uint32_t *variant_ends; /* the variant's place among our vertices plus one, or 0 */
    uint32_t vertex_count;
    uint32_t page_start; /* indices count from this vertex */
    acp_draw draw;       /* the one being filled */
} triangulator;

static uint32_t list_sides(const dat_polygon *polygon, side sides[2]) {
    if (polygon->corner_count < 3 || polygon->lacks_vertex) return 0;
    sides[0] = (side){polygon, polygon->front_uvs, polygon->front_slot, false};
    if (polygon->sides == 1) sides[1] = (side){polygon, polygon->front_uvs, polygon->front_slot, true};
    if (polygon->sides == 2) sides[1] = (side){polygon, polygon->back_uvs, polygon->back_slot, true};
    return polygon->sides == 1 || polygon->sides == 2 ? 2 : 1;
}

static bool slot_exists(int16_t slot, uint32_t slot_count) {
    return slot >= 0 && (uint32_t)slot < slot_count;
}

static void count_sides(dat_polygons polygons, batch *batches, uint32_t slot_count, acp_problem *problem) {
    for (uint32_t i = 0; i < polygons.count; i++) {
        const dat_polygon *polygon = &polygons.items[i];
        if (slot_exists(polygon->front_slot, slot_count))
            batches[polygon->front_slot].repeats |=
                polygon->stippling && polygon->stippling <= LAST_REPEATING_STIPPLING;
        if (polygon->corner_count >= 3 && polygon->lacks_vertex)
            note_problem(problem, ACP_CAUSE_MISSING_VERTEX, polygon->key);
        side sides[2];
        for (uint32_t j = 0, count = list_sides(polygon, sides); j < count; j++) {
            if (slot_exists(sides[j].slot, slot_count)) {
                batches[sides[j].slot].side_count++;
                batches[sides[j].slot].corner_count += polygon->corner_count;
            } else {
                note_problem(problem, ACP_CAUSE_MISSING_MATERIAL, (uint32_t)sides[j].slot);
            }
        }
    }
}

/* A counting sort, which keeps polygon order within a slot. */
static void sort_sides(dat_polygons polygons, batch *batches, uint32_t slot_count, side *sorted) {
    for (uint32_t slot = 1; slot < slot_count; slot++)
        batches[slot].end = batches[slot - 1].end + batches[slot - 1].side_count;
    for (uint32_t i = 0; i < polygons.count; i++) {
        side sides[2];
        for (uint32_t j = 0, count = list_sides(&polygons.items[i], sides); j < count; j++)
            if (slot_exists(sides[j].slot, slot_count)) sorted[batches[sides[j].slot].end++] = sides[j];
    }
}

static uint32_t nameable_uvs(const dat_vertex *vertex) {
    return vertex->uv_count < NAMEABLE_UVS ? vertex->uv_count : NAMEABLE_UVS;
}

static bool prepare_variants(triangulator *state, worker *self, dat_vertices vertices) {
    state->first_variants = worker_allocate(self, vertices.count, sizeof(uint32_t));
    if (!state->first_variants) return false;
    uint32_t total = 0;
    for (uint32_t i = 0; i < vertices.count; i++) {
        state->first_variants[i] = total;
        total += 2 * (nameable_uvs(&vertices.items[i]) + 1);
    }
    state->variant_ends = worker_allocate(self, total, sizeof(uint32_t));
    return state->variant_ends != NULL;
}

/* Adds the corner's vertex unless this page has it. There is room in the buffer. */
static uint16_t corner_index(triangulator *state, const side *face, uint32_t corner) {
    uint16_t place = face->polygon->corners[corner];
    const dat_vertex *source = &state->source[place];
    uint32_t uv = face->uvs ? (uint8_t)face->uvs[corner] : 0, uv_count = nameable_uvs(source);
    if (uv > uv_count) uv = uv_count;
    uint32_t *end = &state->variant_ends[state->first_variants[place] + 2 * uv + face->back];
    if (*end <= state->page_start) {
        acp_vertex *vertex = BUFFER_ITEMS(*state->out.vertices, acp_vertex) + state->vertex_count;
        acp_vector normal = source->normal;
        *vertex = (acp_vertex){source->position,
                               face->back ? (acp_vector){-normal.x, -normal.y, -normal.z} : normal, 0, 0};
        if (uv < uv_count) {
            memcpy(&vertex->u, source->uvs + 2 * sizeof(float) * uv, sizeof(float));
            memcpy(&vertex->v, source->uvs + 2 * sizeof(float) * uv + sizeof(float), sizeof(float));
        }
        *end = ++state->vertex_count;
    }
    return (uint16_t)(*end - 1 - state->page_start);
}

static void end_draw(triangulator *state) {
    acp_draw_command *command = &state->draw.command;
    command->index_count = BUFFER_COUNT(*state->out.indices, uint16_t) - command->first_index;
    command->vertex_offset = (int32_t)state->page_start;
    if (command->index_count) buffer_append(state->out.draws, &state->draw, sizeof state->draw);
    buffer_align(state->out.indices, sizeof(uint32_t));
    command->first_index = BUFFER_COUNT(*state->out.indices, uint16_t);
}

/* Starts a new page unless this one is sure to hold that many more corners. */
static void make_room(triangulator *state, uint32_t corner_count) {
    if (state->vertex_count - state->page_start + corner_count <= PAGE_VERTICES) return;
    end_draw(state);
    state->page_start = state->vertex_count;
}

static void add_side(triangulator *state, const side *face) {
    uint32_t corner_count = face->polygon->corner_count;
    make_room(state, corner_count);
    uint16_t *indices = buffer_extend(state->out.indices, 3 * sizeof *indices * (corner_count - 2));
    if (!indices || !buffer_reserve(state->out.vertices, corner_count * sizeof(acp_vertex))) return;

    uint16_t hub = corner_index(state, face, 0), previous = corner_index(state, face, 1);
    for (uint32_t corner = 2; corner < corner_count; corner++) {
        uint16_t next = corner_index(state, face, corner);
        *indices++ = face->back ? next : hub;
        *indices++ = previous;
        *indices++ = face->back ? hub : next;
        previous = next;
    }
    state->out.vertices->size = state->vertex_count * sizeof(acp_vertex);
}

/* One past the highest slot in use, so that the work follows the polygons and not the surface list. */
static uint32_t slots_in_use(dat_polygons polygons, uint32_t slot_count) {
    int32_t highest = -1;
    for (uint32_t i = 0; i < polygons.count; i++) {
        const dat_polygon *polygon = &polygons.items[i];
        if (polygon->front_slot > highest) highest = polygon->front_slot;
        if (polygon->sides == 2 && polygon->back_slot > highest) highest = polygon->back_slot;
    }
    return (uint32_t)(highest + 1) < slot_count ? (uint32_t)(highest + 1) : slot_count;
}

void triangulate(worker *self, const dat_model *model, uint32_t slot_count, triangle_buffers out,
                 acp_problem *problem) {
    triangulator state = {.source = model->vertices.items, .out = out, .draw.command.instance_count = 1};
    slot_count = slots_in_use(model->drawn, slot_count);
    batch *batches = worker_allocate(self, slot_count, sizeof *batches);
    side *sides = worker_allocate(self, 2 * (size_t)model->drawn.count, sizeof *sides);
    if (!batches || !sides || !prepare_variants(&state, self, model->vertices)) return;
    count_sides(model->drawn, batches, slot_count, problem);
    sort_sides(model->drawn, batches, slot_count, sides);

    for (uint32_t slot = 0; slot < slot_count; slot++) {
        make_room(&state, batches[slot].corner_count);
        state.draw.slot = slot;
        state.draw.mask = batches[slot].repeats ? ACP_MASK_REPEAT : 0;
        for (uint32_t i = batches[slot].end - batches[slot].side_count; i < batches[slot].end; i++)
            add_side(&state, &sides[i]);
        end_draw(&state);
    }
}
