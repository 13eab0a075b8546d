#include "cli/commands/dump/rows.h"

acp_result dump_scenery(dumper *dump, uint32_t id) {
    (void)dump, (void)id;
    return ACP_NOT_FOUND;
}

acp_result dump_ground(dumper *dump, uint32_t id) {
    (void)dump, (void)id;
    return ACP_NOT_FOUND;
}
