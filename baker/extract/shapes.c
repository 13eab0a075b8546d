#include "baker/extract/shapes.h"

#include "baker/extract/bounds.h"
#include "format/material_state.h"

acp_bounds build_shape(worker *self, const dat_model *model, uint32_t slot_count,
                       slice parts[SHAPE_PART_COUNT], acp_problem *problem) {
    triangle_buffers triangles = {worker_scratch(self, SCRATCH_VERTICES),
                                  worker_scratch(self, SCRATCH_INDICES), worker_scratch(self, SCRATCH_DRAWS)};
    buffer *collision = worker_scratch(self, SCRATCH_COLLISION);
    triangulate(self, model, slot_count, triangles, problem);
    write_collision(self, model, collision, problem);
    parts[SHAPE_VERTICES] = hashed(slice_of_buffer(triangles.vertices));
    parts[SHAPE_INDICES] = hashed(slice_of_buffer(triangles.indices));
    parts[SHAPE_DRAWS] = slice_of_buffer(triangles.draws);
    parts[SHAPE_COLLISION] = hashed(slice_of_buffer(collision));

    acp_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < model->vertices.count; i++)
        bounds_add(&bounds, model->vertices.items[i].position, model->vertices.items[i].position);
    return bounds_close(bounds);
}

static void store_items(pack_builder *pack, section_id section, slice items, uint32_t item_size,
                        uint32_t *first, uint32_t *count) {
    pack_blob blob = builder_store(pack, section, items);
    *first = blob.offset / item_size;
    *count = blob.size / item_size;
}

void store_shape(pack_builder *pack, const slice parts[SHAPE_PART_COUNT], pack_shape *shape) {
    store_items(pack, SECTION_VERTICES, parts[SHAPE_VERTICES], sizeof(acp_vertex), &shape->first_vertex,
                &shape->vertex_count);
    store_items(pack, SECTION_INDICES, parts[SHAPE_INDICES], sizeof(uint16_t), &shape->first_index,
                &shape->index_count);
    shape->collision = builder_store(pack, SECTION_COLLISION, parts[SHAPE_COLLISION]);
    acp_draw *draws = parts[SHAPE_DRAWS].bytes;
    for (size_t i = 0; i < parts[SHAPE_DRAWS].size / sizeof *draws; i++) {
        draws[i].command.first_index += shape->first_index;
        draws[i].command.vertex_offset += (int32_t)shape->first_vertex;
    }
}

void store_draws(pack_builder *pack, slice draws, pack_shape *shape) {
    store_items(pack, SECTION_DRAWS, draws, sizeof(acp_draw), &shape->first_draw, &shape->draw_count);
}

uint32_t bind_materials(const bake *state, surface_list surfaces, acp_draw *draws, uint32_t count,
                        acp_problem *problem) {
    const table *materials = &state->pack.tables[ACP_KIND_MATERIAL];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        acp_draw draw = draws[i];
        draw.material_index =
            draw.slot < surfaces.count ? table_place(materials, surfaces.ids[draw.slot]) : ACP_NO_INDEX;
        if (draw.material_index == ACP_NO_INDEX) {
            note_problem(problem, ACP_CAUSE_MISSING_MATERIAL, draw.slot);
            continue;
        }
        const acp_material *material = &BUFFER_ITEMS(materials->records, acp_material)[draw.material_index];
        draw.mask |= material_mask(material->type);
        if (material->texture_id || !surfaces.hides_untextured) draws[kept++] = draw;
    }
    return kept;
}
