/* One id of each kind, for tests that write their own records. */
#ifndef TESTS_SUPPORT_USUAL_IDS_H
#define TESTS_SUPPORT_USUAL_IDS_H

#include "acpack/records.h"

enum { PORTAL = ACP_DAT_PORTAL, CELLS = ACP_DAT_CELL };

enum {
    MESH = 0x01000001,
    SETUP = 0x02000001,
    PALETTE = 0x04000001,
    TEXTURE = 0x05000001,
    IMAGE = 0x06000001,
    SURFACE = 0x08000001,
    ROOMS = 0x0D000001,
    LODS = 0x11000001,
    EMITTER = 0x32000001,
    SCRIPT = 0x33000001,
    CELL = 0x12340100,
    INFO = 0x1234FFFE,
    LANDBLOCK = 0x1234FFFF,
};

#endif
