#include "migrations/migrate.h"

#include "baker/bake.h"
#include "format/kinds.h"
#include "migrations/steps.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static_assert(sizeof(known_files) <= sizeof((acb_plan){0}.evidence),
              "a plan carries what its inspection knew");

const char *acb_action_name(acb_action action) {
    switch (action) {
    case ACB_ACTION_NONE: return "none";
    case ACB_ACTION_BAKE: return "bake";
    case ACB_ACTION_MIGRATE: return "migrate";
    case ACB_ACTION_REFRESH: return "refresh";
    case ACB_ACTION_REPAIR: return "repair";
    default: return "unknown";
    }
}

__attribute__((format(printf, 2, 3))) static void explain(acb_plan *plan, const char *format, ...) {
    size_t length = strlen(plan->reason);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(plan->reason + length, sizeof plan->reason - length, format, arguments);
    va_end(arguments);
}

static bool has_dats(const pack_inspection *inspection) {
    return inspection->install.files[ACP_DAT_PORTAL];
}

static const char *change_in(const pack_inspection *inspection, uint32_t dat) {
    const acp_source *baked = &inspection->pack.reader.header->sources[dat];
    const input_file *file = inspection->install.files[dat];
    if (!file) return baked->present ? "has gone" : NULL;
    if (!baked->present) return "has appeared";
    return file->size != baked->size || inspection->known.dats[dat].hash != baked->hash ? "has changed"
                                                                                        : NULL;
}

static uint32_t changed_dats(const pack_inspection *inspection) {
    uint32_t changed = 0;
    for (uint32_t dat = 0; dat < ACP_DAT_COUNT; dat++)
        if (change_in(inspection, dat)) changed |= 1u << dat;
    return changed;
}

static void explain_changes(acb_plan *plan, const pack_inspection *inspection) {
    explain(plan, "since the pack was baked");
    for (uint32_t dat = 0, left = plan->changed_dats; left; dat++, left >>= 1) {
        if (!(left & 1)) continue;
        bool ends_a_list = left == 1 && plan->changed_dats != 1u << dat;
        explain(plan, "%s %s %s", ends_a_list ? " and" : ",", dat_file_name(dat), change_in(inspection, dat));
    }
}

static void explain_steps(acb_plan *plan) {
    explain(plan, "the pack has recipe %u", plan->pack_recipe);
    for (uint32_t recipe = plan->pack_recipe; recipe < PACK_RECIPE; recipe++)
        explain(plan, "; in recipe %u, %s", recipe + 1, catalogue_find(recipe)->change);
}

static bool lacks_content(const pack_reader *pack) {
    for (section_id id = 0; id < SECTION_COUNT; id++)
        if (!reader_has(pack, id)) return true;
    return false;
}

static void explain_lack(acb_plan *plan, const pack_reader *pack) {
    const char *last = NULL;
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        if (reader_has(pack, id) || (last && strcmp(last, section_content(id)) == 0)) continue;
        explain(plan, last ? ", %s" : "the pack lacks what this release adds (%s", section_content(id));
        last = section_content(id);
    }
    explain(plan, ")");
}

/* What is done without the DATs. */
static acb_action decide_from_pack(acb_plan *plan, const pack_inspection *inspection) {
    const pack_reader *pack = &inspection->pack.reader;
    bool is_older = plan->pack_recipe < PACK_RECIPE;
    if (is_older) explain_steps(plan);
    if (lacks_content(pack)) {
        explain(plan, "%s", is_older ? "; " : "");
        explain_lack(plan, pack);
        explain(plan, ", which only an update with the DATs can bake");
    } else if (!is_older) {
        explain(plan, "the pack is current%s",
                has_dats(inspection) ? "" : ", but no DATs were given to compare it with");
    }
    return is_older ? ACB_ACTION_MIGRATE : ACB_ACTION_NONE;
}

static acb_action decide(acb_plan *plan, const pack_inspection *inspection) {
    if (inspection->pack.file.size == 0) {
        explain(plan, "there is no pack yet");
        return ACB_ACTION_BAKE;
    }
    if (!inspection->pack.reader.header || inspection->known.pack.is_damaged) {
        explain(plan, "the pack is damaged");
        return ACB_ACTION_REPAIR;
    }
    if (route_from(plan->pack_recipe) == ROUTE_NONE) {
        explain(plan, "the pack has recipe %u, which is too old to migrate", plan->pack_recipe);
        return ACB_ACTION_BAKE;
    }
    if (inspection->install.declines_highres != inspection->known.declines_highres) {
        explain(plan, "the high-res images are %s",
                inspection->install.declines_highres ? "to be left aside" : "wanted again");
        return ACB_ACTION_REFRESH;
    }
    if (plan->changed_dats) {
        explain_changes(plan, inspection);
        return ACB_ACTION_REFRESH;
    }
    if (has_dats(inspection) && lacks_content(&inspection->pack.reader)) {
        explain_lack(plan, &inspection->pack.reader);
        return ACB_ACTION_REFRESH;
    }
    return decide_from_pack(plan, inspection);
}

void plan_from_inspection(acb_plan *plan, const pack_inspection *inspection) {
    const pack_header *header = inspection->pack.reader.header;
    *plan = (acb_plan){.pack_recipe = header ? header->recipe : 0,
                       .changed_dats = header && has_dats(inspection) ? changed_dats(inspection) : 0};
    plan->action = decide(plan, inspection);
    bool from_pack = plan->action == ACB_ACTION_NONE || plan->action == ACB_ACTION_MIGRATE;
    plan->needs_dats = !from_pack || route_from(plan->pack_recipe) != ROUTE_WITHOUT_DATS;
    memcpy(plan->evidence, &inspection->known, sizeof inspection->known);
}

known_files plan_evidence(const acb_plan *plan) {
    known_files known;
    memcpy(&known, plan->evidence, sizeof known);
    return known;
}
