#include "migrations/plan.h"

#include "baker/install/dat_names.h"
#include "migrations/catalogue.h"
#include "migrations/migrate.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static_assert(sizeof(known_files) <= sizeof((acb_plan){0}.evidence), "a plan carries what its survey knew");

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

static bool has_dats(const file_survey *survey) {
    return survey->install.files[ACP_DAT_PORTAL];
}

static const char *change_in(const file_survey *survey, uint32_t dat) {
    const acp_source *baked = &survey->pack.reader.header->sources[dat];
    const input_file *file = survey->install.files[dat];
    if (!file) return baked->present ? "has gone" : NULL;
    if (!baked->present) return "has appeared";
    return file->size != baked->size || survey->known.dats[dat].hash != baked->hash ? "has changed" : NULL;
}

static uint32_t changed_dats(const file_survey *survey) {
    uint32_t changed = 0;
    for (uint32_t dat = 0; dat < ACP_DAT_COUNT; dat++)
        if (change_in(survey, dat)) changed |= 1u << dat;
    return changed;
}

static void explain_changes(acb_plan *plan, const file_survey *survey) {
    explain(plan, "since the pack was baked");
    for (uint32_t dat = 0, left = plan->changed_dats; left; dat++, left >>= 1) {
        if (!(left & 1)) continue;
        bool ends_a_list = left == 1 && plan->changed_dats != 1u << dat;
        explain(plan, "%s %s %s", ends_a_list ? " and" : ",", dat_file_name(dat), change_in(survey, dat));
    }
}

static void explain_steps(acb_plan *plan) {
    explain(plan, "the pack has recipe %u", plan->pack_recipe);
    for (uint32_t recipe = plan->pack_recipe; recipe < PACK_RECIPE; recipe++)
        explain(plan, "; in recipe %u, %s", recipe + 1, catalogue_find(recipe)->change);
}

static acb_action decide(acb_plan *plan, const file_survey *survey) {
    if (survey->pack.file.size == 0) {
        explain(plan, "there is no pack yet");
        return ACB_ACTION_BAKE;
    }
    if (!survey->pack.reader.header || survey->known.pack.is_damaged) {
        explain(plan, "the pack is damaged");
        return ACB_ACTION_REPAIR;
    }
    if (route_from(plan->pack_recipe) == ROUTE_NONE) {
        explain(plan, "the pack has recipe %u, which is too old to migrate", plan->pack_recipe);
        return ACB_ACTION_BAKE;
    }
    if (plan->changed_dats) {
        explain_changes(plan, survey);
        return ACB_ACTION_REFRESH;
    }
    if (plan->pack_recipe < PACK_RECIPE) {
        explain_steps(plan);
        return ACB_ACTION_MIGRATE;
    }
    explain(plan, "the pack is current%s",
            has_dats(survey) ? "" : ", but no DATs were given to compare it with");
    return ACB_ACTION_NONE;
}

void plan_from_survey(acb_plan *plan, const file_survey *survey) {
    const pack_header *header = survey->pack.reader.header;
    *plan = (acb_plan){.pack_recipe = header ? header->recipe : 0,
                       .changed_dats = header && has_dats(survey) ? changed_dats(survey) : 0};
    plan->action = decide(plan, survey);
    bool from_pack = plan->action == ACB_ACTION_NONE || plan->action == ACB_ACTION_MIGRATE;
    plan->needs_dats = !from_pack || route_from(plan->pack_recipe) != ROUTE_WITHOUT_DATS;
    memcpy(plan->evidence, &survey->known, sizeof survey->known);
}

known_files plan_evidence(const acb_plan *plan) {
    known_files known;
    memcpy(&known, plan->evidence, sizeof known);
    return known;
}
