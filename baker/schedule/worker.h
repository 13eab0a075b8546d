/* One thread's tools for turning records into messages, which it sends on to be committed in order. */
#ifndef BAKER_SCHEDULE_WORKER_H
#define BAKER_SCHEDULE_WORKER_H

#include "baker/dat/record_reader.h"
#include "baker/images/image.h"
#include "baker/pack/slice.h"
#include "baker/schedule/thread_pool.h"
#include "format/bundle.h"
#include "format/visible_set.h"

#include <assert.h>

enum { MAX_MESSAGE_PARTS = 8, SCRATCH_ARRAY_COUNT = 6 };

/* A worker's buffers, which save allocating for each record. They are freed after each stage. */
typedef enum scratch_name {
    SCRATCH_TEXELS,
    SCRATCH_VERTICES,
    SCRATCH_INDICES,
    SCRATCH_DRAWS,
    SCRATCH_COLLISION,
    SCRATCH_KEYS,
    SCRATCH_CELLS,
    SCRATCH_CELL_SHAPES,
    SCRATCH_CELL_TAILS,
    SCRATCH_BUNDLE,
    SCRATCH_ARRAYS, /* the first of SCRATCH_ARRAY_COUNT, for the arrays of a bundle */
    SCRATCH_COUNT = SCRATCH_ARRAYS + SCRATCH_ARRAY_COUNT
} scratch_name;

/* Zeroed, but for its first field. */
typedef struct worker {
    const dat_file *dats;
    job_output *output;
    record_reader reader;
    buffer scratch[SCRATCH_COUNT];
    image_encoder *images; /* made on first use */
    visible_encoder visible;
} worker;

/* See record_open. */
static inline cursor worker_open(worker *self, uint32_t role, const dat_entry *entry) {
    return record_open(&self->reader, self->dats, role, entry);
}

/* An emptied buffer. If it cannot grow the job fails, so its users need only stay within it. */
static inline buffer *worker_scratch(worker *self, scratch_name which) {
    self->scratch[which].size = 0;
    return &self->scratch[which];
}

/* A hashed bundle of these arrays, which lasts until the next. */
static inline slice worker_bundle(worker *self, const bundle_part *parts, uint32_t count) {
    buffer *data = worker_scratch(self, SCRATCH_BUNDLE);
    bundle_write(data, parts, count);
    return hashed(slice_of_buffer(data));
}

/* Zeroed memory that lives as long as the open record. If it is NULL the job fails. */
void *worker_allocate(worker *self, size_t count, size_t item_size);

static inline void worker_fail_for_memory(worker *self) {
    self->reader.memory.records.failed = true;
}

/* Copies the parts. The commit gets them in the same order, each aligned to 8. It is not expected to read
 * those that are hashed, so they go with the job's bulk. */
void worker_send(worker *self, const slice *parts, uint32_t count);

/* The same for an array, whose length is checked as the program is compiled. */
#define SEND_ARRAY(self, ...)                                                                                \
    do {                                                                                                     \
        static_assert(sizeof(__VA_ARGS__) <= MAX_MESSAGE_PARTS * sizeof(slice), "too many parts");           \
        worker_send(self, __VA_ARGS__, sizeof(__VA_ARGS__) / sizeof(slice));                                 \
    } while (0)

#define SEND(self, ...) SEND_ARRAY(self, ((slice[]){__VA_ARGS__}))

/* Sends a problem, unless it has no cause. */
void worker_report(worker *self, acp_problem problem);

/* False if the record parsed. Otherwise reports it as left out. */
bool worker_refuses(worker *self, const cursor *in, uint32_t role, uint32_t id);

/* Keeps the first thing found wrong. */
static inline void note_problem(acp_problem *problem, uint16_t cause, uint32_t detail) {
    if (problem->cause) return;
    problem->cause = cause;
    problem->detail = detail;
}

acp_result worker_check(const worker *self, acp_error *error);

/* Gives back what a huge record took, or each thread in turn would come to hold that much. */
void worker_trim(worker *self);

void worker_end_stage(worker *self);
void worker_free(worker *self);

/* What a worker sent: the parts of an asset or, when there are none, a problem. */
typedef struct message {
    slice parts[MAX_MESSAGE_PARTS];
    uint32_t part_count;
    acp_problem problem;
} message;

/* Start it with `output` set and the rest zeroed. */
typedef struct message_reader {
    const job_output *output;
    size_t summary_offset, bulk_offset;
} message_reader;

/* False at the end. */
bool next_message(message_reader *reader, message *next);

#endif
