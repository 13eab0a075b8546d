/* What --kind names: the kinds of row, in the order in which dump prints them. */
#ifndef CLI_KINDS_H
#define CLI_KINDS_H

typedef enum row_kind {
    ROW_MATERIAL,
    ROW_TEXTURE,
    ROW_PALETTE,
    ROW_MESH,
    ROW_SETUP,
    ROW_CELL,
    ROW_LANDBLOCK,
    ROW_BARE_LANDBLOCK, /* one with cells or objects, and no terrain */
    ROW_REGION,
    ROW_PROBLEM,
    ROW_KIND_COUNT,
} row_kind;

extern const char *const row_kind_names[ROW_KIND_COUNT];

#define ROW_KIND_LIST                                                                                        \
    "material, texture, palette, mesh, setup, cell, landblock, bare_landblock, region and problem"

#endif
