/* No release wrote recipes 8 and 9, so tests make them from a current pack. */
#ifndef TESTS_SUPPORT_OLD_RECIPES_H
#define TESTS_SUPPORT_OLD_RECIPES_H

#include "format/buffer.h"

/* The same content as that recipe stores it. Any other number only goes into the header. */
buffer pack_in_recipe(buffer current, uint32_t recipe);

#endif
