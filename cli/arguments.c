#include "cli/arguments.h"

#include "acbake.h"
#include "cli/failure.h"
#include "cli/kinds.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

const option_description option_descriptions[OPTION_COUNT] = {
    [OPTION_DAT_DIR] = {"dat-dir", "DIR", "the directory of client_portal.dat and client_cell_1.dat"},
    [OPTION_OUT] = {"out", "FILE", "the file to write"},
    [OPTION_THREADS] = {"threads", "N", "use N threads instead of one for each core"},
    [OPTION_PROGRESS_JSON] = {"progress-json", NULL,
                              "print progress events on stdout, one JSON object a line"},
    [OPTION_STRICT] = {"strict", NULL, "fail, and write nothing, if any record has a problem"},
    [OPTION_FORCE] = {"force", NULL, "replace a file that is not a pack, or a newer pack"},
    [OPTION_VERIFY] = {"verify", NULL, "check every byte, whatever the stamp says"},
    [OPTION_KIND] = {"kind", "KIND", "take only assets of this kind; may be repeated"},
    [OPTION_ID] = {"id", "ID", "take only assets with this hex id; may be repeated"},
    [OPTION_DAY_GROUP] = {"day-group", "N", "the day group, counted from 0"},
    [OPTION_TIME] = {"time", "T", "the fraction of the day: at least 0 and below 1"},
    [OPTION_JSON] = {"json", NULL, "print one JSON object"},
    [OPTION_HELP] = {"help", NULL, "print this help"},
};

/* What getopt_long returns, apart from its marks for mistakes. */
enum { CODE_OPERAND = 1, CODE_FIRST_OPTION = 256 };

/* ---- Values ---- */

