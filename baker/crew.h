/* What a bake and a scan share: the open DATs, a worker for each thread, and stages run across them. */
#ifndef BAKER_CREW_H
#define BAKER_CREW_H

#include "baker/content.h"
#include "baker/file_hash.h"
#include "baker/pool.h"
#include "baker/worker.h"

#include <stdatomic.h>

/* Records that are extracted together: a landblock's, or else just one. */
typedef struct work_item {
    dat_entries entries;
    uint32_t role; /* ACP_DAT_* */
} work_item;

enum { PROGRESS_TOTAL = 1000, HASHING_SHARE = 200 };

typedef struct stage {
    const char *name;
    uint32_t share; /* of PROGRESS_TOTAL */
    void *context;
    /* On many threads at once, so it may read only what earlier stages committed. */
    void (*extract)(void *context, worker *self, work_item item);
    /* For each parcel, one at a time, in the order of the items. */
    void (*commit)(void *context, const slice *parts);
    /* After each run of commits. */
    acp_result (*check)(void *context, acp_error *error);
} stage;

typedef struct crew {
    const content_request *request;
    dat_file dats[ACP_DAT_COUNT];
    int32_t iterations[ACP_DAT_COUNT];
    pool *threads;
    worker *workers;
    uint32_t worker_count;
    buffer items;    /* work_item, for the next stage */
    buffer problems; /* acp_problem */
    _Atomic uint32_t left_out_count;
    uint32_t finished_share;
    file_hashes hashes;
} crew;

/* Reads the directories. With `hash_files`, the files are hashed beside the stages that follow.
 * Close the crew even after a failure. */
acp_result crew_open(crew *team, const content_request *request, bool hash_files, acp_error *error);
void crew_close(crew *team);

/* These list the items of the next stage. */
void crew_add_item(crew *team, uint32_t role, dat_entries entries);
void crew_add_type(crew *team, uint32_t role, uint32_t type);
void crew_add_landblocks(crew *team);

acp_result crew_run(crew *team, const stage *work, acp_error *error);

/* For commits and for the calling thread between stages. */
void crew_add_problem(crew *team, acp_problem problem);

/* Waits for the hashes, sorts the problems and shows them to the observer. */
acp_result crew_finish(crew *team, acp_error *error);

#endif
