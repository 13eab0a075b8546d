/* The places from which frames and portal walks are timed. */
#include "loader/cells/space.h"
#include "tests/bench/bench.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bench_view read_view(const char *name, json_t *given) {
    const char *cell;
    double eye[3], target[3];
    need(json_unpack(given, "{s:s, s:[FFF], s:[FFF]}", "cell", &cell, "camera", &eye[0], &eye[1], &eye[2],
                     "target", &target[0], &target[1], &target[2]) == 0,
         "reading views.json");
    bench_view view = {.cell_id = (uint32_t)strtoul(cell, NULL, 0),
                       .eye = {(float)eye[0], (float)eye[1], (float)eye[2]}};
    view.forward = minus((acp_vector){(float)target[0], (float)target[1], (float)target[2]}, view.eye);
    snprintf(view.name, sizeof view.name, "%s", name);
    return view;
}

/* From the middle of the landblock's middle room. */
static bench_view view_indoors(const acp_pack *pack, const acp_landblock *landblock, bench_view named) {
    acp_cell cell;
    need(acp_cell_at(pack, landblock, landblock->cell_count / 2, &cell) == ACP_OK, "finding a room");
    acp_transform frame = transform_from_frame(cell.frame);
    named.cell_id = cell.id;
    named.eye = transform_point(&frame, box_center(cell.bounds));
    named.forward = (acp_vector){1, 0.4f, 0};
    return named;
}

/* The landblock with the most buildings stands for a town. */
static bench_views choose_views(const bench *run, const acp_pack *pack) {
    acp_landblock town = {0}, landblock;
    for (uint32_t i = 0, id; acp_id_at(pack, ACP_KIND_LANDBLOCK, i, &id) == ACP_OK; i++)
        if (acp_find_landblock(pack, id, &landblock) == ACP_OK && landblock.cell_count &&
            landblock.building_count > town.building_count)
            town = landblock;
    bench_views views = {0};
    if (town.building_count) {
        acp_vector eye = {190, 2, town.buildings[0].placed.frame.origin.z + 16};
        views.items[views.count++] = (bench_view){"town", town.id, eye, {-94, 94, -16}};
        views.items[views.count++] = view_indoors(pack, &town, (bench_view){.name = "house"});
    }
    views.items[views.count++] = view_indoors(pack, &run->largest, (bench_view){.name = "dungeon"});
    return views;
}

bench_views find_views(const bench *run, const acp_pack *pack) {
    path file = path_join(run->dat_directory, "views.json");
    if (access(file.text, F_OK) != 0) return choose_views(run, pack);
    json_t *listed = json_load_file(file.text, 0, NULL), *given;
    need(json_object_size(listed) > 0 && json_object_size(listed) <= MOST_VIEWS,
         "views.json must be a JSON object of 1 to 16 views");
    bench_views views = {0};
    const char *name;
    json_object_foreach(listed, name, given) {
        views.items[views.count++] = read_view(name, given);
    }
    json_decref(listed);
    return views;
}
