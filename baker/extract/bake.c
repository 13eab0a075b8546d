#include "baker/extract/bake.h"

#include "baker/dat/limits.h"
#include "format/error.h"

static acp_result check_bake(void *context, acp_error *error) {
    const bake *state = context;
    if (state->shape_bytes > MAX_SHAPE_BYTES)
        return FAIL(
            error, ACP_BAD_DATS,
            "the DATs are past a limit: their rooms, counted once for each surface list, exceed 2 GiB");
    uint64_t held_bytes = 0;
    bool failed = false;
    for (side_table i = 0; i < SIDE_TABLE_COUNT; i++) {
        failed |= state->tables[i].records.failed || state->tables[i].index.failed;
        held_bytes += state->tables[i].records.size;
    }
    for (side_list i = 0; i < SIDE_LIST_COUNT; i++) {
        failed |= state->lists[i].failed;
        held_bytes += state->lists[i].size;
    }
    return failed ? FAIL_OUT_OF_MEMORY(error) : assembly_check(&state->pack, held_bytes, error);
}

acp_result bake_stage(bake *state, stage work, acp_error *error) {
    work.context = state;
    work.check = check_bake;
    acp_result result = check_bake(state, error);
    return result == ACP_OK ? crew_run(&state->team, &work, error) : result;
}

acp_result bake_type(bake *state, uint32_t type, stage work, acp_error *error) {
    crew_add_type(&state->team, ACP_DAT_PORTAL, type);
    return bake_stage(state, work, error);
}
