#include "baker/content.h"

#include "baker/extract/bake.h"
#include "format/error.h"

static acp_result run_stages(bake *state, acp_error *error) {
    static acp_result (*const stages[])(bake *, acp_error *) = {
        read_the_region, bake_palettes, bake_textures, bake_materials,  bake_meshes,
        bake_rooms,      bake_setups,   bake_region,   bake_landblocks,
    };
    acp_result result = ACP_OK;
    for (size_t i = 0; i < sizeof stages / sizeof *stages && result == ACP_OK; i++)
        result = stages[i](state, error);
    return result;
}

static void record_sources(const crew *team, acp_source sources[ACP_DAT_COUNT]) {
    const content_request *request = team->request;
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        if (!request->files[role]) continue;
        uint64_t hash = request->known_hashes ? request->known_hashes[role] : team->hashes.of[role].value;
        sources[role] = (acp_source){request->files[role]->size, hash, team->iterations[role], 1};
    }
}

static acp_result finish(bake *state, acp_error *error) {
    crew *team = &state->team;
    acp_result result = crew_finish(team, error);
    if (result != ACP_OK) return result;
    state->report.problem_count = BUFFER_COUNT(team->problems, acp_problem);
    state->report.left_out_count = team->left_out_count;
    if (team->request->strict && state->report.problem_count)
        return FAIL(error, ACP_HAS_PROBLEMS, "the bake is strict, and %u of the DATs' records had problems",
                    state->report.problem_count);

    pack_header *header = &state->pack.writer.header;
    header->recipe = PACK_RECIPE;
    header->encoder_id = image_encoder_id();
    record_sources(team, header->sources);
    assembly_store(&state->pack, SECTION_PROBLEMS, team->problems.bytes, team->problems.size);
    result = assembly_finish(&state->pack, error);
    state->report.output_size = header->file_size;
    return result;
}

static bake *create(const content_request *request, pack_sink *sink) {
    bake *state = calloc(1, sizeof *state);
    if (!state) return NULL;
    assembly_start(&state->pack, sink);
    state->previous = request->previous;
    state->tables[SIDE_LODS].layout = (table_layout){.record_size = sizeof(lod_list), .type = TYPE_LODS};
    state->tables[SIDE_PARTICLES].layout =
        (table_layout){.record_size = sizeof(particle_record), .type = TYPE_EMITTER};
    state->tables[SIDE_SCRIPTS].layout =
        (table_layout){.record_size = sizeof(baked_script), .type = TYPE_SCRIPT};
    state->tables[SIDE_ENVIRONMENTS].layout =
        (table_layout){.record_size = sizeof(record_range), .type = TYPE_ENVIRONMENT};
    return state;
}

static void destroy(bake *state) {
    crew_close(&state->team);
    assembly_free(&state->pack);
    for (side_table i = 0; i < SIDE_TABLE_COUNT; i++) table_free(&state->tables[i]);
    for (side_list i = 0; i < SIDE_LIST_COUNT; i++) buffer_free(&state->lists[i]);
    record_reader_free(&state->region_reader);
    hash_map_free(&state->reusable);
    free(state);
}

acp_result content_bake(const content_request *request, pack_sink *sink, acp_source sources[ACP_DAT_COUNT],
                        acb_report *report, acp_error *error) {
    bake *state = create(request, sink);
    if (!state) return FAIL_OUT_OF_MEMORY(error);
    acp_result result = crew_open(&state->team, request, !request->known_hashes, error);
    if (result == ACP_OK) result = run_stages(state, error);
    if (result == ACP_OK) result = finish(state, error);
    if (sources) memcpy(sources, state->pack.writer.header.sources, sizeof state->pack.writer.header.sources);
    if (report) *report = state->report;
    destroy(state);
    return result;
}
