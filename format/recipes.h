/* How packs of earlier recipes differ from format/layout.h. */
#ifndef FORMAT_RECIPES_H
#define FORMAT_RECIPES_H

/* A material has only ever grown at its end, so each recipe stores the start of an acp_material. */
enum {
    RECIPE_8_MATERIAL_SIZE = 32,  /* up to texture_index */
    RECIPE_9_MATERIAL_SIZE = 36,  /* and opacity */
    RECIPE_10_MATERIAL_SIZE = 48, /* and blend, alpha_reference and state */
};

#endif
