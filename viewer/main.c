/* acview: the reference renderer. It draws one asset of a pack to a PNG. */
#include "viewer/fail.h"
#include "viewer/options.h"
#include "viewer/png.h"

#include <stdio.h>
#include <stdlib.h>

/* Group 0 is the default, so it passes even in a Region without a sky. */
static void check_day_group(const acp_pack *pack, uint32_t group) {
    acp_region region;
    require(acp_get_region(pack, &region), "the Region");
    if (group > 0 && group >= region.day_group_count)
        fail_usage("--day-group must be below %u, the number of day groups in the pack",
                   region.day_group_count);
}

int main(int count, char **arguments) {
    options chosen = parse_options(count, arguments);
    const frame_request *request = &chosen.frame;
    check_output(chosen.output_path);

    acp_error error;
    acp_pack *pack = acp_open(chosen.pack_path, &error);
    if (!pack) fail("%s", error.message);
    check_day_group(pack, request->when.day_group);
    acp_kind kind = chosen.has_kind ? chosen.kind : kind_of_id(pack, chosen.id);
    scene subject =
        gather_scene(pack, kind, chosen.id, request->camera.has_eye ? &request->camera.eye : NULL);

    device gpu = open_device(chosen.device_name, chosen.validate);
    renderer *state = create_renderer(&gpu, pack, chosen.sample_count, chosen.atmospheric);
    uint8_t *pixels = allocate((size_t)request->width * request->height, 4);
    if (draw_frame(state, &subject, request, pixels) == 0 && !subject.landblock.terrain)
        fprintf(stderr, "acview: %s 0x%08X has nothing to draw, so the picture is empty\n",
                acp_get_kind(kind)->name, chosen.id);
    write_png(chosen.output_path, pixels, request->width, request->height);

    free(pixels);
    destroy_renderer(state);
    close_device(&gpu);
    destroy_scene(&subject);
    acp_close(pack);
    return EXIT_SUCCESS;
}
