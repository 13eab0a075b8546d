/* acview: the reference renderer. It shows a pack in a window, or draws one asset of it to a PNG. */
#include "frontend/output.h"
#include "frontend/packs.h"
#include "viewer/fail.h"
#include "viewer/png.h"
#include "viewer/window/window.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static void check_output(const char *path) {
    acp_error error;
    acp_result result = check_output_path(path, OUTPUT_PNG, &error);
    if (result == ACP_BAD_ARGUMENT) fail_usage("%s", error.message);
    if (result != ACP_OK) fail("%s", error.message);
}

static acp_pack *open_pack(const char *path) {
    acp_error error;
    watch_pack(path);
    acp_pack *pack = acp_open(path, &error);
    if (pack) return pack;
    advise_on_pack(&error, path);
    fail("%s", error.message);
}

/* Group 0 is the default, so it passes even in a Region without a sky. */
static void check_day_group(const acp_pack *pack, uint32_t group) {
    acp_region region;
    require(acp_get_region(pack, &region), "the Region");
    if (group > 0 && group >= region.day_group_count)
        fail_usage("--day-group must be below %u, the number of day groups in the pack",
                   region.day_group_count);
}

static subject choose_subject(const acp_pack *pack, const options *chosen) {
    uint32_t id = chosen->has_id            ? chosen->id
                  : chosen->has_coordinates ? chosen->coordinates.cell_id
                                            : starting_landblock(pack);
    if (!chosen->has_id && id == 0) fail("the pack has no landblocks. Give the id of a mesh or a setup.");
    subject named;
    acp_error error;
    if (!find_subject(pack, chosen->has_id ? chosen->kind : ACP_KIND_LANDBLOCK, id, &named, &error))
        fail("%s", error.message);
    const model_request *asked = &chosen->model;
    if (!is_model(&named) && (asked->motion_count > 0 || asked->garment_count > 0 || asked->script_id))
        fail_usage("--motion, --wear and --script are for a mesh or a setup");
    return named;
}

static bool draws_more_than_sky(const acp_frame_data *frame) {
    for (uint32_t i = 0; i < frame->instance_count; i++)
        if (!(frame->instances[i].style & ACP_STYLE_FARTHEST)) return true;
    return false;
}

static void draw_to_file(const acp_pack *pack, subject *named, const options *chosen) {
    const picture_request *request = &chosen->picture;
    device gpu = open_device(&(device_request){.name = chosen->device_name, .validate = chosen->validate});
    renderer *state = create_renderer(&gpu, pack, chosen->sample_count, chosen->radius);
    model *shown = is_model(named) ? create_model(pack, named->id, &chosen->model, &state->textures) : NULL;
    if (shown) {
        advance_model(shown, request->seconds);
        bound_model(named, shown);
    }

    acp_frame_data frame =
        frame_picture(state, named, request, shown ? shown->actors : NULL, shown ? shown->actor_count : 0);
    if (!request->camera.has_eye && !draws_more_than_sky(&frame))
        fprintf(stderr, "acview: %s 0x%08X has nothing to draw, so the picture is empty\n",
                acp_get_kind(named->kind)->name, named->id);
    acp_error error;
    if (!write_png(chosen->output_path, draw_picture(state, &frame), request->width, request->height, &error))
        fail("%s", error.message);

    destroy_model(shown);
    destroy_renderer(state);
    close_device(&gpu);
}

int main(int count, char **arguments) {
#ifdef SIGXFSZ /* Past a limit on file size, the write then fails and its partial file is removed. */
    signal(SIGXFSZ, SIG_IGN);
#endif
    options chosen = parse_options(count, arguments);
    if (chosen.output_path) check_output(chosen.output_path);
    acp_pack *pack = open_pack(chosen.pack_path);
    check_day_group(pack, chosen.picture.when.day_group);
    subject named = choose_subject(pack, &chosen);
    if (chosen.output_path)
        draw_to_file(pack, &named, &chosen);
    else
        run_window(pack, &named, &chosen);
    acp_close(pack);
    return EXIT_SUCCESS;
}
