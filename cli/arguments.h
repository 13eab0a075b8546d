/* The command line, checked and converted by the parameters that a command declares. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "acpack.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct parameter parameter;

/* One use of a parameter. */
typedef struct argument {
    const parameter *of;
    const char *text; /* NULL for a switch */
    union {
        uint32_t number;
        uint32_t size[2];
        float reals[7];
        double real;
    };
} argument;

/* Bits of parameter.flags. */
enum { OPERAND = 0x1, REQUIRED = 0x2, REPEATS = 0x4 };

/* An option, or an operand. */
struct parameter {
    const char *name;  /* an option's without its dashes; an operand's as messages give it */
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;
    uint32_t flags;
    /* NULL, or converts the text. Returns an exit status, with a message if it is not EXIT_DONE. */
    int (*convert)(argument *given, acp_error *error);
};

/* Those that several commands take. */
extern const parameter pack_operand, id_operand, threads_option, json_option, json_lines_option,
    progress_json_option, help_option;

/* Converters, which set `number`. */
int convert_id(argument *given, acp_error *error);
int convert_count(argument *given, acp_error *error); /* from 0 up */

/* The body of a converter for a whole number in a range. */
int convert_within(argument *given, uint32_t least, uint32_t most, acp_error *error);

int convert_real(argument *given, acp_error *error);   /* sets `real` */
int convert_vector(argument *given, acp_error *error); /* sets `reals` */

typedef struct arguments {
    argument *items; /* in the order given */
    uint32_t count;
    const char *pack; /* the text of pack_operand */
} arguments;

/* The first use of a parameter, or the one that follows `previous`. NULL if there is none. */
const argument *find_argument(const arguments *given, const parameter *wanted);
const argument *next_argument(const arguments *given, const argument *previous);

static inline bool is_given(const arguments *given, const parameter *wanted) {
    return find_argument(given, wanted) != NULL;
}

/* NULL or 0 if it is not given. */
const char *given_text(const arguments *given, const parameter *wanted);
uint32_t given_number(const arguments *given, const parameter *wanted);
double given_real(const arguments *given, const parameter *wanted);
acp_vector given_vector(const arguments *given, const parameter *wanted);

enum { MAX_PARAMETERS = 16 };

/* A list ends at its first NULL. */
typedef const parameter *parameter_list[MAX_PARAMETERS];

#define FOR_EACH_PARAMETER(each, list)                                                                       \
    for (const parameter *const *(each) = (list); (each) < (list) + MAX_PARAMETERS && *(each); (each)++)

/* words[0] is the command's name. Returns an exit status. The words after a mistake are still read,
 * because they may say how to report it. Call free_arguments in either case. */
int parse_arguments(const parameter_list takes, int count, char **words, arguments *parsed, acp_error *error);

void free_arguments(arguments *parsed);

#endif
