/* Scenes, and the tables that lead from a terrain word to their objects. */
#include "baker/extract/stages.h"
#include "format/error.h"

void extract_scene(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_scene scene = read_scene(&in);
    if (!worker_refuses(self, &in, item.role, id))
        SEND(self, SLICE_OF(id), hashed(SLICE_OF_ITEMS(scene.objects, scene.object_count)));
}

typedef struct scene_tables {
    const bake *state;
    buffer choices, sources, frequencies, spheres;
    hash_map firsts; /* by id: where a Scene's objects or a model's spheres start */
    acp_problem problem;
} scene_tables;

/* True the first time. Each later time, `*first` becomes what it was then. */
static bool is_new(scene_tables *tables, uint32_t id, uint32_t *first) {
    XXH128_hash_t key = XXH3_128bits(&id, sizeof id);
    uint64_t earlier;
    if (hash_map_find(&tables->firsts, key, &earlier)) {
        *first = (uint32_t)earlier;
        return false;
    }
    hash_map_add(&tables->firsts, key, *first);
    return true;
}

/* Of the root of its physics tree, or NULL. */
static const acp_sphere *physics_sphere_of(const pack_builder *pack, const pack_mesh *mesh) {
    pack_blob blob = mesh->shape.collision;
    if (blob.size == 0) return NULL;
    bundle data = {pack->sections[SECTION_COLLISION].held.bytes + blob.offset, blob.size, false};
    const acp_physics_node *nodes;
    uint32_t count;
    BUNDLE_READ(&data, COLLISION_NODES, nodes, count);
    return nodes && count ? &nodes->sphere : NULL;
}

/* False if the pack lacks the model. */
static bool find_footprint(const bake *state, uint32_t id, const acp_sphere **spheres, uint32_t *count) {
    const pack_mesh *mesh = table_find(&state->pack.tables[ACP_KIND_MESH], id);
    const record_range *range = table_find(&state->tables[SIDE_FOOTPRINTS], id);
    *spheres = mesh ? physics_sphere_of(&state->pack, mesh) : NULL;
    *count = range ? range->count : *spheres != NULL;
    if (range && range->count)
        *spheres = BUFFER_ITEMS(state->lists[SIDE_LIST_FOOTPRINTS], acp_sphere) + range->first;
    return mesh || range;
}

static void add_source(scene_tables *tables, const acp_scene_object *object) {
    acp_scenery_source source = {*object, .first_sphere = BUFFER_COUNT(tables->spheres, acp_sphere)};
    const acp_sphere *spheres;
    source.has_model = find_footprint(tables->state, object->model_id, &spheres, &source.sphere_count);
    if (source.sphere_count > ACP_MAX_FOOTPRINT_SPHERES) {
        note_problem(&tables->problem, ACP_CAUSE_PAST_LIMIT, object->model_id);
        source.has_model = source.sphere_count = 0;
    }
    if (source.sphere_count && is_new(tables, object->model_id, &source.first_sphere))
        BUFFER_APPEND(&tables->spheres, spheres, source.sphere_count);
    buffer_append(&tables->sources, &source, sizeof source);
    buffer_append(&tables->frequencies, object->server ? &(float){0} : &object->frequency, sizeof(float));
}

static void add_choice(scene_tables *tables, uint32_t id) {
    uint32_t size = 0;
    const acp_scene_object *objects = builder_find_entry(&tables->state->pack, ACP_KIND_SCENE, id, &size);
    if (id && !objects) note_problem(&tables->problem, ACP_CAUSE_MISSING_SCENE, id);
    acp_scene_choice choice = {id, BUFFER_COUNT(tables->sources, acp_scenery_source), size / sizeof *objects};
    if (objects && is_new(tables, id, &choice.first_object))
        for (uint32_t i = 0; i < choice.object_count; i++) add_source(tables, &objects[i]);
    buffer_append(&tables->choices, &choice, sizeof choice);
}

acp_result store_scene_tables(bake *state, acp_error *error) {
    dat_region *region = &state->region;
    scene_tables tables = {state, .problem = {.id = DAT_REGION_ID}};
    for (uint32_t i = 0; i < region->scene_id_count; i++) add_choice(&tables, region->scene_ids[i]);
    for (uint32_t i = 0; i < region->slot_count; i++) {
        if (region->slots[i] < region->scene_type_count || region->slots[i] == ACP_NO_INDEX) continue;
        note_problem(&tables.problem, ACP_CAUSE_MISSING_SCENE_TYPE, region->slots[i]);
        region->slots[i] = ACP_NO_INDEX;
    }
    if (tables.problem.cause) scheduler_add_problem(&state->scheduler, tables.problem);

    bundle_part parts[SCENERY_ARRAY_COUNT] = {
        [SCENERY_TERRAIN_TYPES] = BUNDLE_PART(region->terrain_slots, region->terrain_color_count),
        [SCENERY_SLOTS] = BUNDLE_PART(region->slots, region->slot_count),
        [SCENERY_SCENE_TYPES] = BUNDLE_PART(region->scene_types, region->scene_type_count),
        [SCENERY_CHOICES] = BUNDLE_BUFFER(tables.choices, acp_scene_choice),
        [SCENERY_SOURCES] = BUNDLE_BUFFER(tables.sources, acp_scenery_source),
        [SCENERY_FREQUENCIES] = BUNDLE_BUFFER(tables.frequencies, float),
        [SCENERY_SPHERES] = BUNDLE_BUFFER(tables.spheres, acp_sphere),
    };
    builder_store_bundle(&state->pack, SECTION_SCENE_TABLES, parts, SCENERY_ARRAY_COUNT);
    bool failed = tables.firsts.failed;
    hash_map_free(&tables.firsts);
    buffer *all[] = {&tables.choices, &tables.sources, &tables.frequencies, &tables.spheres};
    for (size_t i = 0; i < sizeof all / sizeof(buffer *); i++) {
        failed |= all[i]->failed;
        buffer_free(all[i]);
    }
    return failed ? FAIL_OUT_OF_MEMORY(error) : ACP_OK;
}