/* Stricter than strtoull alone, which takes spaces, signs and trailing text. */
static bool parse_unsigned(const char *text, int base, uint32_t *value) {
    size_t length = strspn(text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    unsigned long long wide = strtoull(text, NULL, base);
    *value = (uint32_t)wide;
    return length > 0 && !text[length] && wide <= UINT32_MAX;
}

static int take_id(arguments *parsed, const char *text, acp_error *error) {
    bool has_prefix = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    uint32_t id;
    if (!parse_unsigned(has_prefix ? text + 2 : text, 16, &id))
        return MISUSE(error, "'%s' is not an id: give up to 8 hex digits, such as 0x01001348", text);
    for (uint32_t i = 0; i < parsed->id_count; i++)
        if (parsed->ids[i] == id) return EXIT_DONE;
    parsed->ids[parsed->id_count++] = id;
    return EXIT_DONE;
}

static int take_kind(arguments *parsed, const char *text, acp_error *error) {
    for (uint32_t kind = 0; kind < ROW_KIND_COUNT; kind++) {
        if (strcmp(text, row_kind_names[kind]) != 0) continue;
        parsed->kinds |= 1u << kind;
        return EXIT_DONE;
    }
    return MISUSE(error, "'%s' is not a kind; the kinds are " ROW_KIND_LIST, text);
}

static int take_threads(arguments *parsed, const char *text, acp_error *error) {
    uint32_t *count = &parsed->thread_count;
    if (parse_unsigned(text, 10, count) && *count >= 1 && *count <= ACB_MAX_THREADS) return EXIT_DONE;
    return MISUSE(error, "--threads takes a number from 1 to %d, not '%s'", ACB_MAX_THREADS, text);
}

static int take_day_group(arguments *parsed, const char *text, acp_error *error) {
    if (parse_unsigned(text, 10, &parsed->day_group)) return EXIT_DONE;
    return MISUSE(error, "--day-group takes a whole number from 0 up, not '%s'", text);
}

static int take_time(arguments *parsed, const char *text, acp_error *error) {
    char *end;
    parsed->time = strtof(text, &end);
    if (!*end && parsed->time >= 0 && parsed->time < 1) return EXIT_DONE;
    return MISUSE(error, "--time takes a fraction of the day, at least 0 and below 1, not '%s'", text);
}

/* ---- Words ---- */

static int take_option(arguments *parsed, option_name name, const char *value, acp_error *error) {
    const option_description *option = &option_descriptions[name];
    bool repeated = has_option(parsed, name);
    parsed->given |= 1u << name;
    if (!option->value) return EXIT_DONE;
    if (!value || !*value) return MISUSE(error, "--%s needs a value", option->name);
    if (repeated && name != OPTION_KIND && name != OPTION_ID)
        return MISUSE(error, "--%s is given twice", option->name);

    switch (name) {
    case OPTION_DAT_DIR: parsed->dat_directory = value; return EXIT_DONE;
    case OPTION_OUT: parsed->out = value; return EXIT_DONE;
    case OPTION_THREADS: return take_threads(parsed, value, error);
    case OPTION_KIND: return take_kind(parsed, value, error);
    case OPTION_ID: return take_id(parsed, value, error);
    case OPTION_DAY_GROUP: return take_day_group(parsed, value, error);
    default: return take_time(parsed, value, error);
    }
}

static int take_operand(const syntax *expected, arguments *parsed, const char *word, acp_error *error) {
    if (expected->operand_count >= 1 && !parsed->pack) {
        parsed->pack = word;
        return *word ? EXIT_DONE : MISUSE(error, "the pack's path is empty");
    }
    if (expected->operand_count == 2 && !parsed->id_count) return take_id(parsed, word, error);
    return MISUSE(error, "unexpected argument '%s'", word);
}

/* Acts on one answer of getopt_long, which has just read `word`. */
static int take_code(const syntax *expected, arguments *parsed, int code, const char *word,
                     acp_error *error) {
    if (code == CODE_OPERAND) return take_operand(expected, parsed, word, error);
    if (code == 'h') return take_option(parsed, OPTION_HELP, NULL, error);
    if (code == ':') return take_option(parsed, (option_name)(optopt - CODE_FIRST_OPTION), NULL, error);
    if (code < CODE_FIRST_OPTION)
        return MISUSE(error, optopt >= CODE_FIRST_OPTION ? "'%s' takes no value" : "unknown option '%s'",
                      word);

    /* `--out --force` is a forgotten value, not a file named "--force". */
    bool is_next_option = optarg && !strchr(word, '=') && strncmp(optarg, "--", 2) == 0;
    if (is_next_option) optind--;
    return take_option(parsed, (option_name)(code - CODE_FIRST_OPTION), is_next_option ? NULL : optarg,
                       error);
}

static void list_options(const syntax *expected, struct option options[OPTION_COUNT + 1]) {
    for (int name = 0; name < OPTION_COUNT; name++) {
        if (!takes_option(expected, (option_name)name)) continue;
        const option_description *option = &option_descriptions[name];
        *options++ = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                     CODE_FIRST_OPTION + name};
    }
    *options = (struct option){0};
}

static int check_complete(const syntax *expected, const arguments *parsed, acp_error *error) {
    if (expected->operand_count >= 1 && !parsed->pack) return MISUSE(error, "the pack's path is missing");
    if (expected->operand_count == 2 && !parsed->id_count) return MISUSE(error, "the id is missing");
    for (int name = 0; name < OPTION_COUNT; name++)
        if ((expected->required_options & ~parsed->given) >> name & 1)
            return MISUSE(error, "--%s is required", option_descriptions[name].name);
    return EXIT_DONE;
}

int parse_arguments(const syntax *expected, int count, char **words, arguments *parsed, acp_error *error) {
    *parsed = (arguments){.ids = calloc((size_t)count, sizeof *parsed->ids)};
    if (!parsed->ids) return OUT_OF_MEMORY(error);
    struct option options[OPTION_COUNT + 1];
    list_options(expected, options);

    int status = EXIT_DONE;
    for (;;) {
        const char *word = words[optind];
        int code = getopt_long(count, words, "-:h", options, NULL);
        if (code < 0) break;
        int taken = take_code(expected, parsed, code, word, status ? NULL : error);
        if (!status) status = taken;
    }
    /* What follows "--". */
    for (int i = optind; i < count && !status; i++) status = take_operand(expected, parsed, words[i], error);
    return status ? status : check_complete(expected, parsed, error);
}

void free_arguments(arguments *parsed) {
    free(parsed->ids);
}
