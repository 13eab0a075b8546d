/* Keeps a pack current. Part of libacbake, and the rules at the top of acbake.h hold here too.
 *
 * A launcher calls acb_update at every start. One that wants to ask the player first calls
 * acb_plan_update, shows the plan's reason, and then calls acb_apply_plan.
 *
 * However a call ends, a kill included, the old pack is whole or the new one is. The new one has the
 * same bytes as a fresh bake with the same encoder id. */
#ifndef ACMIGRATE_H
#define ACMIGRATE_H

#include "acbake.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Bits of acb_update_options.flags. */
enum {
    ACB_UPDATE_VERIFY = 0x1,      /* trust no stamp: hash the DATs, and check the pack as acp_verify does */
    ACB_UPDATE_ACCEPT_LOSS = 0x2, /* go on though damaged records cost assets that the pack has */
    /* With neither of these two, the pack's own choice holds. */
    ACB_UPDATE_NO_HIGHRES = 0x4, /* leave client_highres.dat aside from now on */
    ACB_UPDATE_HIGHRES = 0x8,    /* use it again */
};

typedef struct acb_update_options {
    const char *pack_path;
    const char *dat_directory; /* NULL to judge and migrate the pack alone: DATs are never searched for */
    const char *output_path;   /* NULL to replace the pack; otherwise a current pack is always written here */
    uint32_t thread_count;     /* 0 for all cores */
    uint32_t flags;
    acb_observer observer;
} acb_update_options;

typedef uint32_t acb_action;
enum {
    ACB_ACTION_NONE = 0,    /* the pack is current, or as near as it can get without DATs */
    ACB_ACTION_BAKE = 1,    /* there is no pack, or no steps lead on from its recipe */
    ACB_ACTION_MIGRATE = 2, /* it has an older recipe */
    ACB_ACTION_REFRESH = 3, /* the DATs have changed, or it lacks what this release bakes */
    ACB_ACTION_REPAIR = 4,  /* it is damaged */
};

/* "none", "bake", "migrate", "refresh" or "repair". */
ACP_API const char *acb_action_name(acb_action action);

typedef struct acb_plan {
    acb_action action;
    uint32_t needs_dats;   /* non-zero if applying it takes a dat_directory */
    uint32_t pack_recipe;  /* 0 when there is no pack, or its header is damaged */
    uint32_t changed_dats; /* bit ACP_DAT_* is set for each file that changed, appeared or went */
    char reason[1024];     /* one sentence for the player */
    uint64_t evidence[32]; /* private: saves acb_apply_plan from reading unchanged files again */
} acb_plan;

/* Says what an update would do. It never changes the pack, but may write the disposable PACK.stamp, and
 * is instant while that matches the files. ACP_NOT_A_PACK and ACP_NEWER_PACK mean a file that only
 * acb_bake with ACB_BAKE_FORCE will replace. */
ACP_API acp_result acb_plan_update(const acb_update_options *options, acb_plan *plan, acp_error *error);

/* Carries out a plan made with the same options. If the files have changed since, it does what they need
 * now, and `plan` is revised to say so. Gives ACP_NEEDS_DATS if the work needs a dat_directory and there
 * is none, and ACP_HAS_PROBLEMS if damaged DATs would cost assets that the pack has. It waits for another run
 * on the same output, and gives ACP_BUSY if that run has stalled or if, on Windows, a client has the pack
 * open. `report` may be NULL; it is filled for ACB_ACTION_NONE too. */
ACP_API acp_result acb_apply_plan(const acb_update_options *options, acb_plan *plan, acb_report *report,
                                  acp_error *error);

/* Plans and applies. `plan` gets what was done. It and `report` may be NULL. */
ACP_API acp_result acb_update(const acb_update_options *options, acb_plan *plan, acb_report *report,
                              acp_error *error);

/* ---- The catalogue of recipe steps ---- */

typedef struct acb_step {
    const char *change; /* such as "materials gain opacity" */
    uint32_t needs_dats;
} acb_step;

/* The step from `recipe` to `recipe + 1`, or ACP_NOT_FOUND. A migration runs each step from the plan's
 * pack_recipe up to acp_recipe(). */
ACP_API acp_result acb_find_step(uint32_t recipe, acb_step *step);

#ifdef __cplusplus
}
#endif

#endif
