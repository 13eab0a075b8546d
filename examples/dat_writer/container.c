/* Records to blocks, under a directory and a header. */
#include "examples/dat_writer/store.h"

#include <errno.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_OFFSET = 0x140, FIRST_BLOCK = 0x400, NODE_ENTRIES = 61, JUNK_BYTE = 0xCD };
enum { MAGIC = 0x5442, HIGH_RES_SUBSET = 0x69466948 };

typedef struct entry {
    uint16_t flags, version;
    uint32_t id, offset, size, date;
    int32_t iteration;
} entry;

typedef struct node {
    uint32_t children[NODE_ENTRIES + 1], count;
    entry entries[NODE_ENTRIES];
} node;

typedef struct container {
    container_def def;
    buffer file;
    uint32_t *places; /* NULL, or where the nth block to be written lies */
    uint32_t block_count;
    struct libdeflate_compressor *compressor;
} container;

/* One level of the directory: its entries, and unless it is the lowest, the nodes between them. */
typedef struct level {
    buffer entries, children;
} level;

static uint32_t block_offset(const container *out, uint32_t number) {
    return FIRST_BLOCK + (out->places ? out->places[number] : number) * out->def.block_size;
}

static void grow_to(container *out, size_t size) {
    size_t extra = size > out->file.size ? size - out->file.size : 0;
    void *room = buffer_extend(&out->file, extra);
    if (room) memset(room, out->def.junk ? JUNK_BYTE : 0, extra);
}

/* Where a record's second block leads, which is where a broken chain breaks. */
static uint32_t second_link(record_storage storage, uint32_t first, uint32_t valid) {
    switch (storage) {
    case RECORD_CHAIN_ENDS_EARLY: return 0;
    case RECORD_CHAIN_LOOPS: return first;
    case RECORD_CHAIN_LEAVES_FILE: return 0x7FFFFC00;
    default: return valid;
    }
}

static uint32_t write_chain(container *out, const uint8_t *bytes, size_t size, record_storage storage) {
    size_t room = out->def.block_size - sizeof(uint32_t), done = 0;
    uint32_t first = block_offset(out, out->block_count);
    do {
        size_t piece = size - done < room ? size - done : room;
        uint32_t offset = block_offset(out, out->block_count++);
        uint32_t next = done + piece < size ? block_offset(out, out->block_count) : 0;
        if (done == room) next = second_link(storage, first, next);
        grow_to(out, (size_t)offset + out->def.block_size);
        if (out->file.failed) return 0;
        memcpy(out->file.bytes + offset, &next, sizeof next);
        if (piece) memcpy(out->file.bytes + offset + sizeof next, bytes + done, piece);
        done += piece;
    } while (done < size);
    return first;
}

static buffer compress(container *out, buffer plain) {
    buffer packed = {0};
    uint32_t size = (uint32_t)plain.size;
    buffer_append(&packed, &size, sizeof size);
    if (!out->compressor) out->compressor = libdeflate_alloc_compressor(1);
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    void *room = out->compressor ? buffer_reserve(&packed, bound) : NULL;
    if (room)
        packed.size +=
            libdeflate_zlib_compress(out->compressor, size ? plain.bytes : room, size, room, bound);
    else
        out->file.failed = true;
    return packed;
}

static entry write_record(container *out, const written_record *record) {
    bool compressing =
        record->storage == RECORD_COMPRESSED || (record->storage == RECORD_PLAIN && out->def.compressed);
    buffer stored = compressing ? compress(out, record->bytes) : record->bytes;
    entry written = {.flags = compressing || record->storage == RECORD_ALREADY_COMPRESSED,
                     .version = 2,
                     .id = record->id,
                     .offset = write_chain(out, stored.bytes, stored.size, record->storage),
                     .size = (uint32_t)stored.size,
                     .iteration = 1};
    if (compressing) buffer_free(&stored);
    return written;
}

static uint32_t write_node(container *out, const level *from, uint32_t first, uint32_t count) {
    node written;
    memset(&written, out->def.junk ? JUNK_BYTE : 0, sizeof written);
    written.count = count;
    written.children[0] = out->def.debug_leaves ? 0xCDCDCDCD : 0;
    if (count) memcpy(written.entries, BUFFER_ITEMS(from->entries, entry) + first, count * sizeof(entry));
    if (from->children.size)
        memcpy(written.children, BUFFER_ITEMS(from->children, uint32_t) + first,
               (count + 1) * sizeof(uint32_t));
    return write_chain(out, (const uint8_t *)&written, sizeof written, RECORD_PLAIN);
}

