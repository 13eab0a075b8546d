#include "format/kinds.h"

const char *section_content(section_id section) {
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) {
        const kind_layout *layout = kind_layout_of(kind);
        if (section >= layout->records && section <= layout->last_section) return layout->info.plural;
    }
    return section_name(section);
}

void index_add(buffer *words, uint32_t key) {
    uint32_t count = BUFFER_COUNT(*words, pack_index_word);
    pack_index_word last = count ? BUFFER_ITEMS(*words, pack_index_word)[count - 1] : (pack_index_word){0};
    for (; count <= key / KEYS_IN_A_WORD; count++) {
        pack_index_word empty = {.rank = last.rank + (uint32_t)__builtin_popcount(last.present)};
        buffer_append(words, &empty, sizeof empty);
    }
    if (!words->failed)
        BUFFER_ITEMS(*words, pack_index_word)[count - 1].present |= 1u << key % KEYS_IN_A_WORD;
}
