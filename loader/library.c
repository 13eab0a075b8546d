/* What the library says of itself. */
#include "acpack/pack.h"
#include "format/layout.h"

const char *acp_version(void) {
    return ACBAKE_VERSION;
}

uint32_t acp_recipe(void) {
    return PACK_RECIPE;
}

const char *acp_result_text(acp_result result) {
    switch (result) {
    case ACP_OK: return "done";
    case ACP_NOT_FOUND: return "not in the pack";
    case ACP_LEFT_OUT: return "left out because of a problem in the DATs";
    case ACP_DAMAGED: return "the pack is damaged";
    case ACP_TOO_SMALL: return "a buffer is too small";
    case ACP_BAD_ARGUMENT: return "an argument is not valid";
    case ACP_OUT_OF_MEMORY: return "out of memory";
    case ACP_IO_ERROR: return "a file could not be read or written";
    case ACP_NOT_A_PACK: return "not a pack";
    case ACP_OLDER_PACK: return "the pack has an older recipe";
    case ACP_NEWER_PACK: return "the pack is newer than this release";
    case ACP_BAD_DATS: return "the DAT files cannot be used";
    case ACP_HAS_PROBLEMS: return "the DAT files have problems";
    case ACP_CANCELLED: return "cancelled";
    case ACP_BUSY: return "another program holds the pack";
    case ACP_NO_SPACE: return "not enough disk space";
    case ACP_NEEDS_DATS: return "the DAT files are needed";
    case ACP_CALLBACK_FAILED: return "a callback failed";
    default: return "unknown result";
    }
}
