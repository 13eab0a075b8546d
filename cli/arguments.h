/* The command line, checked and converted. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "acpack/result.h"
#include "cli/kinds.h"

#include <stdbool.h>

typedef enum option_name {
    OPTION_DAT_DIR,
    OPTION_OUT,
    OPTION_THREADS,
    OPTION_PROGRESS_JSON,
    OPTION_STRICT,
    OPTION_FORCE,
    OPTION_VERIFY,
    OPTION_KIND,
    OPTION_ID,
    OPTION_DAY_GROUP,
    OPTION_TIME,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT,
} option_name;

#define OPTION_BIT(name) (1u << OPTION_##name)

typedef struct option_description {
    const char *name;
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;
} option_description;

extern const option_description option_descriptions[OPTION_COUNT];

/* What one command takes. */
typedef struct syntax {
    uint32_t options, required_options; /* OPTION_BITs */
    uint32_t operand_count;             /* of PACK and ID, in that order */
} syntax;

static inline bool takes_option(const syntax *expected, option_name name) {
    return (expected->options | OPTION_BIT(HELP)) >> name & 1;
}

typedef struct arguments {
    uint32_t given; /* OPTION_BITs */
    const char *pack, *dat_directory, *out;
    uint32_t thread_count, day_group;
    float time;
    uint32_t kinds; /* a bit for each row_kind */
    uint32_t *ids;  /* the ID operand, or each --id */
    uint32_t id_count;
} arguments;

static inline bool has_option(const arguments *parsed, option_name name) {
    return parsed->given >> name & 1;
}

static inline bool wants_kind(const arguments *parsed, row_kind kind) {
    return !parsed->kinds || parsed->kinds >> kind & 1;
}

/* words[0] is the command's name. Returns an exit status. The words after a mistake are still read,
 * because they may say how to report it. Call free_arguments in either case. */
int parse_arguments(const syntax *expected, int count, char **words, arguments *parsed, acp_error *error);

void free_arguments(arguments *parsed);

#endif
