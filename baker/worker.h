/* One thread's tools for turning records into parcels, which it sends on to be committed in order. */
#ifndef BAKER_WORKER_H
#define BAKER_WORKER_H

#include "baker/dat/record_reader.h"
#include "baker/images/image.h"
#include "format/visible_set.h"

typedef struct slice {
    void *bytes;
    size_t size;
} slice;

#define SLICE_OF(value) ((slice){&(value), sizeof(value)})
#define SLICE_OF_ITEMS(items, count) ((slice){items, (count) * sizeof *(items)})

static inline slice slice_of_buffer(const buffer *source) {
    return (slice){source->bytes, source->size};
}

enum { MAX_PARCEL_PARTS = 6, SCRATCH_COUNT = 5 };

/* Zeroed, with `dats` set. */
typedef struct worker {
    const dat_file *dats;
    buffer *parcels;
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
static inline buffer *worker_scratch(worker *self, uint32_t which) {
    self->scratch[which].size = 0;
    return &self->scratch[which];
}

/* Zeroed memory that lives as long as the open record. If it is NULL the job fails. */
void *worker_allocate(worker *self, size_t count, size_t item_size);

static inline void worker_fail_for_memory(worker *self) {
    self->reader.memory.records.failed = true;
}

/* Copies the parts. The commit gets them in the same order, each aligned to 8. */
void worker_send(worker *self, const slice *parts, uint32_t count);

#define SEND(self, ...)                                                                                      \
    worker_send(self, (slice[]){__VA_ARGS__}, sizeof((slice[]){__VA_ARGS__}) / sizeof(slice))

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

void worker_free(worker *self);

/* What a worker sent: the parts of an asset or, when there are none, a problem. */
typedef struct parcel {
    slice parts[MAX_PARCEL_PARTS];
    uint32_t part_count;
    acp_problem problem;
} parcel;

/* Reads the parcel at `*offset` and moves past it. False at the end. */
bool next_parcel(buffer *parcels, size_t *offset, parcel *next);

#endif
