#include "cli/assets.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/progress.h"
#include "frontend/packs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

static const command *const commands[] = {
    &bake_command, //
    &status_command, &update_command, &verify_command,   &info_command,    &dump_command,
    &sky_command,    &export_command, &scan_command,     &frame_command,   &pose_command,
    &dress_command,  &effect_command, &particle_command, &face_command,    &list_command,
    &uses_command,   &diff_command,   &map_command,      &extract_command,
};

enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

static bool is_word(const char *word, const char *wanted) {
    return strcmp(word, wanted) == 0;
}

/* ---- Help ---- */

typedef struct usage {
    char text[512];
} usage;

/* Such as "--out FILE". */
static usage form_of(const parameter *described) {
    usage form;
    if (described->flags & OPERAND)
        snprintf(form.text, sizeof form.text, "%s", described->value);
    else
        snprintf(form.text, sizeof form.text, "--%s%s%s", described->name, described->value ? " " : "",
                 described->value ? described->value : "");
    return form;
}

static usage usage_of(const command *described) {
    usage line;
    snprintf(line.text, sizeof line.text, "acbake %s", described->name);
    FOR_EACH_PARAMETER (each, described->takes) {
        size_t length = strlen(line.text);
        snprintf(line.text + length, sizeof line.text - length,
                 (*each)->flags & REQUIRED ? " %.64s%s" : " [%.64s]%s", form_of(*each).text,
                 (*each)->flags & REPEATS ? "..." : "");
    }
    return line;
}

static void print_option(const parameter *described) {
    if (!(described->flags & OPERAND)) print("  %-20s %s\n", form_of(described).text, described->help);
}

static void print_command_help(const command *described) {
    print("Usage: %s\n\n%s.\n\n%s\n\nOptions:\n", usage_of(described).text, described->summary,
          described->details);
    FOR_EACH_PARAMETER (each, described->takes) print_option(*each);
    print_option(&help_option);
}

static void print_program_help(void) {
    print("Usage: acbake COMMAND [ARGUMENTS]\n\n"
          "Bakes Asheron's Call's DAT files into a pack that a client can use where it lies.\n\n"
          "Commands:\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++) print("  %-15s %s\n", commands[i]->name, commands[i]->summary);
    print("\nOptions:\n"
          "  --help     print this help; after a command, print that command's\n"
          "  --version  print the release and the recipe\n\n"
          "Exit status: 0 done, 1 failed, 2 wrong usage, 3 status found work to do or diff\n"
          "a difference, 128 + the signal when interrupted.\n\n"
          "To begin: acbake bake --dat-dir \"path/to/Asheron's Call\" --out dereth.acpack\n");
}

/* ---- Running ---- */

/* `words` ends with NULL. `*used` gets how many of them the name takes. */
static const command *find_command(char **words, int *used) {
    char both[64];
    snprintf(both, sizeof both, "%s %s", words[0], words[1] ? words[1] : "");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        *used = strchr(commands[i]->name, ' ') ? 2 : 1;
        if (is_word(*used == 2 ? both : words[0], commands[i]->name)) return commands[i];
    }
    return NULL;
}

static int run_on_pack(const command *chosen, const arguments *given, acp_error *error) {
    acp_pack *pack = open_pack(given->pack, error);
    if (!pack) return EXIT_FAILED;
    int status = chosen->run_on_pack(given, pack, error);
    acp_close(pack);
    return status;
}

static int run(const command *chosen, const arguments *given, acp_error *error) {
    int status = chosen->run ? chosen->run(given, error) : run_on_pack(chosen, given, error);
    return confirm_packs(error) == ACP_OK ? status : EXIT_FAILED;
}

static int parse_and_run(const command *chosen, int count, char **words) {
    acp_error error = {0};
    arguments given;
    int status = parse_arguments(chosen->takes, count, words, &given, &error);
    if (is_given(&given, &help_option)) {
        print_command_help(chosen);
        free_arguments(&given);
        return EXIT_DONE;
    }

    /* A launcher gets its first and last event whatever goes wrong, signals and wrong usage included. */
    bool emits_events = is_given(&given, &progress_json_option);
    if (emits_events) {
        defer_signals();
        emit_started(output_pack(&given));
    }
    if (!status) status = console_failure() ? EXIT_FAILED : run(chosen, &given, &error);
    free_arguments(&given);

    if (status == EXIT_DONE || !*error.message) return status;
    if (emits_events) emit_error(error.message);
    say("%s", error.message);
    if (status == EXIT_MISUSE) say("usage: %s", usage_of(chosen).text);
    return status;
}

static int refuse_command(const char *word) {
    char names[128] = "";
    size_t length = strlen(word);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strncmp(commands[i]->name, word, length) == 0 && commands[i]->name[length] == ' ')
            snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? ", " : "",
                     commands[i]->name + length + 1);
    if (*names)
        say("'%s' is followed by one of %s", word, names);
    else
        say("'%s' is not a command; `acbake --help` lists them", word);
    return EXIT_MISUSE;
}

static int dispatch(int count, char **words) {
    if (count < 1) {
        say("no command is given; `acbake --help` lists them");
        return EXIT_MISUSE;
    }
    if (is_word(words[0], "--version")) {
        print("acbake %s (recipe %" PRIu32 ")\n", acp_version(), acp_recipe());
        return EXIT_DONE;
    }
    bool asks_for_help = is_word(words[0], "--help") || is_word(words[0], "-h") || is_word(words[0], "help");
    if (asks_for_help && count == 1) {
        print_program_help();
        return EXIT_DONE;
    }

    int used;
    const command *chosen = find_command(words + asks_for_help, &used);
    if (!chosen) return refuse_command(words[asks_for_help]);
    if (!asks_for_help) return parse_and_run(chosen, count - (used - 1), words + (used - 1));
    print_command_help(chosen);
    return EXIT_DONE;
}

int main(int count, char **words) {
    console_open();
    catch_signals();
    int status = dispatch(count - 1, words + 1);
    console_flush();
    if (!console_failure()) return status;
    /* The reader has had enough, as in `acbake dump | head`. A cancelled bake has said so already. */
    bool has_no_reader = console_failure() == UV_EPIPE || console_failure() == UV_EOF;
    if (has_no_reader && status != EXIT_FAILED) return EXIT_NO_READER;
    say("cannot write to standard output: %s", uv_strerror(console_failure()));
    return status == EXIT_DONE || status == EXIT_HAS_WORK ? EXIT_FAILED : status;
}
