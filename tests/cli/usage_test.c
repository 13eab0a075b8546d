#include "acpack.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const command_names[] = {"bake", "status", "update", "verify", "info",
                                            "dump", "sky",    "export", "scan",   "list",
                                            "uses", "diff",   "map",    "extract"};
static const char *const query_names[] = {"frame", "pose", "dress", "effect", "particle", "face"};

static const struct {
    const char *complaint, *words[7];
} mistakes[] = {
    {"no command", {NULL}},
    {"'cook' is not a command", {"cook"}},
    {"'cook' is not a command", {"help", "cook"}},
    {"one of frame, pose, dress, effect, particle, face", {"query", "cook"}},
    {"--out is required", {"bake", "--dat-dir", "d"}},
    {"--out needs a value", {"bake", "--out"}},
    {"--out needs a value", {"bake", "--out="}},
    {"--out needs a value", {"bake", "--out", "--force"}},
    {"--out is given twice", {"bake", "--out", "a", "--out", "b"}},
    {"unknown option '--fast'", {"bake", "--fast", "--out", "a"}},
    {"unknown option '-x'", {"bake", "--out", "a", "-x"}},
    {"unknown option '--force'", {"update", "p", "--force"}},
    {"'--force=yes' takes no value", {"bake", "--out", "a", "--force=yes"}},
    {"unexpected argument 'b'", {"bake", "--out", "a", "b"}},
    {"from 1 to 256, not '0'", {"bake", "--out", "a", "--threads", "0"}},
    {"from 1 to 256, not '257'", {"bake", "--out", "a", "--threads=257"}},
    {"from 1 to 256, not '-1'", {"bake", "--out", "a", "--threads", "-1"}},
    {"from 1 to 256, not '2x'", {"bake", "--out", "a", "--threads", "2x"}},
    {"not '4294967297'", {"bake", "--out", "a", "--threads", "4294967297"}},
    {"path is missing", {"verify"}},
    {"path is empty", {"status", ""}},
    {"unexpected argument 'q'", {"info", "p", "q"}},
    {"'meshes' is not a kind", {"dump", "p", "--kind", "meshes"}},
    {"'0x' is not an id", {"dump", "p", "--id", "0x"}},
    {"'0x0x1' is not an id", {"dump", "p", "--id", "0x0x1"}},
    {"'100000000' is not an id", {"dump", "p", "--id", "100000000"}},
    {"' 1' is not an id", {"dump", "p", "--id", " 1"}},
    {"the id is missing", {"export", "p", "--out", "a.glb"}},
    {"--time is required", {"sky", "p", "--day-group", "0"}},
    {"not '1'", {"sky", "p", "--day-group", "0", "--time", "1"}},
    {"not '0.999999999'", {"sky", "p", "--day-group", "0", "--time", "0.999999999"}},
    {"not '-0.1'", {"sky", "p", "--day-group", "0", "--time", "-0.1"}},
    {"not 'nan'", {"sky", "p", "--day-group", "0", "--time", "nan"}},
    {"not '-1'", {"sky", "p", "--day-group", "-1", "--time", "0"}},
    {"--dat-dir is required", {"scan"}},
};

START_TEST(a_mistake_is_named_and_exits_with_2) {
    const char *const *words = mistakes[_i].words;
    ending end = expect_exit(2, ACBAKE(words[0], words[1], words[2], words[3], words[4], words[5], words[6]));
    EXPECT_MENTION(end.messages, mistakes[_i].complaint);
    ck_assert_str_eq(end.output, "");
}
END_TEST

START_TEST(each_command_has_help) {
    const char *name = command_names[_i];
    char entry[32], usage[32];
    snprintf(entry, sizeof entry, "\n  %s ", name);
    snprintf(usage, sizeof usage, "Usage: acbake %s ", name);
    ending end = expect_exit(0, ACBAKE("--help"));
    EXPECT_MENTION(end.output, entry);
    end = expect_exit(0, ACBAKE("help", name));
    EXPECT_MENTION(end.output, usage);
    end = expect_exit(0, ACBAKE(name, "--nonsense", "-h"));
    EXPECT_MENTION(end.output, usage);
    ck_assert_str_eq(end.messages, "");
}
END_TEST

/* Without a manual page's changes of font, such as \fB, or the backslashes before its dashes. */
static buffer read_manual(const char *name) {
    buffer text = read_file(path_join(TEST_DATA "/../..", name).text);
    uint8_t *kept = text.bytes;
    for (size_t i = 0; i <= text.size; i++)
        if (text.bytes[i] != '\\')
            *kept++ = text.bytes[i];
        else if (text.bytes[i + 1] == 'f' && i + 2 < text.size)
            i += 2;
    return text;
}

/* "--dat-dir" is no mention of "--dat". */
static bool mentions_option(const char *text, const char *option) {
    size_t length = strlen(option);
    for (; (text = strstr(text, option)); text += length)
        if (text[length] != '-' && !islower((unsigned char)text[length])) return true;
    return false;
}

START_TEST(the_manuals_cover_every_option) {
    static const char *const names[] = {"docs/command-line.md", "cli/acbake.1"};
    buffer manuals[] = {read_manual(names[0]), read_manual(names[1])};
    size_t index = (size_t)_i;
    const char *help =
        index < COUNT_OF(command_names)
            ? expect_exit(0, ACBAKE(command_names[index], "--help")).output
            : expect_exit(0, ACBAKE("query", query_names[index - COUNT_OF(command_names)], "--help")).output;
    EXPECT_MENTION(help, "\n  --");
    while ((help = strstr(help + 1, "\n  --"))) {
        char option[32];
        ck_assert_int_eq(sscanf(help, "%31s", option), 1);
        for (size_t i = 0; i < COUNT_OF(manuals); i++)
            ck_assert_msg(mentions_option((const char *)manuals[i].bytes, option), "%s lacks %s", names[i],
                          option);
    }
    for (size_t i = 0; i < COUNT_OF(manuals); i++) buffer_free(&manuals[i]);
}
END_TEST

START_TEST(the_version_names_the_release_and_the_recipe) {
    char line[64];
    snprintf(line, sizeof line, "acbake %s (recipe %u)\n", acp_version(), acp_recipe());
    ck_assert_str_eq(expect_exit(0, ACBAKE("--version")).output, line);
}
END_TEST

START_TEST(options_go_anywhere_and_in_either_form) {
    path pack = bake_test_data("basic");
    setenv("POSIXLY_CORRECT", "1", 1);
    char *wanted = strdup(expect_exit(0, ACBAKE("dump", pack.text, "--id", "0x0100000A")).output);
    EXPECT_MENTION(wanted, "\"id\":\"0x0100000A\"");
    ck_assert_str_eq(expect_exit(0, ACBAKE("dump", "--id=100000a", pack.text)).output, wanted);

    ck_assert_int_eq(chdir(scratch_directory().text), 0);
    ck_assert_int_eq(rename(pack.text, "--help"), 0);
    ck_assert_str_eq(expect_exit(0, ACBAKE("dump", "--id", "0X0100000a", "--", "--help")).output, wanted);
    free(wanted);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mistake_is_named_and_exits_with_2, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, each_command_has_help, 0, COUNT_OF(command_names));
    tcase_add_loop_test(tests, the_manuals_cover_every_option, 0,
                        COUNT_OF(command_names) + COUNT_OF(query_names));
    tcase_add_test(tests, the_version_names_the_release_and_the_recipe);
    tcase_add_test(tests, options_go_anywhere_and_in_either_form);
}
