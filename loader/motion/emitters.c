#include "acpack/effects.h"
#include "loader/pack/pack.h"

acp_result acp_find_emitter(const acp_pack *pack, uint32_t id, const acp_particles **particles) {
    const void *bytes;
    uint32_t size;
    acp_result result = pack_find_blob(pack, ACP_KIND_EMITTER, id, &bytes, &size);
    if (result != ACP_OK) return result;
    *particles = bytes;
    return size == sizeof **particles ? ACP_OK : ACP_DAMAGED;
}
