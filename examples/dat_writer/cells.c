/* LandBlock, LandBlockInfo and EnvCell. */
#include "examples/dat_writer/pieces.h"

static void emit_placed(buffer *out, const acp_placed *placed) {
    emit_u32(out, placed->model_id);
    emit_frame(out, placed->frame);
}

static void emit_placed_list(buffer *out, const acp_placed *placed, uint32_t count) {
    emit_u32(out, count);
    for (uint32_t i = 0; i < count; i++) emit_placed(out, &placed[i]);
}

void dat_add_land_block(dat_writer *writer, uint32_t id, const land_block_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out, def->has_info);
    EMIT(&out, def->terrain.words);
    EMIT(&out, def->terrain.heights);
    buffer_align(&out, 4);
    store_record(writer, ACP_DAT_CELL, id, out);
}

static void emit_building(buffer *out, const building_def *building) {
    emit_placed(out, &building->placed);
    emit_u32(out, building->leaf_count);
    emit_u32(out, building->portals.count);
    for (uint32_t i = 0; i < building->portals.count; i++) {
        const building_portal_def *portal = &building->portals.items[i];
        emit_u16(out, portal->flags);
        emit_u16(out, portal->other_cell);
        emit_u16(out, portal->other_portal);
        emit_u16(out, portal->cells.count);
        EMIT_ITEMS(out, portal->cells);
        buffer_align(out, 4);
    }
}

void dat_add_land_block_info(dat_writer *writer, uint32_t id, const land_block_info_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out, def->cell_count);
    emit_placed_list(&out, def->placed.items, def->placed.count);
    emit_u16(&out, def->buildings.count);
    emit_u16(&out, def->restrictions.count != 0);
    for (uint32_t i = 0; i < def->buildings.count; i++) emit_building(&out, &def->buildings.items[i]);
    if (def->restrictions.count) {
        emit_table_count(&out, def->restrictions.count);
        EMIT_ITEMS(&out, def->restrictions);
    }
    store_record(writer, ACP_DAT_CELL, id, out);
}

void dat_add_env_cell(dat_writer *writer, uint32_t id, const env_cell_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out,
             (def->seen_outside ? 1u : 0) | (def->placed.count ? 2u : 0) | (def->restriction_id ? 8u : 0));
    emit_u32(&out, id);
    emit_u8(&out, def->surface_ids.count);
    emit_u8(&out, def->portals.count);
    emit_u16(&out, def->visible_cells.count);
    for (uint32_t i = 0; i < def->surface_ids.count; i++) emit_u16(&out, def->surface_ids.items[i]);
    emit_u16(&out, def->environment_id);
    emit_u16(&out, def->room_key);
    emit_frame(&out, def->frame);
    EMIT_ITEMS(&out, def->portals);
    EMIT_ITEMS(&out, def->visible_cells);
    if (def->placed.count) emit_placed_list(&out, def->placed.items, def->placed.count);
    if (def->restriction_id) emit_u32(&out, def->restriction_id);
    store_record(writer, ACP_DAT_CELL, id, out);
}
