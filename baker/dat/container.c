#include "baker/dat/container.h"

#include "baker/dat/chain.h"
#include "baker/dat/limits.h"
#include "format/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define REPLACE_ADVICE "; replace it with a valid copy"

enum {
    DAT_MAGIC = 0x5442,
    OLD_HEADER_OFFSET = 0x12C, /* before 2005 */
    LARGEST_BLANK_STUB = 1024,
    NODE_ENTRIES = 61,
    MOST_EXPECTED_RECORDS = 1 << 20,
    ENTRY_COMPRESSED = 0x1,
};

typedef struct stored_header {
    uint32_t magic, block_size, file_size, data_set, subset, free_list[3], root;
} stored_header;

typedef struct stored_entry {
    uint16_t flags, version;
    uint32_t id, offset, size, date;
    int32_t iteration;
} stored_entry;

typedef struct stored_node {
    uint32_t children[NODE_ENTRIES + 1];
    uint32_t count;
    stored_entry entries[NODE_ENTRIES];
} stored_node;

/* ---- The header ---- */

static bool is_blank(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i]) return false;
    return true;
}

static const char *data_set_name(uint32_t data_set) {
    static const char *const names[] = {"unknown", "portal", "cell", "language"};
    return names[data_set <= 3 ? data_set : 0];
}

static acp_result check_header(const stored_header *header, const input_file *file, uint32_t role,
                               acp_error *error) {
    uint32_t data_set = role == ACB_DAT_LANGUAGE ? 3 : role == ACP_DAT_CELL ? 2 : 1;
    if (header->data_set != data_set)
        return FAIL(error, ACP_BAD_DATS, "%s holds the %s data set (%u), not the %s one; was it renamed?",
                    file->path, data_set_name(header->data_set), header->data_set, data_set_name(data_set));
    if (header->file_size > file->size)
        return FAIL(error, ACP_BAD_DATS,
                    "%s is cut off: it has %" PRIu64
                    " of the %u bytes that its header gives; download it again",
                    file->path, file->size, header->file_size);
    if (header->block_size < MIN_BLOCK_SIZE || header->block_size > MAX_BLOCK_SIZE)
        return FAIL(error, ACP_BAD_DATS, "%s has an impossible block size, %u" REPLACE_ADVICE, file->path,
                    header->block_size);
    return ACP_OK;
}

/* A root of 0 afterwards means a stub. */
static acp_result read_header(stored_header *header, const input_file *file, uint32_t role,
                              acp_error *error) {
    uint8_t start[LARGEST_BLANK_STUB] = {0};
    size_t size = file->size < sizeof start ? (size_t)file->size : sizeof start;
    acp_result result = size ? file->read(file, 0, start, size, error) : ACP_OK;
    if (result != ACP_OK) return result;
    memcpy(header, start + DAT_HEADER_OFFSET, sizeof *header);
    uint32_t old_magic;
    memcpy(&old_magic, start + OLD_HEADER_OFFSET, sizeof old_magic);

    bool optional = role == ACP_DAT_HIGHRES || role == ACB_DAT_LANGUAGE;
    if (optional && file->size == size && is_blank(start, size)) return ACP_OK;
    if (size < DAT_HEADER_END)
        return FAIL(error, ACP_BAD_DATS, "%s is cut off: it has only %" PRIu64 " bytes; download it again",
                    file->path, file->size);
    if (header->magic != DAT_MAGIC && old_magic == DAT_MAGIC)
        return FAIL(error, ACP_BAD_DATS,
                    "%s has the layout from before 2005; use the files of a later client", file->path);
    if (header->magic != DAT_MAGIC)
        return FAIL(error, ACP_BAD_DATS, "%s is not a DAT file, or its header is damaged" REPLACE_ADVICE,
                    file->path);
    if (header->root == 0)
        return optional ? ACP_OK
                        : FAIL(error, ACP_BAD_DATS, "%s has no directory" REPLACE_ADVICE, file->path);
    return check_header(header, file, role, error);
}

/* ---- The directory ---- */

typedef struct open_node {
    stored_node node;
    uint32_t offset;
    uint32_t next_child;
} open_node;

typedef struct directory_walk {
    dat_file *dat;
    chain_reader chains;
    open_node path[MAX_DIRECTORY_DEPTH];
    uint32_t depth;
    int64_t last_id;
    uint64_t record_bytes, compressed_bytes;
    acp_error *error;
} directory_walk;

static acp_result directory_damage(const directory_walk *walk, const char *cause, uint32_t where) {
    return FAIL(walk->error, ACP_BAD_DATS, "%s has a damaged directory: %s 0x%08X" REPLACE_ADVICE,
                walk->dat->file->path, cause, where);
}

static acp_result enter_node(directory_walk *walk, uint32_t offset) {
    for (uint32_t i = 0; i < walk->depth; i++)
        if (walk->path[i].offset == offset)
            return directory_damage(walk, "a cycle through the node at", offset);
    if (walk->depth == MAX_DIRECTORY_DEPTH) return directory_damage(walk, "it is too deep at", offset);
    open_node *entered = &walk->path[walk->depth++];
    entered->offset = offset;
    entered->next_child = 0;
    acp_result result = chain_read(&walk->chains, offset, &entered->node, sizeof entered->node, walk->error);
    if (result == ACP_DAMAGED) return directory_damage(walk, "a broken chain in the node at", offset);
    /* Zeros break a chain of several blocks. In one block they would pass for a leaf with no records. */
    if (result == ACP_OK && walk->dat->block_size >= CHAIN_LINK_SIZE + sizeof entered->node &&
        is_blank((const uint8_t *)&entered->node, offsetof(stored_node, entries)))
        return directory_damage(walk, "zeros in place of the node at", offset);
    if (result == ACP_OK && entered->node.count > NODE_ENTRIES)
        return directory_damage(walk, "too many entries in the node at", offset);
    return result;
}

