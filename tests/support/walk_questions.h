/* What the files of the pack walker share. */
#ifndef TESTS_SUPPORT_WALK_QUESTIONS_H
#define TESTS_SUPPORT_WALK_QUESTIONS_H

#include "acpack.h"

#include <stddef.h>

/* The walker also runs under the fuzzers, where Check's assertions do not work. */
#undef NDEBUG
#include <assert.h>

enum { WALK_ROOM_SIZE = 1 << 20 };

typedef struct inquiry {
    const acp_pack *pack;
    acp_info info;
    acp_geometry pools; /* from the section directory, unchecked */
    acp_decoder *decoder;
    void *room; /* WALK_ROOM_SIZE bytes for results; what needs more is not asked for */
    uint64_t digest;
} inquiry;

/* Adds bytes to the answer. */
void note_bytes(inquiry *asked, const void *bytes, size_t size);
#define NOTE(asked, value) note_bytes(asked, &(value), sizeof(value))

/* The same for a view, which must lie in the pack. */
void note_view(inquiry *asked, const void *bytes, uint64_t size);
#define NOTE_VIEW(asked, items, count) note_view(asked, items, (uint64_t)(count) * sizeof *(items))

#define RETURN_UNLESS_OK(call)                                                                               \
    do {                                                                                                     \
        acp_result outcome = (call);                                                                         \
        if (outcome != ACP_OK) return outcome;                                                               \
    } while (0)

static inline void assert_range(uint64_t first, uint64_t count, uint64_t total) {
    assert(first + count <= total);
}

/* Every index of the command lies in the geometry, and names one of its vertices. */
void assert_command_fits(const acp_draw_command *command, const acp_geometry *geometry);

/* A question that is asked once, and not of each asset. */
enum { WHOLE_PACK = ACP_KIND_COUNT };

typedef struct question {
    const char *name; /* NULL ends a list */
    acp_kind kind;
    acp_result (*ask)(inquiry *asked, uint32_t id);
} question;

#define QUESTION(kind, ask)                                                                                  \
    { #ask, kind, ask }

extern const question asset_questions[], table_questions[], texel_questions[], scene_questions[];
extern const question outdoor_questions[], motion_questions[], frame_questions[], portal_questions[];

#endif
