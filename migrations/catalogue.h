/* The recipe steps, each in its own file under steps/. docs/recipes.md shows how to add one. */
#ifndef MIGRATIONS_CATALOGUE_H
#define MIGRATIONS_CATALOGUE_H

#include "migrations/draft.h"

typedef struct recipe_step {
    const char *change;
    /* Gives ACP_OK, ACP_DAMAGED or ACP_OUT_OF_MEMORY. NULL if the step needs the DATs: a bake does it. */
    acp_result (*apply)(pack_draft *draft);
} recipe_step;

extern const recipe_step step_8_to_9, step_9_to_10;

/* The step that leads on from a recipe, or NULL. */
const recipe_step *catalogue_find(uint32_t recipe);

#endif
