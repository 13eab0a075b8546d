/* Builds a frame as a client would, with nothing to draw it, and says what is in it. */
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "format/ids.h"
#include "frontend/values.h"

#include <inttypes.h>
#include <math.h>
#include <uv.h>

enum { LONGEST_SIDE = 16384, MOST_REPEATS = 1000000 };

static int convert_angle(argument *given, acp_error *error) {
    if (parse_numbers(given->text, 1, given->reals) && given->reals[0] >= 0.01f && given->reals[0] < 180)
        return EXIT_DONE;
    return MISUSE(error, "--fov takes degrees, from 0.01 to below 180, not '%s'", given->text);
}

static int convert_size(argument *given, acp_error *error) {
    if (parse_size(given->text, LONGEST_SIDE, &given->size[0], &given->size[1])) return EXIT_DONE;
    return MISUSE(error, "--size takes WIDTHxHEIGHT, each from 1 to %d, not '%s'", LONGEST_SIDE, given->text);
}

static int convert_radius(argument *given, acp_error *error) {
    return convert_within(given, 0, ACP_MAX_RADIUS, error);
}

static int convert_repeats(argument *given, acp_error *error) {
    return convert_within(given, 1, MOST_REPEATS, error);
}

static int convert_cell(argument *given, acp_error *error) {
    int status = convert_id(given, error);
    if (status || stands_for_landblock(given->number) || number_of(given->number) >= NUMBER_FIRST_CELL)
        return status;
    return MISUSE(error, "'%s' is no room, landblock (0xXXYYFFFF) or square (0xXXYY0001 to 0xXXYY0040)",
                  given->text);
}

static const parameter cell_operand = {"the eye's cell", "CELL", .flags = OPERAND | REQUIRED, convert_cell};
static const parameter camera_option = {"camera", "X,Y,Z", "the eye, relative to that landblock", REQUIRED,
                                        convert_vector};
static const parameter target_option = {"target", "X,Y,Z", "what it looks at", REQUIRED, convert_vector};
static const parameter fov_option = {"fov", "DEGREES", "the vertical field of view (default 40)", 0,
                                     convert_angle};
static const parameter size_option = {"size", "WxH", "the picture's size (default 1280x720)", 0,
                                      convert_size};
static const parameter radius_option = {
    "radius", "N", "landblocks of objects, and half of those of ground (default 4)", 0, convert_radius};
static const parameter group_option = {"group-textures", NULL,
                                       "as for one texture array for each size and format", 0, NULL};
static const parameter still_option = {"still", NULL, "placed objects play no animations or effects", 0,
                                       NULL};
static const parameter repeat_option = {
    "repeat", "N", "time the best of N builds, each from a slightly different place", 0, convert_repeats};

/* ---- A client that has uploaded everything ---- */

enum { MOST_ARRAYS = 4096 };

typedef struct texture_arrays {
    acp_texture kinds[MOST_ARRAYS];
    uint32_t count;
} texture_arrays;

/* Past so many sizes and formats, the last array stands for the rest. */
static uint32_t array_of(texture_arrays *arrays, const acp_texture *texture) {
    for (uint32_t i = 0; i < arrays->count; i++) {
        const acp_texture *kind = &arrays->kinds[i];
        if (kind->width == texture->width && kind->height == texture->height &&
            kind->format == texture->format)
            return i;
    }
    if (arrays->count < MOST_ARRAYS) arrays->kinds[arrays->count++] = *texture;
    return arrays->count - 1;
}

/* `arrays` is NULL unless textures are grouped. False if there was nothing to upload. */
static bool upload_all(acp_world *world, texture_arrays *arrays) {
    bool any = false;
    for (acp_change change; acp_next_change(world, 0, &change); any = true) {
        acp_upload upload = {0};
        if (change.kind == ACP_CHANGE_TEXTURE)
            upload.binding =
                arrays ? array_of(arrays, &change.texture) : 2 * change.texture.index + !!change.read_flags;
        if (change.arrived) acp_set_uploaded(world, change.resource, &upload);
    }
    return any;
}

static acp_result build_whole(acp_world *world, const acp_view *view, texture_arrays *arrays,
                              acp_frame_data *frame, double *microseconds, acp_error *error) {
    acp_result result;
    do {
        uint64_t start = uv_hrtime();
        result = acp_build_frame(world, view, NULL, 0, frame, error);
        *microseconds = (double)(uv_hrtime() - start) / 1000;
    } while (result == ACP_OK && upload_all(world, arrays));
    return result;
}

/* ---- The answer ---- */

