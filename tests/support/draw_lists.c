#include "tests/support/draw_lists.h"

#include "tests/support/suite.h"

#include <stdlib.h>

acp_instance instance_of(uint32_t kind, uint32_t id) {
    acp_instance instance;
    acp_init_instance(&instance, kind, id);
    return instance;
}

acp_draw_list list_create(uint32_t capacity) {
    acp_draw_list list = {.capacity = capacity};
    if (capacity == 0) return list;
    list.commands = calloc(capacity, sizeof *list.commands);
    list.data = calloc(capacity, sizeof *list.data);
    list.runs = calloc(capacity, sizeof *list.runs);
    list.scratch = calloc(capacity, sizeof *list.scratch);
    REQUIRE(list.commands && list.data && list.runs && list.scratch);
    return list;
}

void list_free(acp_draw_list *list) {
    free(list->commands);
    free(list->data);
    free(list->runs);
    free(list->scratch);
}

acp_draw_list list_build(const acp_pack *pack, const acp_instance *instances, uint32_t count,
                         const acp_draw_options *options) {
    acp_draw_list list = {0};
    acp_result result = acp_build_draw_list(pack, instances, count, options, &list);
    REQUIRE(result == (list.draw_count ? ACP_TOO_SMALL : ACP_OK));
    list = list_create(list.draw_count);
    REQUIRE(acp_build_draw_list(pack, instances, count, options, &list) == ACP_OK);

    uint32_t covered = 0;
    for (uint32_t i = 0; i < list.run_count; covered += list.runs[i++].command_count)
        REQUIRE(list.runs[i].first_command == covered && list.runs[i].command_count > 0);
    REQUIRE(covered == list.capacity && covered == list.draw_count);
    REQUIRE(list.first_clip_run <= list.first_alpha_run && list.first_alpha_run <= list.run_count);
    return list;
}

listed_draw list_draw(const acp_draw_list *list, uint32_t index) {
    REQUIRE(index < list->draw_count && list->commands[index].first_instance < list->draw_count);
    uint32_t run = 0;
    while (index >= list->runs[run].first_command + list->runs[run].command_count) run++;
    return (listed_draw){
        .command = list->commands[index],
        .data = list->data[list->commands[index].first_instance],
        .run = list->runs[run],
        .pipeline = acp_get_pipeline(list->runs[run].pipeline)->name,
        .pass = (run >= list->first_clip_run) + (run >= list->first_alpha_run),
    };
}
