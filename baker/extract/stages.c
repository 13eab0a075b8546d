/* The table of stages, and one bake from open DATs to a sink. */
#include "baker/extract/stages.h"

#include "format/error.h"

typedef struct stage {
    const char *phase;      /* for progress */
    uint32_t weight;        /* its work on retail-sized files, against the other stages' */
    uint32_t type;          /* of the portal records that it extracts; 0 if `before` lists them */
    stage_extract *extract; /* NULL if there is only `before` */
    stage_commit *commit;
    acp_kind kind;      /* for commit_entry */
    section_id streams; /* the section that goes straight to the sink from now on; 0 for no change */
    stage_step *before;
    stage_amend *amend;
} stage;

static_assert(SECTION_MATERIALS == 0, "the materials are written last, so 0 is free to mean no section");

static acp_result deliver_piece(void *context, uint32_t job, uint32_t thread, job_output *output,
                                acp_error *error) {
    (void)thread, (void)output;
    pack_builder *pack = context;
    return courier_deliver(&pack->courier, BUFFER_ITEMS(pack->pieces, pack_piece) + job, 1, error);
}

static acp_result release_section(bake *state, section_id section, acp_error *error) {
    pack_builder *pack = &state->pack;
    builder_release(pack, section);
    if (pack->pieces.failed) return FAIL_OUT_OF_MEMORY(error);
    pool_task task = {pack, BUFFER_COUNT(pack->pieces, pack_piece), .run = deliver_piece};
    acp_result result = scheduler_run_task(&state->scheduler, &task, "setups", error);
    if (result == ACP_OK) courier_settle(&pack->courier);
    pack->pieces.size = 0;
    return result;
}

static acp_result release_shapes(bake *state, acp_error *error) {
    acp_result result = release_section(state, SECTION_INDICES, error);
    return result == ACP_OK ? release_section(state, SECTION_COLLISION, error) : result;
}

/* Each stage may read only what those above it have committed. The Region is first, so that a bad one
 * fails at once. */
static const stage stages[] = {
    {.before = read_the_region},
    {"palettes", 20, TYPE_PALETTE, extract_palette, commit_entry, ACP_KIND_PALETTE,
     .streams = SECTION_COLORS},
    {"textures", 5, TYPE_TEXTURE, extract_texture, .commit = commit_choice},
    {"textures", 600, 0, extract_image, commit_image, .streams = SECTION_TEXELS, .before = list_images},
    {"textures", 5, 0, extract_jpeg, commit_jpeg, .before = list_jpegs},
    {.before = join_textures},
    {"materials", 5, TYPE_MATERIAL, extract_material, .commit = commit_material},
    {"meshes", 5, TYPE_LODS, extract_lods, .commit = commit_lods},
    {"meshes", 90, TYPE_MESH, extract_mesh, commit_mesh, .streams = SECTION_VERTICES,
     .before = expect_shapes},
    {"rooms", 15, TYPE_ENVIRONMENT, extract_environment, .commit = commit_room},
    {"setups", 2, TYPE_EMITTER, extract_emitter, commit_entry, .kind = ACP_KIND_EMITTER},
    {"setups", 3, TYPE_SCRIPT, extract_script, commit_script, .kind = ACP_KIND_SCRIPT},
    {"setups", 1, TYPE_SCRIPT_TABLE, extract_script_table, commit_entry, .kind = ACP_KIND_SCRIPT_TABLE},
    {"setups", 5, TYPE_SETUP, extract_setup, commit_setup, .streams = SECTION_SETUP_DATA},
    {"setups", 1, TYPE_SCENE, extract_scene, commit_entry, .kind = ACP_KIND_SCENE},
    {.before = store_region},
    {.before = release_shapes},
    {"motion", 45, TYPE_ANIMATION, extract_animation, commit_animation, ACP_KIND_ANIMATION,
     .streams = SECTION_ANIMATION_DATA},
    {"motion", 7, TYPE_MOTION_TABLE, extract_motion_table, commit_entry, ACP_KIND_MOTION_TABLE,
     .streams = SECTION_MOTION_TABLE_DATA},
    {"clothing", 2, TYPE_PALETTE_SET, extract_palette_set, commit_entry, .kind = ACP_KIND_PALETTE_SET},
    {"clothing", 5, TYPE_CLOTHING, extract_clothing, commit_entry, ACP_KIND_CLOTHING,
     .streams = SECTION_CLOTHING_DATA},
    {"landblocks", 250, 0, extract_landblock, commit_landblock, .streams = SECTION_WORLD,
     .before = list_landblocks, .amend = amend_landblock},
};

enum { STAGE_COUNT = sizeof stages / sizeof *stages };

void commit_entry(void *context, const slice *parts) {
    bake *state = context;
    builder_add_entry(&state->pack, state->kind, *(const uint32_t *)parts[0].bytes, parts[1]);
}

static acp_result check_bake(const bake *state, acp_error *error) {
    if (state->shape_bytes > PACK_MAX_SHARED_BYTES)
        return FAIL(
            error, ACP_BAD_DATS,
            "the DATs are past a limit: their rooms, counted once for each surface list, exceed 2 GiB");
    uint64_t held_bytes = 0;
    bool failed = state->cell_shapes.failed;
    for (side_table i = 0; i < SIDE_TABLE_COUNT; i++) {
        failed |= state->tables[i].records.failed || state->tables[i].index.failed;
        held_bytes += state->tables[i].records.size;
    }
    for (side_list i = 0; i < SIDE_LIST_COUNT; i++) {
        failed |= state->lists[i].failed;
        held_bytes += state->lists[i].size;
    }
    return failed ? FAIL_OUT_OF_MEMORY(error) : builder_check(&state->pack, held_bytes, error);
}

