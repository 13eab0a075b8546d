/* Far above real content. A record past one of these is left out before any memory is spent on it.
 * docs/content-rules.md lists them for users. */
#ifndef BAKER_DAT_LIMITS_H
#define BAKER_DAT_LIMITS_H

#include <stdint.h>

enum {
    /* Stored or inflated. The first holds an image of MAX_IMAGE_SIDE at 4 bytes a texel. */
    MAX_IMAGE_RECORD_SIZE = 65 << 20,
    MAX_MODEL_RECORD_SIZE = 16 << 20, /* GfxObj, Setup, Animation, Environment, Region */
    MAX_MOTION_TABLE_SIZE = 4 << 20,
    MAX_OTHER_RECORD_SIZE = 1 << 20,

    /* Past this fraction of its size limit, only an image may inflate by more than the ratio. */
    FREE_INFLATION_DIVISOR = 16,
    MAX_INFLATION_RATIO = 200,

    MAX_TREE_DEPTH = 10000,
    MAX_TREE_NODES = 1 << 18,
    MAX_LODS = 256,
    MAX_ANIMATION_PARTS = 1 << 16,
    MAX_HOOKS = 1 << 14, /* in one animation or script */
    MAX_SCRIPT_EMITTERS = 256,
    MAX_LANDBLOCK_CELL_BYTES = 64 << 20, /* cells after this much are left out */

    /* Past these the bake fails. */
    MIN_BLOCK_SIZE = 16,
    MAX_BLOCK_SIZE = 64 << 10,
    MAX_DIRECTORY_DEPTH = 32,
    MAX_OVERLAP = 256 << 20,          /* by how much the records may add up to more than their file */
    MAX_COMPRESSED_OVERLAP = 1 << 20, /* the same for the compressed ones alone */
    FREE_INFLATED_BYTES = 1 << 30,    /* a file's records may inflate to this, */
    MAX_INFLATED_FILES = 16,          /* and to this many times its size besides */
    FREE_JPEG_GIBIBYTES = 4,          /* all JPEGs together may decode to this, */
    MAX_JPEG_RATIO = 100,             /* and to this many times the size of their files besides */
    MAX_SKY_LIST = 1024,              /* a day group's objects or keyframes, or a keyframe's replacements */
    MAX_TABLE_BYTES = 1 << 30,        /* the sections that do not stream, and so are held in memory */
};

#endif
