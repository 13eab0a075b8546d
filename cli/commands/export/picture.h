/* A texture as a PNG file. */
#ifndef CLI_COMMANDS_EXPORT_PICTURE_H
#define CLI_COMMANDS_EXPORT_PICTURE_H

#include "acpack.h"
#include "frontend/output.h"

/* How a picture departs from its texture, so that plain alpha blending can stand in for the game's blend. */
enum {
    PICTURE_CLIP_MAP = 0x1,
    PICTURE_INVERTED_ALPHA = 0x2,
    PICTURE_IGNORED_ALPHA = 0x4,
    PICTURE_GLOW = 0x8, /* the darker a texel is, the more it lets through */
};

/* Adds level 0 of a texture as a PNG file. `changes` are PICTURE_* bits. */
acp_result add_png(pieces *out, const acp_pack *pack, const acp_texture *texture, uint32_t changes);

#endif
