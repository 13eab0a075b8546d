#include "tests/support/pack_walk.h"

#include "format/hash.h"
#include "loader/pack/pack.h"
#include "tests/support/walk_questions.h"

#include <stdlib.h>

/* A crafted header can claim any number of cells. */
enum { MOST_IDS_OF_A_KIND = 4096 };

struct pack_walker {
    buffer ids[WHOLE_PACK + 1];
    buffer answers;
    acp_decoder *decoder;
    void *room;
};

static const question *const question_lists[] = {asset_questions,   table_questions,  scene_questions,
                                                 outdoor_questions, motion_questions, frame_questions,
                                                 portal_questions,  texel_questions};

void note_bytes(inquiry *asked, const void *bytes, size_t size) {
    asked->digest = XXH3_64bits_withSeed(bytes, size, asked->digest);
}

void note_view(inquiry *asked, const void *bytes, uint64_t size) {
    uint64_t offset = (uintptr_t)bytes - (uintptr_t)asked->info.bytes;
    assert(size == 0 || (offset <= asked->info.size && size <= asked->info.size - offset));
    note_bytes(asked, bytes, (size_t)size);
}

static buffer list_ids(const acp_pack *catalog, acp_kind kind) {
    buffer ids = {0};
    uint32_t id = 0;
    for (uint32_t i = 0; i < acp_count(catalog, kind) && i < MOST_IDS_OF_A_KIND; i++)
        if (acp_id_at(catalog, kind, i, &id) == ACP_OK) buffer_append(&ids, &id, sizeof id);
    uint32_t after_last = id + 1, far_after_last = id + 0x10040;
    buffer_append(&ids, &after_last, sizeof id);
    if (kind != WHOLE_PACK) buffer_append(&ids, &far_after_last, sizeof id);
    assert(!ids.failed);
    return ids;
}

pack_walker *walker_create(const acp_pack *catalog) {
    pack_walker *walker = calloc(1, sizeof *walker);
    assert(walker);
    for (acp_kind kind = 0; kind <= WHOLE_PACK; kind++) walker->ids[kind] = list_ids(catalog, kind);
    size_t answer_count = 0;
    for (size_t list = 0; list < sizeof question_lists / sizeof(question *); list++)
        for (const question *next = question_lists[list]; next->name; next++)
            answer_count += BUFFER_COUNT(walker->ids[next->kind], uint32_t);
    buffer_reserve(&walker->answers, answer_count * sizeof(walk_answer));
    walker->decoder = acp_create_decoder();
    walker->room = malloc(WALK_ROOM_SIZE);
    assert(walker->answers.bytes && walker->decoder && walker->room);
    return walker;
}

void walker_skip_texels(pack_walker *walker) {
    acp_destroy_decoder(walker->decoder);
    walker->decoder = NULL;
}

void walker_destroy(pack_walker *walker) {
    for (acp_kind kind = 0; kind <= WHOLE_PACK; kind++) buffer_free(&walker->ids[kind]);
    buffer_free(&walker->answers);
    acp_destroy_decoder(walker->decoder);
    free(walker->room);
    free(walker);
}

static void ask_of_each(pack_walker *walker, inquiry *asked, const question *what, walk *whole) {
    buffer ids = walker->ids[what->kind];
    for (uint32_t i = 0; i < BUFFER_COUNT(ids, uint32_t); i++) {
        walk_answer answer = {.question = what->name, .id = BUFFER_ITEMS(ids, uint32_t)[i]};
        asked->digest = 0;
        answer.result = what->ask(asked, answer.id);
        answer.digest = asked->digest;
        buffer_append(&walker->answers, &answer, sizeof answer);
        whole->damaged_count += answer.result == ACP_DAMAGED;
        whole->digest =
            XXH3_64bits_withSeed(&answer.result, sizeof answer.result, whole->digest ^ answer.digest);
    }
}

walk walker_walk(pack_walker *walker, const acp_pack *pack) {
    inquiry asked = {.pack = pack, .decoder = walker->decoder, .room = walker->room};
    acp_get_info(pack, &asked.info);
    asked.pools = (acp_geometry){.indices = reader_unchecked(&pack->reader, SECTION_INDICES),
                                 .vertex_count = READER_COUNT(&pack->reader, SECTION_VERTICES, acp_vertex),
                                 .index_count = READER_COUNT(&pack->reader, SECTION_INDICES, uint16_t)};
    walk whole = {0};
    walker->answers.size = 0;
    for (size_t list = 0; list < sizeof question_lists / sizeof(question *); list++) {
        if (question_lists[list] == texel_questions && !walker->decoder) continue;
        for (const question *next = question_lists[list]; next->name; next++)
            ask_of_each(walker, &asked, next, &whole);
    }
    whole.answers = BUFFER_ITEMS(walker->answers, walk_answer);
    whole.answer_count = BUFFER_COUNT(walker->answers, walk_answer);
    return whole;
}

walk walk_pack(const acp_pack *pack) {
    pack_walker *walker = walker_create(pack);
    walk whole = walker_walk(walker, pack);
    whole.answers = NULL;
    walker_destroy(walker);
    return whole;
}
