#include "baker/output/file_sink.h"

#include "files/io.h"
#include "files/threads.h"
#include "format/error.h"
#include "platform/mapping.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { RING_SIZE = 8, STACK_SIZE = 128 << 10 };

typedef struct pending_store {
    uint64_t offset;
    size_t size; /* 0 ends the thread */
} pending_store;

typedef struct file_sink {
    pack_sink sink;
    const char *path;
    uv_file cached, direct;
    uv_thread_t thread;
    uv_sem_t filled, vacant; /* count the slots of the ring, but for the one being filled */
    uint32_t filling;
    _Atomic int cause; /* of the first store that failed */
    pending_store stores[RING_SIZE];
    uint8_t memory[RING_SIZE * PACK_BLOCK_SIZE + PACK_CHUNK_SIZE];
} file_sink;

static uint8_t *block_at(file_sink *file, uint32_t slot) {
    size_t padding = -(uintptr_t)file->memory % PACK_CHUNK_SIZE;
    return file->memory + padding + (size_t)slot * PACK_BLOCK_SIZE;
}

static int store_block(file_sink *file, const uint8_t *block, pending_store store) {
    if (file->direct >= 0) {
        int cause = file_write(file->direct, store.offset, block, store.size);
        /* A file system may open for direct writes and then refuse them, or their alignment. SMB
         * refuses any descriptor but the one that holds the lock. */
        if (cause != UV_EINVAL && cause != UV_EACCES) return cause;
        file_close(&file->direct);
    }
    return file_write(file->cached, store.offset, block, store.size);
}

static void store_blocks(void *argument) {
    file_sink *file = argument;
    for (uint32_t slot = 0;; slot = (slot + 1) % RING_SIZE) {
        uv_sem_wait(&file->filled);
        if (file->stores[slot].size == 0) return;
        if (!file->cause) file->cause = store_block(file, block_at(file, slot), file->stores[slot]);
        uv_sem_post(&file->vacant);
    }
}

static void submit(file_sink *file, pending_store store) {
    file->stores[file->filling] = store;
    file->filling = (file->filling + 1) % RING_SIZE;
    uv_sem_post(&file->filled);
}

static acp_result outcome(file_sink *file, acp_error *error) {
    return file->cause ? io_failure(error, file->cause, "write", file->path) : ACP_OK;
}

static acp_result flush_block(pack_sink *sink, uint64_t offset, size_t size, acp_error *error) {
    file_sink *file = (file_sink *)sink;
    submit(file, (pending_store){offset, size});
    uv_sem_wait(&file->vacant);
    sink->block = block_at(file, file->filling);
    return outcome(file, error);
}

static bool start_thread(file_sink *file) {
    if (uv_sem_init(&file->filled, 0) != 0) return false;
    if (uv_sem_init(&file->vacant, RING_SIZE - 1) == 0) {
        if (thread_start(&file->thread, STACK_SIZE, store_blocks, file) == 0) return true;
        uv_sem_destroy(&file->vacant);
    }
    uv_sem_destroy(&file->filled);
    return false;
}

static void release(file_sink *file) {
    file_close(&file->direct);
    free(file);
}

acp_result file_sink_create(pack_sink **sink, uv_file cached, const char *path, acp_error *error) {
    file_sink *file = calloc(1, sizeof *file);
    if (!file) return FAIL_OUT_OF_MEMORY(error);
    prefer_huge_pages(file, sizeof *file);
    file->sink = (pack_sink){block_at(file, 0), flush_block};
    file->path = path;
    file->cached = cached;
    file->direct = file_open(path, UV_FS_O_WRONLY | UV_FS_O_NOFOLLOW | UV_FS_O_DIRECT);
    if (!start_thread(file)) {
        release(file);
        return FAIL(error, ACP_OUT_OF_MEMORY, "out of memory or threads");
    }
    *sink = &file->sink;
    return ACP_OK;
}

acp_result file_sink_finish(pack_sink *sink, acp_error *error) {
    file_sink *file = (file_sink *)sink;
    if (!file) return ACP_OK;
    submit(file, (pending_store){0});
    uv_thread_join(&file->thread);
    uv_sem_destroy(&file->filled);
    uv_sem_destroy(&file->vacant);
    acp_result result = outcome(file, error);
    release(file);
    return result;
}
