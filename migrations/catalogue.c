#include "migrations/catalogue.h"

#include <assert.h>

enum { FIRST_RECIPE = 8 };

static const recipe_step *const steps[] = {
    &step_8_to_9,
    &step_9_to_10,
};

static_assert(FIRST_RECIPE + sizeof steps / sizeof steps[0] == PACK_RECIPE, "every recipe needs its step");

const recipe_step *catalogue_find(uint32_t recipe) {
    return recipe >= FIRST_RECIPE && recipe < PACK_RECIPE ? steps[recipe - FIRST_RECIPE] : NULL;
}
