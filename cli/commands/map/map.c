/* Chooses the area and the scale, and saves the picture. */
#include "cli/assets.h"
#include "cli/commands/commands.h"
#include "cli/commands/map/painter.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/saving.h"
#include "cli/output/words.h"
#include "cli/parallel.h"
#include "frontend/values.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_SIDE = 2048, USUAL_LARGEST_SCALE = 384, MAX_SCALE = 2048, MAX_SIDE = 16384 };

static int convert_scale(argument *given, acp_error *error) {
    return convert_within(given, 1, MAX_SCALE, error);
}

/* Sets `size` to the ids of two opposite corners. */
static int convert_area(argument *given, acp_error *error) {
    char first[16];
    size_t length = strcspn(given->text, ",");
    snprintf(first, sizeof first, "%.*s", (int)length, given->text);
    if (length < sizeof first && parse_id(first, &given->size[0]) &&
        parse_id(given->text[length] ? given->text + length + 1 : first, &given->size[1]))
        return EXIT_DONE;
    return MISUSE(error, "--area takes a landblock, or two opposite corners such as A7B2,ABB6, not '%s'",
                  given->text);
}

static const parameter out_option = {"out", "FILE.png", "the file to write", .flags = REQUIRED};
static const parameter area_option = {"area", "ID[,ID]", "only this landblock, or the rectangle between two",
                                      .convert = convert_area};
static const parameter scale_option = {
    "scale", "N", "pixels along a landblock of 192 m; 8 for the whole world", .convert = convert_scale};

/* Widens a span of landblocks, which may be empty, to take in another. */
static void widen(uint32_t *first, uint32_t *count, uint32_t place) {
    uint32_t end = *count && *first + *count > place ? *first + *count : place + 1;
    if (!*count || place < *first) *first = place;
    *count = end - *first;
}

static void take_in(world_map *map, uint32_t id) {
    widen(&map->west, &map->columns, id >> 24);
    widen(&map->south, &map->rows, id >> 16 & 0xFF);
}

static bool covers(const world_map *map, uint32_t id) {
    return (id >> 24) - map->west < map->columns && (id >> 16 & 0xFF) - map->south < map->rows;
}

/* Without an area, the map grows to take in all the terrain. ACP_NOT_FOUND if it covers none. */
static acp_result find_terrain(world_map *map, bool has_area) {
    uint32_t *ids;
    bool has_terrain = false;
    acp_result result = list_ids(map->pack, ACP_KIND_LANDBLOCK, &ids);
    for (uint32_t i = 0; i < acp_count(map->pack, ACP_KIND_LANDBLOCK) && result == ACP_OK; i++) {
        acp_landblock landblock;
        if (has_area && !covers(map, ids[i])) continue;
        result = acp_find_landblock(map->pack, ids[i], &landblock);
        if (result != ACP_OK || !landblock.terrain) continue;
        has_terrain = true;
        take_in(map, ids[i]);
    }
    free(ids);
    return result == ACP_OK && !has_terrain ? ACP_NOT_FOUND : result;
}

static int frame_map(const arguments *given, world_map *map, acp_error *error) {
    const argument *area = find_argument(given, &area_option);
    for (int i = 0; area && i < 2; i++) take_in(map, area->size[i]);
    acp_result result = acp_get_region(map->pack, &map->region);
    if (result == ACP_OK) result = find_terrain(map, area != NULL);
    if (result == ACP_NOT_FOUND)
        return FAILURE(error, "%s has no terrain%s, so there is nothing to map", given->pack,
                       area ? " in that area" : "");
    if (result != ACP_OK) return check_read(result, given->pack, error);

    uint32_t longer = map->columns > map->rows ? map->columns : map->rows;
    map->scale = given_number(given, &scale_option);
    if (!map->scale)
        map->scale = USUAL_SIDE / longer < USUAL_LARGEST_SCALE ? USUAL_SIDE / longer : USUAL_LARGEST_SCALE;
    if (longer * map->scale <= MAX_SIDE) return EXIT_DONE;
    return MISUSE(error,
                  "a map may be %d pixels a side, so give a smaller --area, or --scale %" PRIu32 " or less",
                  MAX_SIDE, MAX_SIDE / longer);
}

typedef struct painting {
    const world_map *map;
    atomic_int result;
} painting;

static bool paint_row(void *user, uint32_t row) {
    painting *shared = user;
    acp_result result = paint_terrain_row(shared->map, row);
    if (result != ACP_OK) shared->result = result;
    return result == ACP_OK;
}

static int make_picture(const arguments *given, world_map *map, pieces *file, acp_error *error) {
    uint32_t width = map->columns * map->scale, height = map->rows * map->scale;
    map->pixels = calloc((size_t)width * height, MAP_CHANNELS);
    if (!map->pixels) return OUT_OF_MEMORY(error);
    painting shared = {.map = map};
    int status = work_in_parallel(
        &(parallel_work){paint_row, &shared, map->rows, given_number(given, &threads_option), "map"});
    if (!status)
        status =
            check_read(shared.result == ACP_OK ? paint_buildings(map) : shared.result, given->pack, error);
    if (!status && !add_picture(file, map->pixels, width, height, MAP_CHANNELS))
        status = OUT_OF_MEMORY(error);
    free(map->pixels);
    return status;
}

static int run_map(const arguments *given, const acp_pack *pack, acp_error *error) {
    const char *path = given_text(given, &out_option);
    world_map map = {.pack = pack};
    pieces file = {0};
    int status = check_destination(path, OUTPUT_PNG, error);
    if (!status) status = frame_map(given, &map, error);
    if (!status) status = make_picture(given, &map, &file, error);
    if (!status) status = save_file(path, &file, error);
    if (!status)
        say("wrote landblocks %02" PRIX32 "%02" PRIX32 " to %02" PRIX32 "%02" PRIX32 ", at %" PRIu32
            " pixel%s each, to %s (%s)",
            map.west, map.south, map.west + map.columns - 1, map.south + map.rows - 1, map.scale,
            plural(map.scale), path, describe_size(file.size).text);
    free_pieces(&file);
    return status;
}

const command map_command = {
    .name = "map",
    .summary = "Draw the world from above, with north up",
    .details =
        "It shows the land in relief, water in blue, roads in cream and buildings in red. By default it\n"
        "covers all the pack's terrain, in at most 2,048 pixels a side.",
    .takes = {&pack_operand, &out_option, &area_option, &scale_option, &threads_option},
    .run_on_pack = run_map,
};
