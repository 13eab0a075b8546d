#include "cli/kinds.h"

const char *const row_kind_names[ROW_KIND_COUNT] = {
    [ROW_MATERIAL] = "material",   [ROW_TEXTURE] = "texture",
    [ROW_PALETTE] = "palette",     [ROW_MESH] = "mesh",
    [ROW_SETUP] = "setup",         [ROW_CELL] = "cell",
    [ROW_LANDBLOCK] = "landblock", [ROW_BARE_LANDBLOCK] = "bare_landblock",
    [ROW_REGION] = "region",       [ROW_PROBLEM] = "problem",
};
