/* The pools, and the proof that a draw stays inside them. */
#include "format/bundle.h"
#include "loader/shape.h"

static uint16_t largest_index(const uint16_t *indices, uint32_t count) {
    uint16_t largest = 0;
    for (uint32_t i = 0; i < count; i++) largest = indices[i] > largest ? indices[i] : largest;
    return largest;
}

/* The indices of `within` have been checked. */
static bool draw_fits(const acp_pack *pack, const acp_draw *draw, const pack_shape *within) {
    const acp_draw_command *command = &draw->command;
    uint32_t first_vertex = (uint32_t)command->vertex_offset;
    if (command->instance_count != 1 || command->first_instance != 0 || command->vertex_offset < 0)
        return false;
    if (command->index_count == 0 || command->index_count % 3 || command->first_index % 2) return false;
    if (draw->material_index >= READER_COUNT(&pack->reader, SECTION_MATERIALS, acp_material)) return false;
    if (command->first_index < within->first_index || first_vertex < within->first_vertex) return false;
    if (!range_fits(command->first_index - within->first_index, command->index_count, within->index_count))
        return false;
    const uint16_t *indices = reader_unchecked(&pack->reader, SECTION_INDICES);
    uint32_t used = largest_index(indices + command->first_index, command->index_count) + 1u;
    return range_fits(first_vertex - within->first_vertex, used, within->vertex_count);
}

static bool draws_fit(const acp_pack *pack, const pack_shape *shape) {
    const pack_reader *reader = &pack->reader;
    const acp_draw *draws =
        READER_ITEMS(reader, SECTION_DRAWS, acp_draw, shape->first_draw, shape->draw_count);
    if (!draws || !READER_ITEMS(reader, SECTION_INDICES, uint16_t, shape->first_index, shape->index_count))
        return false;
    for (uint32_t i = 0; i < shape->draw_count; i++)
        if (!draw_fits(pack, &draws[i], shape)) return false;
    return true;
}

bool shape_check_geometry(const acp_pack *pack, const pack_shape *shape, uint64_t owner) {
    bool sound =
        (shape->first_index | shape->index_count) % 2 == 0 && draws_fit(pack, shape) &&
        READER_ITEMS(&pack->reader, SECTION_VERTICES, acp_vertex, shape->first_vertex, shape->vertex_count);
    if (sound) once_mark(pack->sound_geometry, owner);
    return sound;
}

acp_result acp_get_vertices(const acp_pack *pack, const acp_vertex **vertices, uint32_t *count) {
    *vertices = reader_section(&pack->reader, SECTION_VERTICES);
    *count = READER_COUNT(&pack->reader, SECTION_VERTICES, acp_vertex);
    return *vertices ? ACP_OK : ACP_DAMAGED;
}

acp_result acp_get_indices(const acp_pack *pack, const uint16_t **indices, uint32_t *count) {
    *indices = reader_section(&pack->reader, SECTION_INDICES);
    *count = READER_COUNT(&pack->reader, SECTION_INDICES, uint16_t);
    return *indices ? ACP_OK : ACP_DAMAGED;
}

acp_result acp_get_draws(const acp_pack *pack, const acp_draw **draws, uint32_t *count) {
    const pack_reader *reader = &pack->reader;
    pack_shape everything = {
        .draw_count = READER_COUNT(reader, SECTION_DRAWS, acp_draw),
        .vertex_count = READER_COUNT(reader, SECTION_VERTICES, acp_vertex),
        .index_count = READER_COUNT(reader, SECTION_INDICES, uint16_t),
    };
    *draws = reader_unchecked(reader, SECTION_DRAWS);
    *count = everything.draw_count;
    if (once_done(pack->sound_wholes, WHOLE_DRAWS)) return ACP_OK;
    if (!draws_fit(pack, &everything)) return ACP_DAMAGED;
    once_mark(pack->sound_wholes, WHOLE_DRAWS);
    return ACP_OK;
}
