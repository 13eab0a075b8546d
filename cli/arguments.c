#include "cli/arguments.h"

#include "acbake.h"
#include "cli/output/exit.h"
#include "frontend/values.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- Shared parameters ---- */

int convert_id(argument *given, acp_error *error) {
    if (parse_id(given->text, &given->number)) return EXIT_DONE;
    return MISUSE(
        error,
        "'%s' is not an id: give up to 8 hex digits, such as 0x01001348, or a landblock's 4, such as A9B4",
        given->text);
}

int convert_count(argument *given, acp_error *error) {
    if (parse_count(given->text, 0, UINT32_MAX, &given->number)) return EXIT_DONE;
    return MISUSE(error, "--%s takes a whole number from 0 up, not '%s'", given->of->name, given->text);
}

int convert_within(argument *given, uint32_t least, uint32_t most, acp_error *error) {
    if (parse_count(given->text, least, most, &given->number)) return EXIT_DONE;
    return MISUSE(error, "--%s takes a number from %" PRIu32 " to %" PRIu32 ", not '%s'", given->of->name,
                  least, most, given->text);
}

int convert_real(argument *given, acp_error *error) {
    if (!parse_numbers(given->text, 1, given->reals))
        return MISUSE(error, "--%s takes a number, not '%s'", given->of->name, given->text);
    given->real = strtod(given->text, NULL);
    return EXIT_DONE;
}

int convert_vector(argument *given, acp_error *error) {
    if (parse_numbers(given->text, 3, given->reals)) return EXIT_DONE;
    return MISUSE(error, "--%s takes three numbers, X,Y,Z, not '%s'", given->of->name, given->text);
}

static int convert_threads(argument *given, acp_error *error) {
    return convert_within(given, 1, ACB_MAX_THREADS, error);
}

const parameter pack_operand = {"the pack's path", "PACK", .flags = OPERAND | REQUIRED};
const parameter id_operand = {"the id", "ID", .flags = OPERAND | REQUIRED, convert_id};
const parameter threads_option = {"threads", "N", "use N threads instead of one for each core",
                                  .convert = convert_threads};
const parameter json_option = {"json", .help = "print one JSON object"};
const parameter json_lines_option = {"json", .help = "print one JSON object a line"};
const parameter progress_json_option = {"progress-json",
                                        .help = "print progress events on stdout, one JSON object a line"};
const parameter help_option = {"help", .help = "print this help"};

/* ---- Asking ---- */

static const argument *find_from(const arguments *given, const argument *first, const parameter *wanted) {
    for (const argument *each = first; each < given->items + given->count; each++)
        if (each->of == wanted) return each;
    return NULL;
}

const argument *find_argument(const arguments *given, const parameter *wanted) {
    return given->count ? find_from(given, given->items, wanted) : NULL;
}

const argument *next_argument(const arguments *given, const argument *previous) {
    return find_from(given, previous + 1, previous->of);
}

const char *given_text(const arguments *given, const parameter *wanted) {
    const argument *found = find_argument(given, wanted);
    return found ? found->text : NULL;
}

uint32_t given_number(const arguments *given, const parameter *wanted) {
    const argument *found = find_argument(given, wanted);
    return found ? found->number : 0;
}

double given_real(const arguments *given, const parameter *wanted) {
    const argument *found = find_argument(given, wanted);
    return found ? found->real : 0;
}

acp_vector given_vector(const arguments *given, const parameter *wanted) {
    const argument *found = find_argument(given, wanted);
    return found ? (acp_vector){found->reals[0], found->reals[1], found->reals[2]} : (acp_vector){0};
}

/* ---- Parsing ---- */

/* What getopt_long returns, apart from its marks for mistakes. */
enum { CODE_OPERAND = 1, CODE_FIRST_OPTION = 256 };

static int take(arguments *parsed, const parameter *of, const char *text, acp_error *error) {
    bool is_repeated = is_given(parsed, of);
    if (of->value && (!text || !*text))
        return MISUSE(error, of->flags & OPERAND ? "%s is empty" : "--%s needs a value", of->name);
    if (is_repeated && !(of->flags & REPEATS))
        return of->value ? MISUSE(error, "--%s is given twice", of->name) : EXIT_DONE;
    argument *added = &parsed->items[parsed->count++];
    *added = (argument){.of = of, .text = text};
    if (of == &pack_operand) parsed->pack = text;
    return of->convert ? of->convert(added, error) : EXIT_DONE;
}

static int take_operand(const parameter_list takes, arguments *parsed, const char *word, acp_error *error) {
    FOR_EACH_PARAMETER (each, takes)
        if ((*each)->flags & OPERAND && ((*each)->flags & REPEATS || !is_given(parsed, *each)))
            return take(parsed, *each, word, error);
    return MISUSE(error, "unexpected argument '%s'", word);
}

/* Acts on one answer of getopt_long, which has just read `word`. */
static int take_code(const parameter_list takes, arguments *parsed, int code, const char *word,
                     acp_error *error) {
    if (code == CODE_OPERAND) return take_operand(takes, parsed, word, error);
    if (code == 'h') return take(parsed, &help_option, NULL, error);
    if (code == ':') return take(parsed, takes[optopt - CODE_FIRST_OPTION], NULL, error);
    if (code < CODE_FIRST_OPTION)
        return MISUSE(error, optopt >= CODE_FIRST_OPTION ? "'%s' takes no value" : "unknown option '%s'",
                      word);

    /* `--out --force` is a forgotten value, not a file named "--force". */
    bool is_next_option = optarg && !strchr(word, '=') && strncmp(optarg, "--", 2) == 0;
    if (is_next_option) optind--;
    return take(parsed, takes[code - CODE_FIRST_OPTION], is_next_option ? NULL : optarg, error);
}

static void list_options(const parameter_list takes, struct option options[MAX_PARAMETERS + 2]) {
    FOR_EACH_PARAMETER (each, takes)
        if (!((*each)->flags & OPERAND))
            *options++ = (struct option){(*each)->name, (*each)->value ? required_argument : no_argument,
                                         NULL, CODE_FIRST_OPTION + (int)(each - takes)};
    *options++ = (struct option){help_option.name, no_argument, NULL, 'h'};
    *options = (struct option){0};
}

static int check_complete(const parameter_list takes, const arguments *parsed, acp_error *error) {
    FOR_EACH_PARAMETER (each, takes)
        if ((*each)->flags & REQUIRED && !is_given(parsed, *each))
            return MISUSE(error, (*each)->flags & OPERAND ? "%s is missing" : "--%s is required",
                          (*each)->name);
    return EXIT_DONE;
}

int parse_arguments(const parameter_list takes, int count, char **words, arguments *parsed,
                    acp_error *error) {
    *parsed = (arguments){.items = calloc((size_t)count, sizeof *parsed->items)};
    if (!parsed->items) return OUT_OF_MEMORY(error);
    struct option options[MAX_PARAMETERS + 2];
    list_options(takes, options);

    int status = EXIT_DONE;
    for (;;) {
        const char *word = words[optind];
        int code = getopt_long(count, words, "-:h", options, NULL);
        if (code < 0) break;
        int taken = take_code(takes, parsed, code, word, status ? NULL : error);
        if (!status) status = taken;
    }
    /* What follows "--". */
    for (int i = optind; i < count && !status; i++) status = take_operand(takes, parsed, words[i], error);
    return status ? status : check_complete(takes, parsed, error);
}

void free_arguments(arguments *parsed) {
    free(parsed->items);
}