/* What is stored past this much cannot inflate a record any further. Leaving it out of the sum keeps one
 * entry with a damaged size from failing the bake. */
enum { COUNTED_COMPRESSED_SIZE = 64 << 10 };

static void count_bytes(directory_walk *walk, const stored_entry *entry) {
    uint32_t size = entry->size;
    if (size > MAX_IMAGE_RECORD_SIZE || size > walk->dat->file->size) return; /* it is never read */
    walk->record_bytes += size;
    if (entry->flags & ENTRY_COMPRESSED)
        walk->compressed_bytes += size < COUNTED_COMPRESSED_SIZE ? size : COUNTED_COMPRESSED_SIZE;
}

static bool records_overlap(const directory_walk *walk) {
    uint64_t file_size = walk->dat->file->size;
    return walk->record_bytes > file_size + MAX_OVERLAP ||
           walk->compressed_bytes > file_size + MAX_COMPRESSED_OVERLAP;
}

/* Ids must ascend, which also ends a walk that reaches one node by two ways. */
static acp_result add_entries(directory_walk *walk, const stored_entry *stored, uint32_t count) {
    const unsigned largest_size = 0x7FFFFFFF;
    dat_entry *entries = buffer_extend(&walk->dat->entries, count * sizeof *entries);
    if (!entries) return FAIL_OUT_OF_MEMORY(walk->error);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = stored[i].id, size = stored[i].size;
        if (id <= walk->last_id)
            return directory_damage(
                walk, id == walk->last_id ? "a repeated id," : "an id out of order or repeated,", id);
        walk->last_id = id;
        count_bytes(walk, &stored[i]);
        entries[i] =
            (dat_entry){id, stored[i].offset, (size < largest_size ? size : largest_size) & largest_size,
                        (stored[i].flags & ENTRY_COMPRESSED) != 0};
    }
    return ACP_OK;
}

static acp_result step(directory_walk *walk) {
    open_node *current = &walk->path[walk->depth - 1];
    const stored_node *node = &current->node;
    bool leaf = node->children[0] == 0 || node->children[0] == 0xCDCDCDCD;
    uint32_t child = current->next_child++;
    if (leaf || child > node->count) {
        walk->depth--;
        return leaf ? add_entries(walk, node->entries, node->count) : ACP_OK;
    }
    acp_result result = child ? add_entries(walk, &node->entries[child - 1], 1) : ACP_OK;
    return result == ACP_OK ? enter_node(walk, node->children[child]) : result;
}

static acp_result read_directory(dat_file *dat, uint32_t root, acp_error *error) {
    directory_walk *walk = calloc(1, sizeof *walk);
    if (!walk) return FAIL_OUT_OF_MEMORY(error);
    walk->dat = dat;
    walk->chains = (chain_reader){.file = dat->file, .block_size = dat->block_size};
    walk->last_id = -1;
    walk->error = error;
    /* Each record has a block. Room that is never touched costs nothing, and growing would. */
    uint64_t block_count = dat->file->size / dat->block_size;
    buffer_reserve(&dat->entries,
                   (size_t)(block_count < MOST_EXPECTED_RECORDS ? block_count : MOST_EXPECTED_RECORDS) *
                       sizeof(dat_entry));
    acp_result result = enter_node(walk, root);
    while (result == ACP_OK && walk->depth) result = step(walk);
    if (result == ACP_OK && records_overlap(walk))
        result = FAIL(error, ACP_BAD_DATS,
                      "%s has a damaged directory: its records overlap, and add up to far more than the "
                      "file" REPLACE_ADVICE,
                      dat->file->path);
    chain_reader_free(&walk->chains);
    free(walk);
    return result;
}

acp_result dat_open(dat_file *dat, const input_file *file, uint32_t role, acp_error *error) {
    stored_header header = {0};
    acp_result result = read_header(&header, file, role, error);
    *dat = (dat_file){.file = file, .block_size = header.block_size, .subset = header.subset};
    return result == ACP_OK && header.root ? read_directory(dat, header.root, error) : result;
}

void dat_close(dat_file *dat) {
    buffer_free(&dat->entries);
}

/* ---- Lookups ---- */

static uint32_t count_below(const dat_file *dat, uint64_t id) {
    uint32_t low = 0, high = BUFFER_COUNT(dat->entries, dat_entry);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (BUFFER_ITEMS(dat->entries, dat_entry)[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

dat_entries dat_between(const dat_file *dat, uint32_t least, uint32_t most) {
    uint32_t first = count_below(dat, least), count = count_below(dat, (uint64_t)most + 1) - first;
    return (dat_entries){count ? BUFFER_ITEMS(dat->entries, dat_entry) + first : NULL, count};
}

dat_entries dat_of_type(const dat_file *dat, uint32_t type) {
    return dat_between(dat, type << 24, type << 24 | 0xFFFFFF);
}

const dat_entry *dat_find(const dat_file *dat, uint32_t id) {
    return dat_between(dat, id, id).first;
}
