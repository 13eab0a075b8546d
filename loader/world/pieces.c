#include "loader/world/pieces.h"

#include "loader/world/cells.h"
#include "loader/world/scenery.h"

static acp_result visit_placed(const acp_placed *placed, uint32_t kind, const piece_visitor *visitor) {
    acp_transform local = transform_from_frame(&placed->frame);
    return visitor->model(visitor->context, placed->model_id, &local, kind);
}

static acp_result visit_grown(void *context, const acp_scenery_object *object) {
    const piece_visitor *visitor = context;
    return visitor->model(visitor->context, object->model_id, &object->transform, ACP_INSTANCE_MODEL);
}

static acp_result visit_objects(const acp_placed *placed, uint32_t count, const piece_visitor *visitor) {
    acp_result result = ACP_OK;
    if (visitor->flags & ACP_WITHOUT_OBJECTS) return result;
    for (uint32_t i = 0; i < count && result == ACP_OK; i++)
        result = visit_placed(&placed[i], ACP_INSTANCE_MODEL, visitor);
    return result;
}

static acp_result visit_cell(const acp_cell *cell, const piece_visitor *visitor) {
    acp_result result = visitor->room(visitor->context, cell);
    return result == ACP_OK ? visit_objects(cell->placed, cell->placed_count, visitor) : result;
}

static acp_result visit_cells(const acp_pack *pack, uint32_t landblock_id, const piece_visitor *visitor) {
    const pack_landblock *landblock;
    acp_result result = find_landblock_record(pack, landblock_id, &landblock);
    for (uint32_t i = 0; result == ACP_OK && i < landblock->cell_count; i++) {
        const pack_cell *record = pack_cell_at(pack, landblock, i);
        acp_cell cell;
        result = record ? cell_contents(pack, landblock, record, 0, &cell) : ACP_DAMAGED;
        if (result == ACP_OK) result = visit_cell(&cell, visitor);
    }
    return result;
}

acp_result visit_landblock(const acp_pack *pack, const acp_landblock *landblock,
                           const piece_visitor *visitor) {
    acp_result result = visit_objects(landblock->placed, landblock->placed_count, visitor);
    if (result == ACP_OK && visitor->flags & ACP_WITH_SCENERY && acp_has_kind(pack, ACP_KIND_SCENE))
        result = visit_scenery(pack, landblock, visit_grown, (void *)visitor);
    for (uint32_t i = 0; i < landblock->building_count && result == ACP_OK; i++)
        result = visit_placed(&landblock->buildings[i].placed, ACP_INSTANCE_BUILDING, visitor);
    if (result != ACP_OK || visitor->flags & ACP_WITHOUT_CELLS) return result;
    return visit_cells(pack, landblock->id, visitor);
}

acp_result visit_instance(const acp_pack *pack, const acp_instance *instance, const piece_visitor *visitor) {
    if (instance->kind == ACP_INSTANCE_CELL) {
        acp_cell cell;
        acp_result result = acp_find_cell(pack, instance->id, &cell);
        return result == ACP_OK ? visit_cell(&cell, visitor) : result;
    }
    acp_landblock landblock;
    acp_result result = acp_find_landblock(pack, instance->id, &landblock);
    return result == ACP_OK ? visit_landblock(pack, &landblock, visitor) : result;
}
