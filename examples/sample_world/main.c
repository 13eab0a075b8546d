/* make-sample-world: writes the DAT files of a small original world, for trying acbake without the game. */
#include "examples/sample_world/world.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const char usage[] =
    "Usage: make-sample-world DIR\n"
    "Writes the DAT files of a small sample world into DIR, which is created if need be.\n";

/* This file marks a directory whose DATs may be replaced. Any other DATs could be a player's own. */
static const char marker_name[] = "sample-world.txt";
static const char marker_text[] =
    "make-sample-world wrote these DAT files, and will replace them if run again.\n";

static int fail(const char *path, const char *cause) {
    fprintf(stderr, "make-sample-world: %s: %s\n", path, cause);
    return EXIT_FAILURE;
}

static int make_directory(const char *directory) {
    uv_fs_t request;
    int status = uv_fs_mkdir(NULL, &request, directory, 0777, NULL);
    uv_fs_req_cleanup(&request);
    return status == UV_EEXIST ? 0 : status;
}

static bool is_dat_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strlen(dot) == 4 && tolower((uint8_t)dot[1]) == 'd' && tolower((uint8_t)dot[2]) == 'a' &&
           tolower((uint8_t)dot[3]) == 't';
}

/* Gives UV_EEXIST for DATs, in any letter case, that have no marker beside them. */
static int check_directory(const char *directory) {
    bool has_dats = false, has_marker = false;
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, directory, 0, NULL);
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&request, &entry) == 0;) {
        has_dats |= is_dat_name(entry.name);
        has_marker |= strcmp(entry.name, marker_name) == 0;
    }
    uv_fs_req_cleanup(&request);
    return count < 0 ? count : has_dats && !has_marker ? UV_EEXIST : 0;
}

static int write_marker(const char *directory) {
    char path[4096];
    if (snprintf(path, sizeof path, "%s/%s", directory, marker_name) >= (int)sizeof path)
        return UV_ENAMETOOLONG;
    uv_fs_t request;
    int file = uv_fs_open(NULL, &request, path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC, 0666, NULL);
    uv_fs_req_cleanup(&request);
    if (file < 0) return file;
    uv_buf_t text = uv_buf_init((char *)marker_text, sizeof marker_text - 1);
    int status = uv_fs_write(NULL, &(uv_fs_t){0}, file, &text, 1, 0, NULL);
    uv_fs_close(NULL, &(uv_fs_t){0}, file, NULL);
    return status;
}

static int write_world(const char *directory) {
    dat_writer *writer = dat_writer_create();
    if (!writer) return fail(directory, "out of memory");
    add_materials(writer);
    add_furniture(writer);
    add_garden(writer);
    add_trees(writer);
    add_fires(writer);
    add_moving_things(writer);
    add_village(writer);
    add_dungeon(writer);
    weather skies;
    add_sky(writer, &skies);
    add_land(writer, &skies);
    int status = dat_writer_save(writer, directory, NULL) ? EXIT_SUCCESS : fail(directory, strerror(errno));
    dat_writer_destroy(writer);
    return status;
}

int main(int count, char **arguments) {
    if (count != 2 || arguments[1][0] == '-') {
        bool asked = count == 2 && (strcmp(arguments[1], "--help") == 0 || strcmp(arguments[1], "-h") == 0);
        fputs(usage, asked ? stdout : stderr);
        return asked ? EXIT_SUCCESS : 2;
    }
    const char *directory = arguments[1];
    int status = make_directory(directory);
    if (status == 0) status = check_directory(directory);
    if (status == UV_EEXIST) return fail(directory, "it holds other DAT files. Give an empty directory.");
    if (status == 0) status = write_marker(directory);
    return status < 0 ? fail(directory, uv_strerror(status)) : write_world(directory);
}
