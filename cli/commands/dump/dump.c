/* Chooses the rows to print. */
#include "cli/assets.h"
#include "cli/commands/commands.h"
#include "cli/commands/dump/rows.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* Rows that do not go by the ids of a kind. */
enum { THE_REGION = ACP_KIND_COUNT, THE_PROBLEMS };

typedef struct row_kind {
    acp_kind assets; /* whose ids it goes by */
    acp_result (*print_row)(dumper *dump, uint32_t id);
    const char *name; /* NULL for that of the assets */
} row_kind;

static acp_result dump_problems_of(dumper *dump, uint32_t id);

/* In the order in which they are printed. */
static const row_kind row_kinds[] = {
    {ACP_KIND_MATERIAL, dump_material, NULL},
    {ACP_KIND_TEXTURE, dump_texture, NULL},
    {ACP_KIND_PALETTE, dump_palette, NULL},
    {ACP_KIND_MESH, dump_mesh, NULL},
    {ACP_KIND_SETUP, dump_setup, NULL},
    {ACP_KIND_ANIMATION, dump_animation, NULL},
    {ACP_KIND_MOTION_TABLE, dump_motion_table, NULL},
    {ACP_KIND_PALETTE_SET, dump_palette_set, NULL},
    {ACP_KIND_CLOTHING, dump_clothing, NULL},
    {ACP_KIND_EMITTER, dump_emitter, NULL},
    {ACP_KIND_SCRIPT, dump_script, NULL},
    {ACP_KIND_SCRIPT_TABLE, dump_script_table, NULL},
    {ACP_KIND_SCENE, dump_scene, NULL},
    {ACP_KIND_CELL, dump_cell, NULL},
    {ACP_KIND_LANDBLOCK, dump_landblock, NULL},
    {ACP_KIND_LANDBLOCK, dump_bare_landblock, "bare_landblock"}, /* with cells or objects, and no terrain */
    {ACP_KIND_LANDBLOCK, dump_scenery, "scenery"},
    {ACP_KIND_LANDBLOCK, dump_ground, "ground"},
    {THE_REGION, dump_region, "region"},
    {THE_PROBLEMS, dump_problems_of, "problem"},
};

enum { ROW_KIND_COUNT = sizeof row_kinds / sizeof *row_kinds };

static const char *name_of(const row_kind *kind) {
    return kind->name ? kind->name : acp_get_kind(kind->assets)->name;
}

void begin_row(const dumper *dump, uint32_t id) {
    begin_line();
    put_word("kind", dump->kind);
    put_hex("id", id);
}

/* ---- Options ---- */

static int convert_kind(argument *given, acp_error *error) {
    char names[512] = "";
    for (given->number = 0; given->number < ROW_KIND_COUNT; given->number++) {
        const char *name = name_of(&row_kinds[given->number]);
        if (strcmp(given->text, name) == 0) return EXIT_DONE;
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? ", " : "", name);
    }
    return MISUSE(error, "'%s' is not a kind; the kinds are %s", given->text, names);
}

static const parameter kind_option = {"kind", "KIND", "take only rows of this kind; may be repeated", REPEATS,
                                      convert_kind};
static const parameter id_option = {"id", "ID", "take only assets with this hex id; may be repeated", REPEATS,
                                    convert_id};

static const parameter needless_json_option = {"json",
                                               .help = "change nothing, since the rows are always JSON"};

/* The first use of an option with this number, or NULL. */
static const argument *find_number(const arguments *given, const parameter *option, uint32_t number) {
    const argument *each = find_argument(given, option);
    while (each && each->number != number) each = next_argument(given, each);
    return each;
}

static bool wants_kind(const arguments *given, const row_kind *kind) {
    return !is_given(given, &kind_option) || find_number(given, &kind_option, (uint32_t)(kind - row_kinds));
}

/* ---- Problems ---- */

/* Prints every problem, or those with one id. ACP_NOT_FOUND if that id has none. */
static acp_result dump_problems(const dumper *dump, const uint32_t *id) {
    const acp_problem *problems;
    uint32_t count;
    acp_result result = acp_get_problems(dump->pack, &problems, &count);
    if (result != ACP_OK) return result;
    if (id) result = ACP_NOT_FOUND;
    for (uint32_t i = 0; i < count; i++) {
        if (id && problems[i].id != *id) continue;
        begin_line();
        put_problem(&problems[i]);
        end_line();
        result = ACP_OK;
    }
    return result;
}

static acp_result dump_problems_of(dumper *dump, uint32_t id) {
    return dump_problems(dump, &id);
}

/* ---- Whole kinds ---- */

enum { STANDARD_OUTPUT = 1 };

/* With no observer, it draws nothing. */
typedef struct row_bar {
    acb_observer observer;
    acb_progress report;
} row_bar;

/* False once a signal has come. */
static bool count_row(row_bar *bar, const char *kind) {
    bar->report.phase = kind;
    bar->report.completed++;
    return !bar->observer.on_progress || !bar->observer.on_progress(bar->observer.user, &bar->report);
}