/* Spreads a level over as few nodes as will hold it. The entry between two nodes moves up. */
static level write_level(container *out, const level *from) {
    uint32_t total = BUFFER_COUNT(from->entries, entry);
    uint32_t node_count = total / (out->def.node_capacity + 1) + 1;
    level above = {0};
    for (uint32_t i = 0, first = 0; i < node_count; i++) {
        uint32_t end = (uint32_t)((uint64_t)(total + 1) * (i + 1) / node_count) - 1;
        uint32_t offset = write_node(out, from, first, end - first);
        buffer_append(&above.children, &offset, sizeof offset);
        if (end < total)
            buffer_append(&above.entries, BUFFER_ITEMS(from->entries, entry) + end, sizeof(entry));
        first = end + 1;
    }
    return above;
}

/* Returns the root's offset. */
static uint32_t write_blocks(container *out, buffer records) {
    level current = {0};
    for (uint32_t i = 0; i < BUFFER_COUNT(records, written_record); i++) {
        entry written = write_record(out, BUFFER_ITEMS(records, written_record) + i);
        buffer_append(&current.entries, &written, sizeof written);
    }
    uint32_t root = 0;
    for (;;) {
        out->file.failed |= current.entries.failed || current.children.failed;
        if (current.children.size == sizeof root) memcpy(&root, current.children.bytes, sizeof root);
        bool done = root || out->file.failed;
        level above = done ? (level){0} : write_level(out, &current);
        buffer_free(&current.entries);
        buffer_free(&current.children);
        if (done) return root;
        current = above;
    }
}

/* Readies a container that has been written once, which counted its blocks, to be written again. */
static void shuffle_places(container *out) {
    out->places = calloc(out->block_count + 1, sizeof *out->places);
    out->file.failed |= !out->places;
    uint64_t state = out->def.shuffle_seed;
    for (uint32_t i = 0; out->places && i < out->block_count; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        uint32_t other = (uint32_t)(state >> 32) % (i + 1);
        out->places[i] = out->places[other];
        out->places[other] = i;
    }
    out->block_count = 0;
    out->file.size = 0;
}

static void write_header(container *out, uint32_t file, uint32_t root) {
    uint32_t data_set = file == ACP_DAT_CELL ? 2 : 1, spare = out->def.junk ? 0xCDCDCDCD : 0;
    uint32_t subset = file == ACP_DAT_HIGHRES ? HIGH_RES_SUBSET : file == ACP_DAT_CELL;
    uint32_t header[] = {
        MAGIC, out->def.block_size, (uint32_t)out->file.size, data_set, subset, spare, spare, spare, root};
    memset(out->file.bytes, 0, HEADER_OFFSET);
    memcpy(out->file.bytes + HEADER_OFFSET, header, sizeof header);
}

buffer dat_writer_build(dat_writer *writer, uint32_t file, const container_def *def) {
    container out = {.def = def ? *def : (container_def){0}, .file.failed = writer->failed};
    if (!out.def.block_size) out.def.block_size = file == ACP_DAT_CELL ? 256 : 1024;
    if (!out.def.node_capacity) out.def.node_capacity = NODE_ENTRIES;
    uint32_t root = write_blocks(&out, writer->records[file]);
    if (out.def.shuffle_seed) {
        shuffle_places(&out);
        root = write_blocks(&out, writer->records[file]);
    }
    if (!out.file.failed) write_header(&out, file, root);
    free(out.places);
    libdeflate_free_compressor(out.compressor);
    return out.file;
}

const char *dat_writer_file_name(uint32_t file) {
    static const char *const names[] = {[ACP_DAT_PORTAL] = "client_portal.dat",
                                        [ACP_DAT_CELL] = "client_cell_1.dat",
                                        [ACP_DAT_HIGHRES] = "client_highres.dat"};
    return names[file];
}

static bool save_bytes(const char *directory, const char *name, buffer contents) {
    buffer path = {0};
    buffer_append(&path, directory, strlen(directory));
    buffer_append(&path, "/", 1);
    buffer_append(&path, name, strlen(name) + 1);
    errno = ENOMEM;
    FILE *stream = path.failed || contents.failed ? NULL : fopen((const char *)path.bytes, "wb");
    buffer_free(&path);
    if (!stream) return false;
    bool written = fwrite(contents.bytes, 1, contents.size, stream) == contents.size;
    return fclose(stream) == 0 && written;
}

bool dat_writer_save(dat_writer *writer, const char *directory, const container_def *def) {
    bool saved = true;
    for (uint32_t file = 0; saved && file < ACP_DAT_COUNT; file++) {
        if (!dat_writer_has_file(writer, file)) continue;
        buffer contents = dat_writer_build(writer, file, def);
        saved = save_bytes(directory, dat_writer_file_name(file), contents);
        buffer_free(&contents);
    }
    return saved;
}
