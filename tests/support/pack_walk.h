/* Makes every loader call on a pack, and reads all that each hands out, as a trusting client would.
 * It aborts if a view lies outside the pack or an index outside its array. */
#ifndef TESTS_SUPPORT_PACK_WALK_H
#define TESTS_SUPPORT_PACK_WALK_H

#include "acpack.h"
#include "format/buffer.h"

/* What one call gave for one asset. */
typedef struct walk_answer {
    const char *question;
    uint32_t id;
    acp_result result;
    uint64_t digest; /* of all that came back */
} walk_answer;

typedef struct pack_walker pack_walker;

/* A walker asks about the assets that `catalog` lists, and a few that it does not, so that it can put the
 * same questions to a valid pack and to a damaged copy. It has all its memory from the start, but for its
 * decoder's. */
pack_walker *walker_create(const acp_pack *catalog);
void walker_destroy(pack_walker *walker);

/* Texture reads are the only calls that may allocate, once the pack has its thread for hints. */
void walker_skip_texels(pack_walker *walker);

typedef struct walk {
    const walk_answer *answers; /* until the walker's next walk */
    uint32_t answer_count, damaged_count;
    uint64_t digest; /* of all the answers */
} walk;

walk walker_walk(pack_walker *walker, const acp_pack *pack);

/* One walk by a walker of its own. `answers` is NULL. */
walk walk_pack(const acp_pack *pack);

#endif
