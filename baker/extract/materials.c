/* Palettes and materials. */
#include "baker/dat/surfaces.h"
#include "baker/extract/stages.h"
#include "format/material_state.h"

void extract_palette(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_palette palette = read_palette(&in);
    if (!worker_refuses(self, &in, item.role, id))
        SEND(self, SLICE_OF(id), hashed(SLICE_OF_ITEMS(palette.colors, palette.color_count)));
}

void extract_material(void *context, worker *self, work_item item) {
    const table *textures = &((const bake *)context)->pack.tables[ACP_KIND_TEXTURE];
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_surface surface = read_surface(&in);
    if (worker_refuses(self, &in, item.role, id)) return;
    const pack_texture *texture = table_find(textures, surface.texture_id);
    if (material_is_textured(surface.type) && !texture) {
        worker_report(self, (acp_problem){id, surface.texture_id, ACP_CAUSE_MISSING_TEXTURE, .left_out = 1});
        return;
    }

    acp_material material = {
        .id = id,
        .type = material_type(surface.type, surface.translucency),
        .translucency = surface.translucency,
        .luminosity = surface.luminosity,
        .diffuse = surface.diffuse,
        .color = surface.color,
        .texture_id = surface.texture_id,
        .texture_index = table_place(textures, surface.texture_id),
    };
    material.opacity = material_opacity(material.type, material.translucency);
    material_resolve_state(&material, texture && texture->palette_id);
    SEND(self, SLICE_OF(material));
}

void commit_material(void *context, const slice *parts) {
    table_add(&((bake *)context)->pack.tables[ACP_KIND_MATERIAL], parts[0].bytes);
}
