/* Assets as PNG files. */
#ifndef CLI_COMMANDS_EXPORT_PICTURE_H
#define CLI_COMMANDS_EXPORT_PICTURE_H

#include "cli/commands/export/settings.h"
#include "frontend/output.h"

/* How a picture departs from its texture, so that plain alpha blending can stand in for the game's blend. */
enum {
    PICTURE_INVERTED_ALPHA = 0x1,
    PICTURE_IGNORED_ALPHA = 0x2,
    PICTURE_GLOW = 0x4, /* the darker a texel is, the more it lets through */
};

/* Adds level 0 of a texture. `changes` are PICTURE_* bits. */
acp_result add_png(pieces *out, const acp_pack *pack, uint32_t id, acp_read_options options,
                   uint32_t changes);

acp_result add_texture_png(pieces *out, const export_settings *settings, uint32_t id);

/* Its texture as it is sampled, or one pixel of its colour. */
acp_result add_material_png(pieces *out, const export_settings *settings, uint32_t id);

/* One row, with a pixel for each colour. ACP_NOT_FOUND if it has none. */
acp_result add_palette_png(pieces *out, const export_settings *settings, uint32_t id);

/* A landblock's unlit ground, with north up. ACP_NOT_FOUND if it has no terrain. */
acp_result add_ground_png(pieces *out, const export_settings *settings, uint32_t id);

/* The game's channels are as a screen shows them, and glTF's are linear. Both run from 0 to 1. */
float linear_from_shown(float shown);

#endif
