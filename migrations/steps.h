/* The recipe steps, each in its own file under steps/. docs/recipes.md shows how to add one. */
#ifndef MIGRATIONS_STEPS_H
#define MIGRATIONS_STEPS_H

#include "format/buffer.h"
#include "format/reader.h"

/* ---- A pack on its way through the steps: the old one, under the sections that they have rewritten ---- */

/* Start with `old` set and the rest zeroed. */
typedef struct pack_draft {
    const pack_reader *old;
    bool is_rewritten[SECTION_COUNT];
    buffer rewritten[SECTION_COUNT];
} pack_draft;

/* A section as the steps so far have left it, or NULL if it is damaged. */
const void *draft_section(const pack_draft *draft, section_id section, size_t *size);

/* Takes over `bytes`. Gives ACP_OUT_OF_MEMORY if that buffer has failed. */
acp_result draft_rewrite(pack_draft *draft, section_id section, buffer bytes);

/* Fills in a material's new fields. Returns false if the pack proves to be damaged. */
typedef bool material_upgrade(acp_material *material, const pack_draft *draft);

/* Rewrites the materials from one stored size to another, passing each through `upgrade`. */
acp_result draft_upgrade_materials(pack_draft *draft, size_t old_size, size_t new_size,
                                   material_upgrade *upgrade);

void draft_free(pack_draft *draft);

/* ---- The catalogue ---- */

typedef struct recipe_step {
    const char *change;
    /* Gives ACP_OK, ACP_DAMAGED or ACP_OUT_OF_MEMORY. NULL if the step needs the DATs: a bake does it. */
    acp_result (*apply)(pack_draft *draft);
} recipe_step;

extern const recipe_step step_8_to_9, step_9_to_10;

/* The step that leads on from a recipe, or NULL. */
const recipe_step *catalogue_find(uint32_t recipe);

#endif