static void print_frame(const acp_frame_data *frame, double microseconds, bool as_json) {
    uint32_t blended_runs = 0;
    for (uint32_t i = 0; i < frame->run_count; i++) blended_runs += frame->runs[i].blended;
    uint32_t draws = 0, solid_runs = 0;
    for (const acp_frame_run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
        acp_frame_pipeline pipeline;
        if (acp_get_frame_pipeline(run->pipeline, &pipeline) != ACP_OK ||
            pipeline.program == ACP_PROGRAM_PORTAL)
            continue;
        solid_runs += !run->blended;
        for (uint32_t i = 0; i < run->command_count; i++)
            draws += frame->commands[run->first_command + i].instance_count;
    }
    const struct {
        const char *key, *label;
        uint32_t value;
    } counts[] = {{"draws", "Draws", draws},
                  {"commands", "Commands", frame->command_count},
                  {"solid_runs", "Solid runs", solid_runs},
                  {"blended_runs", "Blended runs", blended_runs},
                  {"portal_runs", "Portal runs", frame->run_count - solid_runs - blended_runs},
                  {"passes", "Passes", frame->pass_count},
                  {"textures", "Textures", frame->texture_count},
                  {"lights", "Lights", frame->light_count}};
    const size_t count = sizeof counts / sizeof *counts;
    if (!as_json) {
        print("%-13s %s\n%-13s %" PRIu32, "Outdoors", frame->outside ? "seen" : "not seen", "Rooms",
              frame->cell_count);
        for (uint32_t i = 0; i < frame->cell_count; i++)
            print("%s0x%08" PRIX32, i % 8 ? " " : "\n  ", frame->cell_ids[i]);
        for (size_t i = 0; i < count; i++) print("\n%-13s %" PRIu32, counts[i].label, counts[i].value);
        print("\n%-13s %.1f microseconds\n", "Built in", microseconds);
        return;
    }
    begin_line();
    begin_array("cells");
    for (uint32_t i = 0; i < frame->cell_count; i++) put_hex(NULL, frame->cell_ids[i]);
    end_array();
    put_bool("outside", frame->outside);
    for (size_t i = 0; i < count; i++) put_integer(counts[i].key, counts[i].value);
    put_float("microseconds", (float)microseconds);
    end_line();
}

static acp_view view_of(const arguments *given) {
    acp_vector eye = given_vector(given, &camera_option), target = given_vector(given, &target_option);
    const argument *fov = find_argument(given, &fov_option), *size = find_argument(given, &size_option);
    return (acp_view){.struct_size = sizeof(acp_view),
                      .flags = is_given(given, &still_option) ? ACP_VIEW_STILL : 0,
                      .cell_id = given_number(given, &cell_operand),
                      .eye = eye,
                      .forward = {target.x - eye.x, target.y - eye.y, target.z - eye.z},
                      .field_of_view = fov ? fov->reals[0] : 40,
                      .aspect = size ? (float)size->size[0] / (float)size->size[1] : 1280.0f / 720,
                      .sky_time.time = 0.5f};
}

/* The last build is from the very place that was asked for. */
static int time_frames(acp_world *world, const arguments *given, const acp_view *asked, acp_error *error) {
    texture_arrays arrays = {0};
    acp_frame_data frame = {0};
    double best = INFINITY;
    for (uint32_t left = is_given(given, &repeat_option) ? given_number(given, &repeat_option) : 1;
         left-- > 0;) {
        acp_view view = *asked;
        view.eye.x += 0.01f * sinf((float)left);
        view.eye.y += 0.01f * sinf(0.7f * (float)left);
        view.seconds = left / 60.0;
        double microseconds;
        acp_result result = build_whole(world, &view, is_given(given, &group_option) ? &arrays : NULL, &frame,
                                        &microseconds, error);
        if (result == ACP_DAMAGED) return check_read(result, given->pack, error);
        if (result != ACP_OK) return EXIT_FAILED;
        best = fmin(best, microseconds);
    }
    print_frame(&frame, best, is_given(given, &json_option));
    return EXIT_DONE;
}

static int run_frame(const arguments *given, const acp_pack *pack, acp_error *error) {
    acp_view view = view_of(given);
    if (view.forward.x == 0 && view.forward.y == 0 && view.forward.z == 0)
        return MISUSE(error, "--camera and --target must differ");
    acp_world_options options = {
        .struct_size = sizeof options,
        .flags = ACP_WORLD_WHOLE_POOLS,
        .radius = is_given(given, &radius_option) ? given_number(given, &radius_option) : 4};
    if (is_given(given, &group_option)) options.flags |= ACP_WORLD_ANY_WRAP | ACP_WORLD_ANY_REFERENCE;
    if (options.radius > 12) options.instance_capacity = ACP_MAX_INSTANCE_CAPACITY;
    acp_world *world = acp_create_world(pack, &options, error);
    if (!world) return error->code == ACP_DAMAGED ? check_read(ACP_DAMAGED, given->pack, error) : EXIT_FAILED;
    int status = time_frames(world, given, &view, error);
    acp_destroy_world(world);
    return status;
}

const command frame_command = {
    .name = "query frame",
    .summary = "Build the frame that a camera sees, and count what is in it",
    .details = "CELL is a room, or for outdoors a landblock or a square. It is noon of the first day group. "
               "Z is up and Y north.",
    .takes = {&pack_operand, &cell_operand, &camera_option, &target_option, &fov_option, &size_option,
              &radius_option, &group_option, &still_option, &repeat_option, &json_option},
    .run_on_pack = run_frame,
};
