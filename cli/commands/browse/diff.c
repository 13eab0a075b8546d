#include "cli/commands/browse/contents.h"
#include "cli/commands/browse/likeness.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/parallel.h"

#include <stdlib.h>

enum { OLD, NEW };
enum { SAME, CHANGED, ADDED, REMOVED };
enum { BATCH_SIZE = 128 };

static const parameter pack_operands[] = {
    [OLD] = {"the old pack's path", "OLD", .flags = OPERAND | REQUIRED},
    [NEW] = {"the new pack's path", "NEW", .flags = OPERAND | REQUIRED},
};
static const parameter kind_option = {"kind", "KIND", "compare only this kind; may be repeated", REPEATS,
                                      convert_kind_name};

typedef struct verdict {
    uint32_t id, change;
} verdict;

/* One kind of both packs. */
typedef struct kind_diff {
    comparison *both;
    acp_kind kind;
    uint32_t *ids[2];
    verdict *verdicts; /* for the ids of either pack, ascending */
    uint32_t count;
} kind_diff;

static bool has_failed(const comparison *both) {
    return both->results[OLD] != ACP_OK || both->results[NEW] != ACP_OK;
}

static bool list_side(void *user, uint32_t side) {
    kind_diff *diff = user;
    return note_result(diff->both, (int)side,
                       list_ids(diff->both->packs[side], diff->kind, &diff->ids[side]));
}

static void merge_ids(kind_diff *diff) {
    const uint32_t *before = diff->ids[OLD],
                   *before_end = before + acp_count(diff->both->packs[OLD], diff->kind);
    const uint32_t *after = diff->ids[NEW],
                   *after_end = after + acp_count(diff->both->packs[NEW], diff->kind);
    diff->verdicts =
        calloc((size_t)(before_end - before) + (size_t)(after_end - after) + 1, sizeof *diff->verdicts);
    if (!diff->verdicts) note_result(diff->both, OLD, ACP_OUT_OF_MEMORY);
    while (diff->verdicts && (before < before_end || after < after_end)) {
        bool was = before < before_end && (after == after_end || *before <= *after);
        bool is = after < after_end && (before == before_end || *after <= *before);
        diff->verdicts[diff->count++] = (verdict){was ? *before : *after, !was ? ADDED : is ? SAME : REMOVED};
        before += was;
        after += is;
    }
}

static bool compare_batch(void *user, uint32_t batch) {
    kind_diff *diff = user;
    for (uint32_t i = batch * BATCH_SIZE; i < diff->count && i / BATCH_SIZE == batch; i++) {
        verdict *each = &diff->verdicts[i];
        if (each->change == SAME && !is_alike(diff->both, (asset){diff->kind, each->id}))
            each->change = CHANGED;
    }
    return !has_failed(diff->both);
}

/* Returns whether there was a difference to print. */
static bool show(const arguments *given, acp_kind kind, verdict shown) {
    static const char *const words[] = {[CHANGED] = "changed", [ADDED] = "added", [REMOVED] = "removed"};
    if (shown.change == SAME) return false;
    if (is_given(given, &json_lines_option)) {
        begin_line();
        put_word("change", words[shown.change]);
        put_word("kind", kind_name(kind));
        put_hex("id", shown.id);
        end_line();
    } else {
        print("%s %s %s\n", words[shown.change], kind_name(kind), spell_id(shown.id).text);
    }
    return true;
}

static bool diff_kind(const arguments *given, comparison *both, acp_kind kind) {
    kind_diff diff = {.both = both, .kind = kind};
    work_in_parallel(&(parallel_work){.work = list_side, .user = &diff, .item_count = 2});
    if (!has_failed(both)) merge_ids(&diff);
    work_in_parallel(&(parallel_work){
        .work = compare_batch, .user = &diff, .item_count = (diff.count + BATCH_SIZE - 1) / BATCH_SIZE});
    bool differs = false;
    for (uint32_t i = 0; i < diff.count && !has_failed(both); i++)
        differs |= show(given, kind, diff.verdicts[i]);
    free(diff.ids[OLD]);
    free(diff.ids[NEW]);
    free(diff.verdicts);
    return differs;
}

/* What an earlier release did not bake was not added by a patch. It is a failure only if it was asked for. */
static bool can_compare(const arguments *given, const comparison *both, acp_kind kind) {
    for (int side = OLD; side <= NEW && !is_given(given, &kind_option); side++) {
        if (acp_has_kind(both->packs[side], kind)) continue;
        if (acp_has_kind(both->packs[!side], kind))
            say("%s were not compared, because %s was baked without them", acp_get_kind(kind)->plural,
                given_text(given, &pack_operands[side]));
        return false;
    }
    return true;
}

static int diff_packs(const arguments *given, comparison *both, acp_error *error) {
    bool differs = false;
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT && !has_failed(both); kind++)
        if (given_kinds(given, &kind_option) & KIND_BIT(kind) && can_compare(given, both, kind))
            differs |= diff_kind(given, both, kind);
    if (!is_given(given, &kind_option) && !is_alike(both, (asset){KIND_REGION, REGION_ID}) &&
        !has_failed(both))
        differs |= show(given, KIND_REGION, (verdict){REGION_ID, CHANGED});
    for (int side = OLD; side <= NEW; side++)
        if (check_read(both->results[side], given_text(given, &pack_operands[side]), error))
            return EXIT_FAILED;
    return differs ? EXIT_HAS_WORK : EXIT_DONE;
}

static int run_diff(const arguments *given, acp_error *error) {
    acp_pack *before = open_pack(given_text(given, &pack_operands[OLD]), error);
    acp_pack *after = before ? open_pack(given_text(given, &pack_operands[NEW]), error) : NULL;
    int status = EXIT_FAILED;
    if (after) {
        comparison both;
        begin_comparison(&both, before, after);
        status = diff_packs(given, &both, error);
        end_comparison(&both);
    }
    acp_close(before);
    acp_close(after);
    return status;
}

const command diff_command = {
    .name = "diff",
    .summary = "List the assets that differ between two packs",
    .details =
        "Each line is added, removed or changed, then a kind and an id. Exits with 3 if there are any.",
    .takes = {&pack_operands[OLD], &pack_operands[NEW], &kind_option, &json_lines_option},
    .run = run_diff,
};
