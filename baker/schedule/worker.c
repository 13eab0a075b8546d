#include "baker/schedule/worker.h"

#include "format/error.h"
#include "format/layout.h"

enum { PART_ALIGNMENT = 8, LARGEST_KEPT_SCRATCH = 2 << 20 };

typedef struct message_header {
    uint32_t part_count;
    acp_problem problem;
} message_header;

typedef struct part_header {
    uint64_t size;
    XXH128_hash_t hash;
} part_header;

void *worker_allocate(worker *self, size_t count, size_t item_size) {
    void *items = arena_take(&self->reader.memory.records, count * item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void worker_send(worker *self, const slice *parts, uint32_t count) {
    job_output *output = self->output;
    message_header *header = buffer_extend(&output->summary, sizeof *header + count * sizeof(part_header));
    if (!header) return;
    *header = (message_header){.part_count = count};
    part_header *part_headers = (void *)(header + 1);
    for (uint32_t i = 0; i < count; i++) part_headers[i] = (part_header){parts[i].size, parts[i].hash};
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].size == 0) continue;
        buffer *target = is_hashed(parts[i]) ? &output->bulk : &output->summary;
        void *room = buffer_extend(target, (size_t)align_up(parts[i].size, PART_ALIGNMENT));
        if (room) memcpy(room, parts[i].bytes, parts[i].size);
    }
}

void worker_report(worker *self, acp_problem problem) {
    if (problem.cause)
        buffer_append(&self->output->summary, &(message_header){.problem = problem}, sizeof(message_header));
}

bool worker_refuses(worker *self, const cursor *in, uint32_t role, uint32_t id) {
    if (!in->fault) return false;
    worker_report(self, (acp_problem){.id = id, .cause = in->fault, .dat = (uint8_t)role, .left_out = 1});
    return true;
}

bool next_message(message_reader *reader, message *next) {
    const buffer *summary = &reader->output->summary, *bulk = &reader->output->bulk;
    if (reader->summary_offset == summary->size) return false;
    const message_header *header = (const void *)(summary->bytes + reader->summary_offset);
    const part_header *parts = (const void *)(header + 1);
    reader->summary_offset += sizeof *header + header->part_count * sizeof *parts;
    next->part_count = header->part_count;
    next->problem = header->problem;
    for (uint32_t i = 0; i < header->part_count; i++) {
        slice *part = &next->parts[i];
        *part = (slice){NULL, (size_t)parts[i].size, parts[i].hash};
        bool is_bulk = part->size && is_hashed(*part);
        size_t *offset = is_bulk ? &reader->bulk_offset : &reader->summary_offset;
        part->bytes = (is_bulk ? bulk : summary)->bytes + *offset;
        *offset += (size_t)align_up(part->size, PART_ALIGNMENT);
    }
    return true;
}

acp_result worker_check(const worker *self, acp_error *error) {
    for (uint32_t i = 0; i < SCRATCH_COUNT; i++)
        if (self->scratch[i].failed) return FAIL_OUT_OF_MEMORY(error);
    return record_reader_check(&self->reader, error);
}

void worker_trim(worker *self) {
    arena_reset(&self->reader.memory.records);
    for (uint32_t i = 0; i < SCRATCH_COUNT; i++)
        if (self->scratch[i].capacity > LARGEST_KEPT_SCRATCH) buffer_free(&self->scratch[i]);
}

void worker_end_stage(worker *self) {
    for (uint32_t i = 0; i < SCRATCH_COUNT; i++) buffer_free(&self->scratch[i]);
}

void worker_free(worker *self) {
    record_reader_free(&self->reader);
    worker_end_stage(self);
    if (self->images) image_encoder_destroy(self->images);
}