static void expect_part(void *context, slice part) {
    builder_expect(&((const bake *)context)->pack, part);
}

static acp_result end_commits(void *context, buffer *cargo, acp_error *error) {
    builder_take_pieces(&((bake *)context)->pack, cargo);
    return check_bake(context, error);
}

static acp_result write_pieces(void *context, buffer *cargo, acp_error *error) {
    return courier_deliver(&((bake *)context)->pack.courier, BUFFER_ITEMS(*cargo, pack_piece),
                           BUFFER_COUNT(*cargo, pack_piece), error);
}

static acp_result run_stage(bake *state, const stage *step, double share, acp_error *error) {
    if (step->streams) builder_stream(&state->pack, step->streams);
    bool is_skipped = step->type == TYPE_TEXTURE && state->scheduler.request->without_textures;
    if (step->type && !is_skipped) scheduler_add_portal_type(&state->scheduler, step->type);
    acp_result result = step->before ? step->before(state, error) : ACP_OK;
    if (step->streams) builder_expect_count(&state->pack, BUFFER_COUNT(state->scheduler.items, work_item));
    if (result == ACP_OK) result = check_bake(state, error);
    if (result != ACP_OK || !step->extract) return result;
    state->kind = step->kind;
    stage_work work = {.name = step->phase,
                       .share = share,
                       .context = state,
                       .extract = step->extract,
                       .expect = expect_part,
                       .commit = step->commit,
                       .amend = step->amend,
                       .check = end_commits,
                       .deliver = write_pieces};
    result = scheduler_run(&state->scheduler, &work, error);
    if (result == ACP_OK) courier_settle(&state->pack.courier);
    return result;
}

static acp_result run_stages(bake *state, acp_error *error) {
    double total_weight = 0;
    for (uint32_t i = 0; i < STAGE_COUNT; i++) total_weight += stages[i].weight;
    acp_result result = ACP_OK;
    for (uint32_t i = 0; i < STAGE_COUNT && result == ACP_OK; i++)
        result = run_stage(state, &stages[i], stages[i].weight / total_weight, error);
    return result;
}

static void record_sources(const job_scheduler *scheduler, acp_source sources[ACP_DAT_COUNT]) {
    const content_request *request = scheduler->request;
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        if (!request->files[role]) continue;
        uint64_t hash =
            request->known_hashes ? request->known_hashes[role] : scheduler->hashes.of[role].value;
        sources[role] = (acp_source){request->files[role]->size, hash, scheduler->iterations[role], 1};
    }
}

static acp_result finish(bake *state, acp_error *error) {
    job_scheduler *scheduler = &state->scheduler;
    acp_result result = scheduler_finish(scheduler, error);
    if (result != ACP_OK) return result;
    state->report.problem_count = BUFFER_COUNT(scheduler->problems, acp_problem);
    state->report.left_out_count = scheduler->left_out_count;
    if (scheduler->request->strict && state->report.problem_count)
        return FAIL(error, ACP_HAS_PROBLEMS, "the bake is strict, and %u of the DATs' records had problems",
                    state->report.problem_count);

    pack_header *header = &state->pack.writer.header;
    header->recipe = PACK_RECIPE;
    header->encoder_id = image_encoder_id();
    record_sources(scheduler, header->sources);
    builder_store(&state->pack, SECTION_PROBLEMS, slice_of_buffer(&scheduler->problems));
    builder_store(&state->pack, SECTION_NOTES, SLICE_OF(state->notes));
    result = builder_finish(&state->pack, error);
    state->report.output_size = header->file_size;
    return result;
}

static bake *create(const content_request *request, pack_sink *sink) {
    bake *state = calloc(1, sizeof *state);
    if (!state || !builder_start(&state->pack, sink)) {
        free(state);
        return NULL;
    }
    state->previous = request->previous;
    state->tables[SIDE_LODS] = (table){.id_type = TYPE_LODS, .record_size = sizeof(lod_list)};
    state->tables[SIDE_SCRIPTS] = (table){.id_type = TYPE_SCRIPT, .record_size = sizeof(baked_script)};
    state->tables[SIDE_ENVIRONMENTS] =
        (table){.id_type = TYPE_ENVIRONMENT, .record_size = sizeof(record_range)};
    state->tables[SIDE_ANIMATIONS] = (table){.id_type = TYPE_ANIMATION, .record_size = sizeof(record_range)};
    state->tables[SIDE_FOOTPRINTS] = (table){.id_type = TYPE_SETUP, .record_size = sizeof(record_range)};
    state->notes.declines_highres = request->declines_highres;
    return state;
}

static void destroy(bake *state) {
    scheduler_close(&state->scheduler);
    builder_free(&state->pack);
    for (side_table i = 0; i < SIDE_TABLE_COUNT; i++) table_free(&state->tables[i]);
    for (side_list i = 0; i < SIDE_LIST_COUNT; i++) buffer_free(&state->lists[i]);
    record_reader_free(&state->region_reader);
    hash_map_free(&state->reusable);
    hash_map_free(&state->cell_shapes);
    free(state);
}

acp_result content_bake(const content_request *request, pack_sink *sink, acp_source sources[ACP_DAT_COUNT],
                        acb_report *report, acp_error *error) {
    bake *state = create(request, sink);
    if (!state) return FAIL_OUT_OF_MEMORY(error);
    acp_result result = scheduler_open(&state->scheduler, request, !request->known_hashes, error);
    if (result == ACP_OK) result = run_stages(state, error);
    if (result == ACP_OK) result = finish(state, error);
    if (sources) memcpy(sources, state->pack.writer.header.sources, sizeof state->pack.writer.header.sources);
    if (report) *report = state->report;
    destroy(state);
    return result;
}
