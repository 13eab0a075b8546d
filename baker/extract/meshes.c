/* GfxObjs, and the levels of detail that they name. */
#include "baker/extract/bounds.h"
#include "baker/extract/shapes.h"
#include "format/transform.h"

void extract_lods(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_degrade_info info = read_degrade_info(&in);
    if (!worker_refuses(self, &in, item.role, id))
        SEND(self, SLICE_OF(id), hashed(SLICE_OF_ITEMS(info.lods, info.lod_count)));
}

void commit_lods(void *context, const slice *parts) {
    bake *state = context;
    lod_list list = {*(uint32_t *)parts[0].bytes, builder_store(&state->pack, SECTION_LODS, parts[1])};
    table_add(&state->tables[SIDE_LODS], &list);
}

static acp_sphere sphere_around(acp_bounds bounds) {
    acp_vector min = bounds.min, max = bounds.max;
    acp_vector diagonal = {max.x - min.x, max.y - min.y, max.z - min.z};
    acp_vector center = {canonical((min.x + max.x) / 2), canonical((min.y + max.y) / 2),
                         canonical((min.z + max.z) / 2)};
    return (acp_sphere){center, canonical(sqrtf(vector_dot(diagonal, diagonal)) / 2)};
}

/* These two sections are held, and growing them would hold up the commits and copy them several times. */
acp_result expect_shapes(bake *state, acp_error *error) {
    (void)error;
    enum { MOST_OF_ONE = 32 << 10, MOST_OF_ALL = 128 << 20 }; /* sizes are not yet to be trusted */
    dat_entries meshes = dat_of_type(&state->scheduler.dats[ACP_DAT_PORTAL], TYPE_MESH);
    size_t size = 0;
    for (uint32_t i = 0; i < meshes.count && size < MOST_OF_ALL; i++)
        size += meshes.first[i].size < MOST_OF_ONE ? meshes.first[i].size : MOST_OF_ONE;
    buffer_reserve(&state->pack.sections[SECTION_COLLISION].held, size / 2);
    buffer_reserve(&state->pack.sections[SECTION_INDICES].held, size / 8);
    return ACP_OK;
}

void extract_mesh(void *context, worker *self, work_item item) {
    const bake *state = context;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_gfxobj source = read_gfxobj(&in);
    pack_mesh mesh = {.id = item.entries.first->id, .sort_center = source.sort_center};
    if (worker_refuses(self, &in, item.role, mesh.id)) return;

    acp_problem problem = {.id = mesh.id};
    slice parts[SHAPE_PART_COUNT] = {SLICE_OF(mesh)};
    mesh.shape.bounds = build_shape(self, &source.model, source.surface_count, parts, &problem);
    mesh.sphere = source.drawing_sphere ? *source.drawing_sphere : sphere_around(mesh.shape.bounds);
    slice *draws = &parts[SHAPE_DRAWS];
    surface_list surfaces = {source.surface_ids, source.surface_count, .hides_untextured = false};
    draws->size = sizeof(acp_draw) * bind_materials(state, surfaces, draws->bytes,
                                                    (uint32_t)(draws->size / sizeof(acp_draw)), &problem);

    const lod_list *levels = table_find(&state->tables[SIDE_LODS], source.degrade_id);
    if (levels)
        mesh.lods = levels->lods;
    else if (source.degrade_id)
        note_problem(&problem, ACP_CAUSE_MISSING_LODS, source.degrade_id);
    SEND_ARRAY(self, parts);
    worker_report(self, problem);
}

void commit_mesh(void *context, const slice *parts) {
    pack_builder *pack = &((bake *)context)->pack;
    pack_mesh *mesh = parts[SHAPE_RECORD].bytes;
    store_shape(pack, parts, &mesh->shape);
    store_draws(pack, parts[SHAPE_DRAWS], &mesh->shape);
    table_add(&pack->tables[ACP_KIND_MESH], mesh);
}
