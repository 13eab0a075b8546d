/* Times the window's frame without a display: it streams, builds and draws while the camera flies straight
 * on. Usage: acflight PACK LANDBLOCK [FRAMES [METRES_A_SECOND [shadows]]] */
#include "frontend/values.h"
#include "viewer/fail.h"
#include "viewer/map.h"
#include "viewer/vectors.h"
#include "viewer/window/streamer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { RADIUS = 4, SAMPLES = 4, FRAMES_A_SECOND = 60, CLEARANCE_METRES = 25 };

static double milliseconds(void) {
    return (double)uv_hrtime() / 1e6;
}

static int compare_times(const void *one, const void *other) {
    double first = *(const double *)one, second = *(const double *)other;
    return (first > second) - (first < second);
}

static void report(const char *what, double *times, uint32_t count) {
    qsort(times, count, sizeof *times, compare_times);
    printf("%-22s median %6.2f ms, 99%% %6.2f, longest %6.2f\n", what, times[count / 2],
           times[(size_t)count * 99 / 100], times[count - 1]);
}

static acp_view view_at(const acp_pack *pack, position place, acp_vector forward, bool shadows) {
    find_ground(pack, place, &place.point.z);
    acp_view view = {.cell_id = place.cell_id,
                     .eye = moved(place.point, UP, CLEARANCE_METRES),
                     .forward = forward,
                     .field_of_view = 60,
                     .sky_time.time = 0.4f};
    if (shadows) view.shadow_sphere = (acp_sphere){moved(view.eye, forward, 63), 90};
    return view;
}

static void fly(renderer *state, streamer *stream, position place, uint32_t count, float speed,
                bool shadows) {
    double *work = allocate(count, sizeof *work), *whole = allocate(count, sizeof *whole),
           start = milliseconds();
    uint32_t first_whole = 0, incomplete = 0, most_draws = 0, most_calls = 0;
    uint64_t most_bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        /* At a display's pace, which is what gives the other threads their time. */
        while (milliseconds() < start + 1000.0 * i / FRAMES_A_SECOND) uv_sleep(1);
        place.point = moved(place.point, direction_of(45, 0), speed / FRAMES_A_SECOND);
        place = settle_outdoors(place);
        acp_view view = view_at(state->pack, place, direction_of(45, -10), shadows);
        view.seconds = (double)i / FRAMES_A_SECOND;

        double began = milliseconds();
        begin_commands(state->gpu);
        step_streamer(stream, &view);
        acp_frame_data frame = build_frame(state, view, NULL, 0);
        record_frame(state, &frame);
        work[i] = milliseconds() - began;
        run_commands(state->gpu);
        whole[i] = milliseconds() - began;

        if (frame.missing_count == 0 && frame.pending_landblock_count == 0 && first_whole == 0)
            first_whole = i + 1;
        incomplete += first_whole > 0 && frame.missing_count > 0;
        most_draws = frame.instance_count > most_draws ? frame.instance_count : most_draws;
        most_calls = frame.run_count > most_calls ? frame.run_count : most_calls;
        most_bytes = state->pool.size > most_bytes ? state->pool.size : most_bytes;
    }
    report("work on this thread", work, count);
    report("with the GPU's", whole, count);
    printf("first whole frame: %u; later frames with a draw missing: %u\nat most %u draws, %u calls and %u "
           "MB of images\n",
           first_whole, incomplete, most_draws, most_calls, (unsigned)(most_bytes / 1000000));
    free(whole);
    free(work);
}

int main(int count, char **arguments) {
    position place = {0};
    uint32_t frame_count = 1200, speed = 100;
    if (count < 3 || !parse_id(arguments[2], &place.cell_id) ||
        (count > 3 && !parse_count(arguments[3], 1, 1000000, &frame_count)) ||
        (count > 4 && !parse_count(arguments[4], 0, 100000, &speed)) ||
        (count > 5 && strcmp(arguments[5], "shadows") != 0) || count > 6) {
        fputs("usage: acflight PACK LANDBLOCK [FRAMES [METRES_A_SECOND [shadows]]]\n", stderr);
        return STATUS_WRONG_USAGE;
    }
    acp_error error;
    acp_pack *pack = acp_open(arguments[1], &error);
    if (!pack) fail_with(&error);
    device gpu = open_device(&(device_request){.name = ""});
    double start = milliseconds();
    renderer *state = create_renderer(&gpu, pack, SAMPLES, RADIUS);
    streamer *stream = create_streamer(state, RADIUS);
    size_target(&state->images, 1280, 720);
    printf("%s, 1280x720, %d samples; ready in %.0f ms\n", gpu.properties.deviceName, SAMPLES,
           milliseconds() - start);

    fly(state, stream, place, frame_count, (float)speed, count > 5);

    destroy_streamer(stream);
    destroy_renderer(state);
    close_device(&gpu);
    acp_close(pack);
    return EXIT_SUCCESS;
}
