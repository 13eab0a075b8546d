/* Chooses the rows to print. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/dump/rows.h"
#include "cli/failure.h"
#include "cli/json.h"
#include "cli/kinds.h"

#include <stdlib.h>

/* Problems are not found by id alone, so they have no entry. */
static const struct {
    acp_result (*print_row)(dumper *dump, uint32_t id);
    acp_kind assets;
} row_sources[ROW_PROBLEM] = {
    [ROW_MATERIAL] = {dump_material, ACP_KIND_MATERIAL},
    [ROW_TEXTURE] = {dump_texture, ACP_KIND_TEXTURE},
    [ROW_PALETTE] = {dump_palette, ACP_KIND_PALETTE},
    [ROW_MESH] = {dump_mesh, ACP_KIND_MESH},
    [ROW_SETUP] = {dump_setup, ACP_KIND_SETUP},
    [ROW_CELL] = {dump_cell, ACP_KIND_CELL},
    [ROW_LANDBLOCK] = {dump_landblock, ACP_KIND_LANDBLOCK},
    [ROW_BARE_LANDBLOCK] = {dump_bare_landblock, ACP_KIND_LANDBLOCK},
    [ROW_REGION] = {.print_row = dump_region},
};

static bool is_absent(acp_result result) {
    return result == ACP_NOT_FOUND || result == ACP_LEFT_OUT;
}

/* Prints every problem, or those with one id. ACP_NOT_FOUND if that id has none. */
static acp_result dump_problems(const dumper *dump, const uint32_t *id) {
    const acp_problem *problems;
    uint32_t count;
    acp_result result = acp_get_problems(dump->pack, &problems, &count);
    if (result != ACP_OK) return result;
    if (id) result = ACP_NOT_FOUND;
    for (uint32_t i = 0; i < count; i++) {
        if (id && problems[i].id != *id) continue;
        print_json(json_problem(&problems[i]));
        result = ACP_OK;
    }
    return result;
}

/* ---- Whole kinds ---- */

static acp_result dump_kind(dumper *dump, row_kind kind) {
    if (kind == ROW_PROBLEM) return dump_problems(dump, NULL);
    if (kind == ROW_REGION) return dump_region(dump, REGION_ID);
    acp_kind assets = row_sources[kind].assets;
    uint32_t count = acp_count(dump->pack, assets);
    for (uint32_t i = 0; i < count && !console_failure(); i++) {
        uint32_t id;
        acp_result result = acp_id_at(dump->pack, assets, i, &id);
        if (result == ACP_OK) result = row_sources[kind].print_row(dump, id);
        /* Each landblock belongs to only one of its two kinds. */
        if (result != ACP_OK && (result != ACP_NOT_FOUND || assets != ACP_KIND_LANDBLOCK)) return result;
    }
    return ACP_OK;
}

static int dump_kinds(dumper *dump, const arguments *given, acp_error *error) {
    acp_result result = ACP_OK;
    for (row_kind kind = 0; kind < ROW_KIND_COUNT && result == ACP_OK; kind++)
        if (wants_kind(given, kind)) result = dump_kind(dump, kind);
    return check_read(result, given->pack, error);
}

/* ---- Chosen ids ---- */

/* Ids of the portal and cell files overlap, so one id can give several rows. A problem's row counts as
 * an answer only when problems were asked for by name. */
static acp_result dump_id(dumper *dump, const arguments *given, uint32_t id) {
    acp_result outcome = ACP_NOT_FOUND;
    for (row_kind kind = 0; kind < ROW_KIND_COUNT; kind++) {
        if (!wants_kind(given, kind)) continue;
        acp_result result =
            kind == ROW_PROBLEM ? dump_problems(dump, &id) : row_sources[kind].print_row(dump, id);
        if (result != ACP_OK && !is_absent(result)) return result;
        if (result == ACP_OK && (kind != ROW_PROBLEM || given->kinds)) outcome = ACP_OK;
    }
    return outcome;
}

static int dump_ids(dumper *dump, const arguments *given, acp_error *error) {
    int status = EXIT_DONE;
    for (uint32_t i = 0; i < given->id_count; i++) {
        acp_result result = dump_id(dump, given, given->ids[i]);
        if (result == ACP_OK) continue;
        if (result != ACP_NOT_FOUND) return check_read(result, given->pack, error);
        acp_error absence;
        explain_absence(dump->pack, given->pack, given->ids[i],
                        given->kinds ? " as a kind that was asked for" : "", &absence);
        say("%s", absence.message);
        status = EXIT_FAILED;
    }
    return status;
}

int run_dump(const arguments *given, const acp_pack *pack, acp_error *error) {
    dumper dump = {.pack = pack, .decoder = acp_create_decoder()};
    if (!dump.decoder) return OUT_OF_MEMORY(error);
    int status = given->id_count ? dump_ids(&dump, given, error) : dump_kinds(&dump, given, error);
    for (size_t i = 0; i < dump.cell_shape_count; i++) free(dump.cell_shapes[i]);
    free(dump.cell_shapes);
    acp_destroy_decoder(dump.decoder);
    return status;
}
