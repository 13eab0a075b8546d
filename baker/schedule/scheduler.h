/* What a bake and a scan share: the open DATs, a worker for each thread, and stages run across them. */
#ifndef BAKER_SCHEDULE_SCHEDULER_H
#define BAKER_SCHEDULE_SCHEDULER_H

#include "acbake.h"
#include "baker/schedule/file_hash.h"
#include "baker/schedule/thread_pool.h"
#include "baker/schedule/worker.h"
#include "format/reader.h"

#include <stdatomic.h>

typedef struct content_request {
    const input_file *files[ACP_DAT_COUNT]; /* NULL for an absent high-res file */
    const uint64_t *known_hashes;           /* NULL, or the hash of each file, to save reading them again */
    const pack_reader *previous; /* NULL, or a pack of this format whose valid texels may be reused */
    uint32_t thread_count;       /* 0 for all cores */
    bool strict;
    bool without_textures; /* for a pack that is only asked about the world */
    bool declines_highres; /* only noted in the pack */
    acb_observer observer;
} content_request;

/* Records that are extracted together: a landblock's, or else just one. */
typedef struct work_item {
    dat_entries entries;
    uint32_t role; /* ACP_DAT_* */
    uint32_t size; /* about what it takes in memory; 0 to have that worked out from its records */
} work_item;

typedef struct stage_work {
    const char *name;
    double share; /* of all stages' work, from 0 to 1 */
    void *context;
    /* On many threads at once, so it may read only what earlier stages committed. */
    void (*extract)(void *context, worker *self, work_item item);
    /* May be NULL. For each hashed part of a run of messages, just before their commits. */
    void (*expect)(void *context, slice part);
    /* For each message, one at a time, in the order of the items. */
    void (*commit)(void *context, const slice *parts);
    /* May be NULL. For each message again, on many threads at once, between its commit and its delivery. */
    void (*amend)(const slice *parts);
    /* After each run of commits. It may leave work in `cargo` for `deliver`, which may be NULL: see
     * pool_task. */
    acp_result (*check)(void *context, buffer *cargo, acp_error *error);
    acp_result (*deliver)(void *context, buffer *cargo, acp_error *error);
} stage_work;

typedef struct job_scheduler {
    const content_request *request;
    dat_file dats[ACP_DAT_COUNT];
    int32_t iterations[ACP_DAT_COUNT];
    pool *threads;
    worker *workers;
    uint32_t worker_count;
    buffer items;    /* work_item, for the next stage */
    buffer problems; /* acp_problem */
    _Atomic uint32_t left_out_count;
    double finished_share;
    file_hashes hashes;
    pool_task cell_opening;
    buffer landblocks; /* work_item, which that task lists */
} job_scheduler;

/* Reads the directories, but for the cell file's: that is by far the largest, and is read beside the stages
 * that follow. With `hash_files`, so are the files hashed. Close the scheduler even after a failure. */
acp_result scheduler_open(job_scheduler *scheduler, const content_request *request, bool hash_files,
                          acp_error *error);
void scheduler_close(job_scheduler *scheduler);

/* These list the items of the next stage. */
void scheduler_add_item(job_scheduler *scheduler, work_item item);
void scheduler_add_type(job_scheduler *scheduler, uint32_t role, uint32_t type);
/* The portal file's records of a type, and those that only the high-res file has. */
void scheduler_add_portal_type(job_scheduler *scheduler, uint32_t type);
/* Waits for the cell file's directory. Call it once. */
acp_result scheduler_add_landblocks(job_scheduler *scheduler, acp_error *error);

acp_result scheduler_run(job_scheduler *scheduler, const stage_work *work, acp_error *error);

/* For work that reads no records. It reports the phase, with no advance. */
acp_result scheduler_run_task(job_scheduler *scheduler, const pool_task *task, const char *phase,
                              acp_error *error);

/* For commits and for the calling thread between stages. */
void scheduler_add_problem(job_scheduler *scheduler, acp_problem problem);

/* Waits for the hashes, sorts the problems and shows them to the observer. */
acp_result scheduler_finish(job_scheduler *scheduler, acp_error *error);

#endif
