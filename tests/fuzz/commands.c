/* An input is a pack, which gets valid checksums and then each command that reads one, in this process.
 * None may crash, and none may find damage that verify misses. */
#include "cli/output/exit.h"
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

__typeof__(acp_create_world) create_world __asm__("__real_acp_create_world");
__typeof__(acp_create_world) create_small_world __asm__("__wrap_acp_create_world");

/* AddressSanitizer marks every byte of a block. For a world of the default size, that takes several times as
 * long as all the commands. */
acp_world *create_small_world(const acp_pack *pack, const acp_world_options *options, acp_error *error) {
    acp_world_options small = *options;
    small.part_capacity = small.instance_capacity = 1 << 11;
    small.handle_capacity = 1;
    small.room_cache_size = 1 << 17;
    return create_world(pack, &small, error);
}

/* The ids are those of the seeds. A word that starts with @ is a file in the scratch directory. Outputs go to
 * a stream, because a file is synced to the disk, which takes far longer than all the rest. */
static const char *const command_lines[] = {
    "info @pack",
    "info @pack --json",
    "dump @pack",
    "sky @pack --day-group 0 --time 0.3",
    "list @pack material",
    "list @pack texture",
    "list @pack palette",
    "list @pack mesh",
    "list @pack setup",
    "list @pack landblock",
    "list @pack cell",
    "list @pack emitter",
    "list @pack animation",
    "list @pack motion_table",
    "list @pack palette_set",
    "list @pack clothing",
    "list @pack script",
    "list @pack script_table",
    "list @pack scene",
    "uses @pack 05000001",
    "diff @seed @pack",
    "map @pack --out /dev/null --scale 1 --threads 1",
    "map @pack --out /dev/null --area 2030 --scale 16 --threads 1",
    "export @pack 01000002 --out /dev/null --threads 1",
    "export @pack 02000001 --out /dev/null --threads 1 --clothing 10000001 --template 1 --shade 0.5",
    "export @pack 02000002 --out /dev/null --threads 1 --motion-table 09000001",
    "export @pack 0102FFFF --out /dev/null --threads 1 --ground-pixels 1",
    "export @pack 0102FFFF --out /dev/null --threads 1 --ground-pixels 1 --png",
    "export @pack 20300100 --out /dev/null --threads 1",
    "export @pack 04000001 --out /dev/null --threads 1",
    "export @pack 05000002 --out /dev/null --threads 1",
    "export @pack 08000002 --out /dev/null --threads 1",
    "query frame @pack 0102FFFF --camera 96,-40,30 --target 96,96,0 --fov 100 --radius 1 --repeat 2",
    "query frame @pack 01020100 --camera 0,0,0 --target 1,1,0 --fov 170 --radius 0 --json",
    "query frame @pack 2030FFFF --camera 130,70,14 --target 160,96,12 --fov 120 --radius 1 --group-textures",
    "query frame @pack 20300100 --camera 142,94,12 --target 150,98,12 --fov 150 --radius 1",
    "query pose @pack 02000002 --do 41000004 --time 2 --smooth",
    "query dress @pack 10000001 --setup 02000001 --template 1 --shade 0.5",
    "query effect @pack 34000001 --type 1 --intensity 0",
    "query particle @pack 32000001 --random 0,1,0,1,0,1,0,1,0,1,0,1,0,1 --age 1",
    "query face @pack 01000002 --camera 1,2,3",
};

enum { MOST_WORDS = 20 };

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
    return pack_seed(number, true);
}

static void write_pack(const char *name, const uint8_t *bytes, size_t size) {
    buffer pack = with_checksums(bytes, size);
    write_file(path_join(directory.text, name).text, pack.bytes, pack.size);
    buffer_free(&pack);
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    if (!directory.text[0]) {
        scratch_create();
        atexit(scratch_remove);
        directory = scratch_directory();
        buffer seed = fuzz_seed(0);
        write_pack("seed", seed.bytes, seed.size);
        buffer_free(&seed);
    }
    write_pack("pack", bytes, size);

    bool found_damage, valid = run_line("verify @pack", &found_damage) == 0, all_done = true;
    for (size_t i = 0; i < sizeof command_lines / sizeof *command_lines; i++) {
        int status = run_line(command_lines[i], &found_damage);
        bool is_right = status != EXIT_MISUSE && !(valid && found_damage);
        if (!is_right) fprintf(stderr, "%s: status %d\n", command_lines[i], status);
        assert(is_right);
        all_done &= status == EXIT_DONE || status == EXIT_HAS_WORK;
    }
    return valid && all_done;
}
