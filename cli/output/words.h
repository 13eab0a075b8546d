/* Phrases that several commands share. */
#ifndef CLI_OUTPUT_WORDS_H
#define CLI_OUTPUT_WORDS_H

#include "acbake.h"
#include "acrecords.h"

typedef struct phrase {
    char text[256];
} phrase;

/* The ending of a regular noun. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* By ACP_DAT_*. */
extern const char *const dat_names[ACB_DAT_COUNT];

/* By ACP_BLEND_*. */
extern const char *const blend_names[ACP_BLEND_COUNT];

/* By ACP_FORMAT_*. */
extern const char *const format_names[ACP_FORMAT_BC3 + 1];

/* Such as "1.5 MB". */
phrase describe_size(uint64_t bytes);

/* The record, what is wrong with it, and whether it was left out. */
phrase describe_problem(const acp_problem *problem);

/* Such as "9 textures are low-res, because there is no client_highres.dat". */
phrase describe_art(const acb_art *art);

/* Such as "2 problems, 1 left out". */
phrase describe_problem_count(uint32_t problem_count, uint32_t left_out_count);

#endif
