#include "baker/pack/courier.h"

#include <string.h>

bool courier_open(pack_courier *courier, pack_writer *writer) {
    if (uv_mutex_init(&courier->lock) != 0) return false;
    if (uv_cond_init(&courier->advanced) == 0) {
        if (uv_rwlock_init(&courier->holding) == 0) {
            courier->writer = writer;
            return true;
        }
        uv_cond_destroy(&courier->advanced);
    }
    uv_mutex_destroy(&courier->lock);
    return false;
}

void courier_close(pack_courier *courier) {
    if (!courier->writer) return;
    uv_rwlock_destroy(&courier->holding);
    uv_cond_destroy(&courier->advanced);
    uv_mutex_destroy(&courier->lock);
}

/* ---- To held sections ---- */

void courier_make_room(pack_courier *courier, buffer *held, size_t extra) {
    if (held->bytes && extra <= held->capacity - held->size) return;
    uv_rwlock_wrlock(&courier->holding);
    buffer_reserve(held, extra);
    uv_rwlock_wrunlock(&courier->holding);
}

static void copy_to_held_section(pack_piece piece) {
    uint8_t *place = piece.held->bytes + piece.offset;
    memset(place - piece.padding, 0, piece.padding);
    memcpy(place, piece.bytes, piece.size);
}

/* Leaves only the pieces for the file, and gives their number. */
static uint32_t fill_held_sections(pack_courier *courier, pack_piece *pieces, uint32_t count) {
    uint32_t left = 0;
    uv_rwlock_rdlock(&courier->holding);
    for (uint32_t i = 0; i < count; i++) {
        if (pieces[i].held)
            copy_to_held_section(pieces[i]);
        else
            pieces[left++] = pieces[i];
    }
    uv_rwlock_rdunlock(&courier->holding);
    return left;
}

/* ---- To the file ---- */

void courier_settle(pack_courier *courier) {
    writer_accept(courier->writer, courier->filled_size);
    courier->filled_size = 0;
}

/* Fills what the piece has between `*next` and `end`, and moves `*next` past it. */
static void fill_from(pack_writer *writer, const void *bytes, uint64_t offset, uint32_t size, uint64_t start,
                      uint64_t *next, uint64_t end) {
    uint64_t stop = offset + size < end ? offset + size : end;
    if (stop <= *next) return;
    writer_fill(writer, start, *next, (const uint8_t *)bytes + (*next - offset), (size_t)(stop - *next));
    *next = stop;
}

/* Gives the piece with which the next block starts. */
static const pack_piece *fill_block(pack_writer *writer, const pack_piece *piece, uint64_t start,
                                    uint64_t end) {
    static const uint8_t zeros[PACK_BLOB_ALIGNMENT];
    for (uint64_t next = start;; piece++) {
        fill_from(writer, zeros, piece->offset - piece->padding, piece->padding, start, &next, end);
        fill_from(writer, piece->bytes, piece->offset, piece->size, start, &next, end);
        if (next == end) return piece;
    }
}

acp_result courier_deliver(pack_courier *courier, pack_piece *pieces, uint32_t count, acp_error *error) {
    count = fill_held_sections(courier, pieces, count);
    if (count == 0) return ACP_OK;
    pack_writer *writer = courier->writer;
    const pack_piece *next = pieces;
    uint64_t start = pieces->offset - pieces->padding,
             end = pieces[count - 1].offset + pieces[count - 1].size;
    uv_mutex_lock(&courier->lock);
    while (start < end && !writer->error.code) {
        uint64_t block_end = writer->block_offset + PACK_BLOCK_SIZE, stop = end < block_end ? end : block_end;
        if (start >= block_end) {
            uv_cond_wait(&courier->advanced, &courier->lock);
            continue;
        }
        uv_mutex_unlock(&courier->lock);
        next = fill_block(writer, next, start, stop);
        uv_mutex_lock(&courier->lock);
        courier->filled_size += (size_t)(stop - start);
        start = stop;
        if (writer->block_used + courier->filled_size < PACK_BLOCK_SIZE) continue;
        courier_settle(courier);
        uv_cond_broadcast(&courier->advanced);
    }
    acp_result result = writer->error.code;
    if (result != ACP_OK && error) *error = writer->error;
    uv_mutex_unlock(&courier->lock);
    return result;
}
