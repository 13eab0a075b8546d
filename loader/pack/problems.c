#include "loader/pack/pack.h"

#include <stdio.h>

/* A cause may be a later release's, so any will do. */
static bool problem_is_valid(const acp_problem *problem) {
    return problem->dat < ACP_DAT_COUNT && problem->left_out <= 1;
}

acp_result acp_get_problems(const acp_pack *pack, const acp_problem **problems, uint32_t *count) {
    *problems = reader_section(&pack->reader, SECTION_PROBLEMS);
    *count = READER_COUNT(&pack->reader, SECTION_PROBLEMS, acp_problem);
    if (!*problems) return ACP_DAMAGED;
    for (uint32_t i = 0; i < *count; i++)
        if (!problem_is_valid(&(*problems)[i])) return ACP_DAMAGED;
    return ACP_OK;
}

static bool id_suits_kind(acp_kind kind, uint32_t id) {
    if (kind == ACP_KIND_CELL)
        return number_of(id) >= NUMBER_FIRST_CELL && number_of(id) < NUMBER_LANDBLOCK_INFO;
    if (kind == ACP_KIND_LANDBLOCK) return number_of(id) >= NUMBER_LANDBLOCK_INFO;
    return kind < ACP_KIND_COUNT && type_of(id) == kind_layout_of(kind)->info.id_type;
}

acp_result acp_find_problem(const acp_pack *pack, acp_kind kind, uint32_t id, const acp_problem **problem) {
    if (!id_suits_kind(kind, id)) return ACP_NOT_FOUND;
    uint64_t wanted = problem_rank(kind_layout_of(kind)->info.id_type ? ACP_DAT_PORTAL : ACP_DAT_CELL, id);
    for (uint32_t low = 0, high = READER_COUNT(&pack->reader, SECTION_PROBLEMS, acp_problem); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        *problem = READER_ITEMS(&pack->reader, SECTION_PROBLEMS, acp_problem, middle, 1);
        if (!*problem || !problem_is_valid(*problem)) return ACP_DAMAGED;
        uint64_t rank = problem_rank((*problem)->dat, (*problem)->id);
        if (rank == wanted) return ACP_OK;
        if (rank < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return ACP_NOT_FOUND;
}

static const char *reason_format(const acp_problem *problem) {
    switch (problem->cause) {
    case ACP_CAUSE_BROKEN_CHAIN: return "its chain of blocks ends early, loops or leaves the file";
    case ACP_CAUSE_BAD_COMPRESSION: return "it does not inflate to its stated size";
    case ACP_CAUSE_TOO_SHORT: return "it ends before its content does";
    case ACP_CAUSE_WRONG_ID: return "it starts with another record's id";
    case ACP_CAUSE_BAD_VERTEX_TYPE: return "its vertex type is not 1";
    case ACP_CAUSE_UNKNOWN_HOOK: return "it has a hook of an unknown type";
    case ACP_CAUSE_PAST_LIMIT: return "it is past a limit on size, depth or count";
    case ACP_CAUSE_MISSING_IMAGE:
        return problem->detail ? "its image 0x%08X is missing or damaged" : "it names no image";
    case ACP_CAUSE_MISSING_PALETTE: return "its palette 0x%08X is missing or damaged";
    case ACP_CAUSE_UNKNOWN_FORMAT: return "its image 0x%08X has an unknown format";
    case ACP_CAUSE_BAD_IMAGE_SIZE: return "its image 0x%08X has a side below 1 or the wrong length";
    case ACP_CAUSE_BAD_JPEG: return "its image 0x%08X is a JPEG that does not decode";
    case ACP_CAUSE_MISSING_TEXTURE: return "its texture 0x%08X is missing or was left out";
    case ACP_CAUSE_MISSING_ROOM: return "its room in Environment 0x%08X is missing or damaged";
    case ACP_CAUSE_MISSING_VERTEX: return "polygon %u names a missing vertex";
    case ACP_CAUSE_MISSING_MATERIAL: return "surface slot %d has no material";
    case ACP_CAUSE_MISSING_POLYGON: return "a tree or portal names the missing polygon %u";
    case ACP_CAUSE_MISSING_PART: return "part %u has no mesh";
    case ACP_CAUSE_MISSING_LODS: return "its DegradeInfo 0x%08X is missing or damaged";
    case ACP_CAUSE_MISSING_SCRIPT: return "its script 0x%08X is missing or damaged";
    case ACP_CAUSE_MISSING_EMITTER: return "its emitter 0x%08X is missing or damaged";
    case ACP_CAUSE_SURPLUS_BYTES: return "%u bytes follow the end of its content";
    case ACP_CAUSE_MISSING_ANIMATION: return "a clip's animation 0x%08X is missing, damaged or empty";
    case ACP_CAUSE_MISSING_SCENE: return "its Scene 0x%08X is missing or damaged";
    case ACP_CAUSE_MISSING_SCENE_TYPE: return "a terrain type names the missing scene type %u";
    default: return "the cause is not known to this release";
    }
}

void acp_describe_problem(const acp_problem *problem, acp_problem_text *text) {
    snprintf(text->reason, sizeof text->reason, reason_format(problem), problem->detail);
}
