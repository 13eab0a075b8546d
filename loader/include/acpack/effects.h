/* Particle emitters. */
#ifndef ACPACK_EFFECTS_H
#define ACPACK_EFFECTS_H

#include "acpack/pack.h"

#ifdef __cplusplus
extern "C" {
#endif

ACP_API acp_result acp_find_emitter(const acp_pack *pack, uint32_t id, const acp_particles **particles);

#ifdef __cplusplus
}
#endif

#endif