static acp_result dump_kind(dumper *dump, const row_kind *kind, row_bar *bar) {
    dump->kind = name_of(kind);
    if (kind->assets == THE_PROBLEMS) return dump_problems(dump, NULL);
    if (kind->assets == THE_REGION) return dump_region(dump, REGION_ID);
    if (!acp_has_kind(dump->pack, kind->assets)) return ACP_NOT_BAKED;
    uint32_t count = acp_count(dump->pack, kind->assets);
    for (uint32_t i = 0; i < count && !console_failure(); i++) {
        if (!count_row(bar, dump->kind)) return ACP_CANCELLED;
        uint32_t id;
        acp_result result = acp_id_at(dump->pack, kind->assets, i, &id);
        if (result == ACP_OK) result = kind->print_row(dump, id);
        /* Not every landblock has every kind of row. */
        if (result != ACP_OK && (result != ACP_NOT_FOUND || kind->assets != ACP_KIND_LANDBLOCK))
            return result;
    }
    return ACP_OK;
}

/* What an earlier release did not bake is a failure only when it is asked for by name. */
static int dump_kinds(dumper *dump, const arguments *given, acp_error *error) {
    /* Through a pipe, the rows may well end up on the bar's terminal. */
    bool has_bar = uv_guess_handle(STANDARD_OUTPUT) == UV_FILE && terminal_columns();
    progress watch = {0};
    row_bar bar = {.observer = has_bar ? progress_begin(&watch, false) : (acb_observer){0}};
    for (const row_kind *kind = row_kinds; kind < row_kinds + ROW_KIND_COUNT; kind++)
        if (wants_kind(given, kind) && kind->assets < ACP_KIND_COUNT)
            bar.report.total += acp_count(dump->pack, kind->assets);

    acp_result result = ACP_OK;
    for (const row_kind *kind = row_kinds; kind < row_kinds + ROW_KIND_COUNT && result == ACP_OK; kind++) {
        if (wants_kind(given, kind)) result = dump_kind(dump, kind, &bar);
        if (result == ACP_NOT_BAKED && !is_given(given, &kind_option)) result = ACP_OK;
    }
    int status = progress_end(&watch, result);
    return result == ACP_CANCELLED ? status : check_read(result, given->pack, error);
}

/* ---- Chosen ids ---- */

/* Ids of the portal and cell files overlap, so one id can give several rows. A problem's row counts as
 * an answer only when problems were asked for by name. */
static acp_result dump_id(dumper *dump, const arguments *given, uint32_t id) {
    acp_result outcome = ACP_NOT_FOUND;
    for (const row_kind *kind = row_kinds; kind < row_kinds + ROW_KIND_COUNT; kind++) {
        if (!wants_kind(given, kind)) continue;
        dump->kind = name_of(kind);
        acp_result result = kind->print_row(dump, id);
        if (result == ACP_NOT_FOUND || result == ACP_LEFT_OUT) continue;
        if (result != ACP_OK && result != ACP_NOT_BAKED) return result;
        if (outcome != ACP_OK && (kind->assets != THE_PROBLEMS || is_given(given, &kind_option)))
            outcome = result;
    }
    return outcome;
}

static int dump_ids(dumper *dump, const arguments *given, acp_error *error) {
    int status = EXIT_DONE;
    for (const argument *id = find_argument(given, &id_option); id; id = next_argument(given, id)) {
        if (find_number(given, &id_option, id->number) != id) continue;
        acp_result result = dump_id(dump, given, id->number);
        id_search search = {.pack = dump->pack, .id = id->number, .kinds = ALL_KINDS};
        for (asset meant; (result == ACP_OK || result == ACP_NOT_FOUND) && next_meaning(&search, &meant);) {
            acp_result more = meant.id != id->number ? dump_id(dump, given, meant.id) : ACP_NOT_FOUND;
            if (more != ACP_NOT_FOUND) result = more;
        }
        if (search.result != ACP_OK) result = search.result;
        if (result == ACP_OK) continue;
        if (result != ACP_NOT_FOUND) return check_read(result, given->pack, error);
        acp_error absence;
        explain_absence(dump->pack, given->pack, id->number,
                        is_given(given, &kind_option) ? " as a kind that was asked for" : "", &absence);
        say("%s", absence.message);
        status = EXIT_FAILED;
    }
    return status;
}

static int run_dump(const arguments *given, const acp_pack *pack, acp_error *error) {
    dumper dump = {.pack = pack, .decoder = acp_create_decoder()};
    if (!dump.decoder) return OUT_OF_MEMORY(error);
    int status =
        is_given(given, &id_option) ? dump_ids(&dump, given, error) : dump_kinds(&dump, given, error);
    for (size_t i = 0; i < dump.cell_shape_count; i++) free(dump.cell_shapes[i]);
    free(dump.cell_shapes);
    free(dump.images);
    acp_destroy_decoder(dump.decoder);
    return status;
}

const command dump_command = {
    .name = "dump",
    .summary = "Print a pack's assets as JSON Lines",
    .details =
        "Exits with 1 if an id was left out of the pack or was never in it. A wrong --kind lists\nthe kinds.",
    .takes = {&pack_operand, &kind_option, &id_option, &needless_json_option},
    .run_on_pack = run_dump,
};
