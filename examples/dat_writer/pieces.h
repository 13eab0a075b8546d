/* The pieces that records are made of. Like packs, this takes the processor to be little-endian. */
#ifndef EXAMPLES_DAT_WRITER_PIECES_H
#define EXAMPLES_DAT_WRITER_PIECES_H

#include "examples/dat_writer/store.h"

/* For values whose layout in memory is their layout in a record. */
#define EMIT(out, value) buffer_append(out, &(value), sizeof(value))
#define EMIT_ITEMS(out, list) buffer_append(out, (list).items, (list).count * sizeof *(list).items)
#define EMIT_LIST(out, list) (emit_u32(out, (list).count), EMIT_ITEMS(out, list))

static inline void emit_u8(buffer *out, uint32_t value) {
    buffer_append(out, &value, sizeof(uint8_t));
}

static inline void emit_u16(buffer *out, uint32_t value) {
    buffer_append(out, &value, sizeof(uint16_t));
}

static inline void emit_u32(buffer *out, uint32_t value) {
    EMIT(out, value);
}

static inline void emit_f32(buffer *out, float value) {
    EMIT(out, value);
}

static inline void emit_zero_words(buffer *out, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) emit_u32(out, 0);
}

/* A table's count. The second half is the size of the game's hash table, which no reader needs. */
static inline void emit_table_count(buffer *out, uint32_t count) {
    emit_u16(out, count);
    emit_u16(out, 8);
}

static inline void emit_frame(buffer *out, acp_frame frame) {
    acp_quaternion *turn = &frame.rotation;
    if (turn->w == 0 && turn->x == 0 && turn->y == 0 && turn->z == 0) turn->w = 1;
    EMIT(out, frame);
}

static inline buffer begin_record(uint32_t id) {
    buffer out = {0};
    emit_u32(&out, id);
    return out;
}

void emit_hook(buffer *out, const hook_def *hook);

#endif
