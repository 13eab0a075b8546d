#include "baker/dat/chain.h"

#include "format/error.h"
#include "format/layout.h"

#include <string.h>

enum { LARGEST_READ = 128 << 10 };

static void note_block(chain_reader *reader, uint64_t offset) {
    /* Stepping over a few blocks, as between records of one type, does not end a run. */
    if (offset < reader->run_start || offset > reader->run_end + 4 * reader->block_size) {
        reader->usual_run = (3 * reader->usual_run + (reader->run_end - reader->run_start)) / 4;
        reader->run_start = offset;
    }
    reader->run_end = offset + reader->block_size;
}

static acp_result fill_window(chain_reader *reader, uint64_t offset, acp_error *error) {
    uint64_t run = offset - reader->run_start;
    uint64_t size = run < reader->usual_run ? reader->usual_run - run : run - reader->usual_run;
    size = align_up(size + reader->usual_run / 8 + 1, reader->block_size);
    if (size > LARGEST_READ) size = LARGEST_READ;
    if (size > reader->file->size - offset) size = reader->file->size - offset;

    reader->window.size = 0;
    if (!buffer_reserve(&reader->window, LARGEST_READ + READ_ALIGNMENT)) return FAIL_OUT_OF_MEMORY(error);
    acp_result result = reader->file->read(reader->file, offset, aligned_for_reading(reader->window.bytes),
                                           (size_t)size, error);
    reader->window_offset = offset;
    if (result == ACP_OK) reader->window.size = (size_t)size;
    return result;
}

/* A chain that has looped stays in the loop, so its last block is one that it met before. */
static bool ends_in_a_loop(const uint32_t *visited, uint32_t count) {
    bool repeated = false;
    for (uint32_t i = 0; i + 1 < count; i++) repeated |= visited[i] == visited[count - 1];
    return repeated;
}

acp_result chain_read(chain_reader *reader, uint32_t offset, void *bytes, uint32_t size, acp_error *error) {
    uint32_t body_size = reader->block_size - CHAIN_LINK_SIZE, count = 0;
    uint32_t *visited = buffer_reserve(&reader->visited, (size / body_size + 1) * sizeof *visited);
    if (!visited) return FAIL_OUT_OF_MEMORY(error);

    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = size - done < body_size ? size - done : body_size;
        uint64_t end = (uint64_t)offset + CHAIN_LINK_SIZE + piece;
        if (offset < DAT_HEADER_END || end > reader->file->size) return ACP_DAMAGED;
        note_block(reader, offset);
        if (offset < reader->window_offset || end > reader->window_offset + reader->window.size) {
            acp_result result = fill_window(reader, offset, error);
            if (result != ACP_OK) return result;
        }
        const uint8_t *block = aligned_for_reading(reader->window.bytes) + (offset - reader->window_offset);
        memcpy((uint8_t *)bytes + done, block + CHAIN_LINK_SIZE, piece);
        visited[count++] = offset;
        memcpy(&offset, block, CHAIN_LINK_SIZE);
    }
    return ends_in_a_loop(visited, count) ? ACP_DAMAGED : ACP_OK;
}

void chain_reader_free(chain_reader *reader) {
    buffer_free(&reader->window);
    buffer_free(&reader->visited);
}
