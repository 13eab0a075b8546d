/* An input is a pack, which gets valid checksums and then each command that reads one, in this process.
 * None may crash, and none may find damage that verify misses. */
#include "tests/fuzz/target.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* acbake's main. */
int run_acbake(int count, char **words);

/* The watch on a pack lasts as long as the process, so the next input would look like a change to this one.
 */
void leave_unwatched(const char *name) __asm__("__wrap_watch_pack");
void leave_unwatched(const char *name) {
    (void)name;
}

/* The ids are those of a random world. A word that starts with @ is a file in the scratch directory. */
static const char *const command_lines[] = {
    "info @pack",
    "info @pack --json",
    "dump @pack",
    "sky @pack --day-group 0 --time 0.3",
    "list @pack mesh",
    "list @pack motion_table",
    "uses @pack 05000001",
    "diff @pack @pack",
    "map @pack --out @map.png --threads 1",
    "export @pack 02000001 --out @setup.glb --clothing 10000001 --template 1 --shade 0.5",
    "export @pack 0102FFFF --out @landblock.glb --ground-pixels 2",
    "export @pack 01020100 --out @cell.glb",
    "export @pack 05000002 --out @texture.png",
    "query pose @pack 02000002 --do 41000004 --time 2 --smooth",
    "query dress @pack 10000001 --setup 02000001 --template 1 --shade 0.5",
    "query effect @pack 34000001 --type 1 --intensity 0",
    "query particle @pack 32000001 --random 0,1,0,1,0,1,0,1,0,1,0,1,0,1 --age 1",
    "query face @pack 01000002 --camera 1,2,3",
};

enum { MOST_WORDS = 16, MISUSE = 2 };

static path directory;

/* Gives the exit status, and what was said. Standard output is dropped. */
static int run_quietly(int count, char **words, char **messages) {
    size_t size;
    FILE *usual_messages = stderr;
    int usual_output = dup(STDOUT_FILENO), nowhere = open("/dev/null", O_WRONLY);
    assert(usual_output >= 0 && nowhere >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0);
    stderr = open_memstream(messages, &size);
    optind = 1; /* as in a new process */
    int status = run_acbake(count, words);
    fclose(stderr);
    stderr = usual_messages;
    assert(dup2(usual_output, STDOUT_FILENO) >= 0 && close(usual_output) == 0 && close(nowhere) == 0);
    return status;
}

static int run_line(const char *line, bool *found_damage) {
    static path files[MOST_WORDS];
    char *copy = strdup(line), *words[MOST_WORDS + 1] = {copy}, *rest, *messages;
    int count = 1;
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest), count++) {
        if (*word == '@') files[count] = path_join(directory.text, word + 1);
        words[count] = *word == '@' ? files[count].text : word;
    }
    int status = run_quietly(count, words, &messages);
    *found_damage = strstr(messages, "is damaged") != NULL;
    free(messages);
    free(copy);
    return status;
}

buffer fuzz_seed(uint32_t number) {
    return pack_seed(number);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    if (!directory.text[0]) {
        scratch_create();
        atexit(scratch_remove);
        directory = scratch_directory();
    }
    buffer pack = with_checksums(bytes, size);
    write_file(path_join(directory.text, "pack").text, pack.bytes, pack.size);
    buffer_free(&pack);

    bool found_damage, valid = run_line("verify @pack", &found_damage) == 0, all_done = true;
    for (size_t i = 0; i < sizeof command_lines / sizeof *command_lines; i++) {
        int status = run_line(command_lines[i], &found_damage);
        assert(status < MISUSE && !(valid && found_damage));
        all_done &= status == 0;
    }
    return valid && all_done;
}
