/* Reaches into a built DAT file, to damage its header and directory. */
#ifndef TESTS_SUPPORT_DAT_DAMAGE_H
#define TESTS_SUPPORT_DAT_DAMAGE_H

#include "tests/support/suite.h"
#include "tests/support/test_world.h"

typedef struct header_words {
    uint32_t magic, block_size, file_size, data_set, subset, free_list[3], root;
} header_words;

typedef struct entry_words {
    uint32_t flags, id, offset, size, date, iteration;
} entry_words;

typedef struct node_words {
    uint32_t next_block, children[62], count;
    entry_words entries[61];
} node_words;

/* With blocks of this size, a directory node is in one piece. */
enum { WHOLE_NODE_BLOCK = 2048 };

static inline header_words *header_in(buffer file) {
    return (header_words *)(file.bytes + 0x140);
}

static inline node_words *node_in(buffer file, uint32_t offset) {
    return (node_words *)(file.bytes + offset);
}

static inline node_words *root_in(buffer file) {
    return node_in(file, header_in(file)->root);
}

static inline entry_words *entry_in(buffer file, uint32_t id) {
    node_words *node = root_in(file);
    for (;;) {
        uint32_t place = 0;
        while (place < node->count && node->entries[place].id < id) place++;
        if (place < node->count && node->entries[place].id == id) return &node->entries[place];
        REQUIRE(node->children[0]);
        node = node_in(file, node->children[place]);
    }
}

/* The bake and the scan both refuse the files, naming this one and giving a cause with these words. */
void expect_refusal(const test_dats *dats, uint32_t file, const char *words);

#endif
