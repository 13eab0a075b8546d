/* Resolves a texture's palette, its overrides and the clip map into the colours that one read delivers. */
#ifndef LOADER_TEXTURES_COLOR_TABLE_H
#define LOADER_TEXTURES_COLOR_TABLE_H

#include "acpack/textures.h"
#include "format/layout.h"
#include "format/texels/kernels.h"

enum { MAX_TABLE_COLORS = 65536 };

/* The table points into `room`. */
acp_result build_color_table(const acp_pack *pack, const pack_texture *texture,
                             const acp_read_options *options, uint32_t room[MAX_TABLE_COLORS + 1],
                             color_table *table);

/* The same with no overrides and no clip map, for an image of a SOURCE_* format that is in no pack. */
color_table plain_color_table(const acp_palette *palette, uint32_t format,
                              uint32_t room[MAX_TABLE_COLORS + 1]);

#endif
