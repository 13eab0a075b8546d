#include "baker/output/losses.h"

#include "format/error.h"
#include "loader/world/cells.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct problem_list {
    const acp_problem *items;
    uint32_t count;
} problem_list;

static int compare_with_problem(const void *rank, const void *item) {
    const acp_problem *problem = item;
    uint64_t wanted = *(const uint64_t *)rank, found = problem_rank(problem->dat, problem->id);
    return (wanted > found) - (wanted < found);
}

static const acp_problem *find_problem(problem_list list, uint32_t dat, uint32_t id) {
    uint64_t rank = problem_rank(dat, id);
    return list.count ? bsearch(&rank, list.items, list.count, sizeof *list.items, compare_with_problem)
                      : NULL;
}

/* ---- The record at fault ---- */

typedef enum fault_place {
    IN_THE_RECORD,
    IN_ITS_IMAGE,   /* `detail`, which has no problem of its own */
    IN_A_REFERENCE, /* `detail` is missing or damaged */
    UNTOLD,         /* a part or a slot: if what it names is damaged, that is a loss of its own */
} fault_place;

static fault_place place_of(uint32_t cause) {
    switch (cause) {
    case ACP_CAUSE_BROKEN_CHAIN:
    case ACP_CAUSE_BAD_COMPRESSION:
    case ACP_CAUSE_TOO_SHORT:
    case ACP_CAUSE_WRONG_ID:
    case ACP_CAUSE_BAD_VERTEX_TYPE:
    case ACP_CAUSE_UNKNOWN_HOOK:
    case ACP_CAUSE_PAST_LIMIT:
    case ACP_CAUSE_MISSING_VERTEX:
    case ACP_CAUSE_MISSING_POLYGON: return IN_THE_RECORD;
    case ACP_CAUSE_UNKNOWN_FORMAT:
    case ACP_CAUSE_BAD_IMAGE_SIZE:
    case ACP_CAUSE_BAD_JPEG: return IN_ITS_IMAGE;
    case ACP_CAUSE_MISSING_MATERIAL:
    case ACP_CAUSE_MISSING_PART: return UNTOLD;
    default: return IN_A_REFERENCE;
    }
}

/* Follows references, as from a material to its texture to that one's palette. NULL if they end at a record
 * that is simply not there. */
static const acp_problem *damage_behind(problem_list list, const acp_problem *problem) {
    enum { LONGEST_CHAIN = 8 };
    for (int step = 0; problem && step < LONGEST_CHAIN; step++) {
        fault_place place = place_of(problem->cause);
        if (place != IN_A_REFERENCE) return place == UNTOLD ? NULL : problem;
        problem = find_problem(list, ACP_DAT_PORTAL, problem->detail);
    }
    return NULL;
}

/* ---- What the old pack has ---- */

/* By the index alone, because an older recipe's records have other sizes. */
static bool is_indexed(const pack_reader *old, acp_kind kind, uint32_t id) {
    const kind_layout *table = kind_layout_of(kind);
    uint32_t key = table_key(table->info.id_type, id);
    const pack_index_word *word = READER_ITEMS(old, table->index, pack_index_word, key / KEYS_IN_A_WORD, 1);
    return word && index_place(*word, key) != ACP_NO_INDEX;
}

static bool holds_asset(const pack_reader *old, uint32_t dat, uint32_t id) {
    if (dat == ACP_DAT_CELL && number_of(id) >= NUMBER_LANDBLOCK_INFO)
        return is_indexed(old, ACP_KIND_LANDBLOCK, with_number(id, NUMBER_LANDBLOCK));
    if (dat == ACP_DAT_CELL) {
        const pack_landblock *landblock;
        const pack_cell *cell;
        return find_cell_record(&(acp_pack){.reader = *old}, id, &landblock, &cell) == ACP_OK;
    }
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        if (type_of(id) && kind_layout_of(kind)->info.id_type == type_of(id))
            return is_indexed(old, kind, id);
    return false;
}

static bool is_worse_than_before(const pack_reader *old, problem_list before, const acp_problem *problem) {
    const acp_problem *earlier = find_problem(before, problem->dat, problem->id);
    return (!earlier || (problem->left_out && !earlier->left_out)) &&
           holds_asset(old, problem->dat, problem->id);
}

/* A bit for each ACP_DAT_*. A texture's problem does not say which file has its image, nor a cell's whether
 * the fault is in its room, so the files that have changed are blamed. */
static uint32_t suspects_of(const acp_problem *damage, uint32_t changed_dats) {
    uint32_t named = 1u << damage->dat;
    uint32_t possible = named | 1u << ACP_DAT_PORTAL | 1u << ACP_DAT_HIGHRES;
    if (changed_dats & named && place_of(damage->cause) != IN_ITS_IMAGE) return named;
    return changed_dats & possible ? changed_dats & possible : named;
}

acp_result refuse_losses(const pack_reader *old, const acp_problem *problems, uint32_t count,
                         const game_install *install, uint32_t changed_dats, acp_error *error) {
    problem_list now = {problems, count}, before = {reader_section(old, SECTION_PROBLEMS), 0};
    if (before.items) before.count = READER_COUNT(old, SECTION_PROBLEMS, acp_problem);
    uint32_t lost_count = 0, files = 0;
    for (uint32_t i = 0; i < count; i++) {
        const acp_problem *damage = damage_behind(now, &problems[i]);
        if (!damage || !is_worse_than_before(old, before, &problems[i])) continue;
        lost_count++;
        files |= suspects_of(damage, changed_dats);
    }
    if (!lost_count) return ACP_OK;

    if (!install->files[ACP_DAT_HIGHRES] && files == 1u << ACP_DAT_HIGHRES) files = 1u << ACP_DAT_PORTAL;
    char names[sizeof error->message] = "";
    for (uint32_t dat = 0; dat < ACP_DAT_COUNT; dat++) {
        size_t length = strlen(names);
        if (files & 1u << dat && install->files[dat])
            snprintf(names + length, sizeof names - length, "%s%s", length ? " and " : "",
                     install->files[dat]->path);
    }
    return FAIL(error, ACP_HAS_PROBLEMS,
                "damage in %s would cost %" PRIu32
                " asset%s that the pack has, so the pack was kept; restore the "
                "game's files from a good copy",
                names, lost_count, lost_count == 1 ? "" : "s");
}
