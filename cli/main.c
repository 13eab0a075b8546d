#include "cli/console.h"
#include "cli/events.h"
#include "cli/failure.h"
#include "cli/help.h"
#include "cli/signals.h"

#include <string.h>
#include <uv.h>

static bool is_word(const char *word, const char *wanted) {
    return strcmp(word, wanted) == 0;
}

static const command *find_command(const char *name) {
    for (const command *each = commands; each->name; each++)
        if (is_word(name, each->name)) return each;
    return NULL;
}

static int run(const command *chosen, const arguments *given, acp_error *error) {
    if (chosen->run) return chosen->run(given, error);
    acp_pack *pack = acp_open(given->pack, error);
    if (!pack) return EXIT_FAILED;
    int status = chosen->run_on_pack(given, pack, error);
    acp_close(pack);
    return status;
}

static int parse_and_run(const command *chosen, int count, char **words) {
    acp_error error = {0};
    arguments given;
    int status = parse_arguments(&chosen->takes, count, words, &given, &error);
    if (has_option(&given, OPTION_HELP)) {
        print_command_help(chosen);
        free_arguments(&given);
        return EXIT_DONE;
    }

    /* A launcher gets its first and last event whatever goes wrong, signals and wrong usage included. */
    bool emits_events = has_option(&given, OPTION_PROGRESS_JSON);
    if (emits_events) {
        defer_signals();
        emit_started(given.out ? given.out : given.pack ? given.pack : "");
    }
    if (!status) status = console_failure() ? EXIT_FAILED : run(chosen, &given, &error);
    free_arguments(&given);

    if (status == EXIT_DONE || !*error.message) return status;
    if (emits_events) emit_error(error.message);
    say("%s", error.message);
    if (status == EXIT_MISUSE) say("usage: acbake %s %s", chosen->name, chosen->usage);
    return status;
}

static int dispatch(int count, char **words) {
    if (count < 1) {
        say("no command is given; `acbake --help` lists them");
        return EXIT_MISUSE;
    }
    if (is_word(words[0], "--version")) {
        print_version();
        return EXIT_DONE;
    }
    bool asks_for_help = is_word(words[0], "--help") || is_word(words[0], "-h") || is_word(words[0], "help");
    if (asks_for_help && count == 1) {
        print_program_help();
        return EXIT_DONE;
    }

    const char *name = words[asks_for_help ? 1 : 0];
    const command *chosen = find_command(name);
    if (!chosen) {
        say("'%s' is not a command; `acbake --help` lists them", name);
        return EXIT_MISUSE;
    }
    if (!asks_for_help) return parse_and_run(chosen, count, words);
    print_command_help(chosen);
    return EXIT_DONE;
}

int main(int count, char **words) {
    console_open();
    catch_signals();
    int status = dispatch(count - 1, words + 1);
    console_flush();
    if (!console_failure()) return status;
    say("cannot write to standard output: %s", uv_strerror(console_failure()));
    return status == EXIT_DONE || status == EXIT_HAS_WORK ? EXIT_FAILED : status;
}
