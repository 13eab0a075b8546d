/* Particle emitters. */
#include "cli/commands/dump/rows.h"
#include "cli/output/json.h"

#include <string.h>
#include <xxhash.h>

/* The record has its three counts before its last three doubles, where they would leave padding. */
static uint64_t hash_as_stored(const acp_particles *particles) {
    enum {
        DOUBLES = offsetof(acp_particles, total_seconds),
        COUNTS = offsetof(acp_particles, max_particles),
        REST = offsetof(acp_particles, offset),
    };
    uint8_t stored[sizeof *particles];
    memcpy(stored, particles, sizeof stored);
    memcpy(stored + DOUBLES, (const uint8_t *)particles + COUNTS, REST - COUNTS);
    memcpy(stored + DOUBLES + (REST - COUNTS), (const uint8_t *)particles + DOUBLES, COUNTS - DOUBLES);
    return XXH3_64bits(stored, sizeof stored);
}

acp_result dump_emitter(dumper *dump, uint32_t id) {
    const acp_particles *particles;
    acp_result result = acp_find_emitter(dump->pack, id, &particles);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    put_id("mesh", particles->hardware_mesh_id);
    put_hash("fields", hash_as_stored(particles));
    end_line();
    return ACP_OK;
}
