#include "viewer/options.h"

#include "frontend/values.h"
#include "viewer/fail.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 8192 };

static const char help[] =
    "Usage: acview PACK ID --out FILE.png [OPTION]...\n"
    "Draws a mesh, a setup, a cell with the cells visible from it, or a landblock (0xXXYYFFFF).\n"
    "\n"
    "  --out FILE             the PNG to write\n"
    "  --kind KIND            mesh, setup, cell or landblock, for an id that names two of them\n"
    "  --size WxH             in pixels, up to 8192 a side (default 1280x720)\n"
    "  --samples N            for each pixel: 1, 2, 4, 8 or 16 (default 4)\n"
    "  --camera X,Y,Z         where the camera is (default: far enough back to see everything)\n"
    "  --target X,Y,Z         what it looks at (default: the middle)\n"
    "  --orbit HEADING,PITCH  without --camera, the side to look from: 0,0 is north and 0,90 above\n"
    "  --fov DEGREES          the vertical field of view (default 40)\n"
    "  --time T               the fraction of the day, at least 0 and below 1 (default 0.5)\n"
    "  --day-group N          which of the Region's skies (default 0)\n"
    "  --detail, --no-detail  detail textures on buildings and rooms (default off); with the game's\n"
    "                         own detail textures, glass and cut-outs there all but vanish\n"
    "  --atmospheric          shadows from the sun or a moon\n"
    "  --device NAME          use a Vulkan device whose name contains NAME (default: the fastest)\n"
    "  --validate             fail on any message of the Vulkan validation layer\n"
    "  -h, --help             print this\n"
    "  --version              print the version\n"
    "\n"
    "Exit status: 0 done, 1 failed, 2 wrong usage.\n";

static const struct option long_options[] = {
    {"out", required_argument, NULL, 'o'},    {"kind", required_argument, NULL, 'k'},
    {"size", required_argument, NULL, 's'},   {"samples", required_argument, NULL, 'n'},
    {"camera", required_argument, NULL, 'c'}, {"target", required_argument, NULL, 't'},
    {"orbit", required_argument, NULL, 'r'},  {"fov", required_argument, NULL, 'f'},
    {"time", required_argument, NULL, 'T'},   {"day-group", required_argument, NULL, 'g'},
    {"detail", no_argument, NULL, 'd'},       {"no-detail", no_argument, NULL, 'D'},
    {"atmospheric", no_argument, NULL, 'a'},  {"device", required_argument, NULL, 'v'},
    {"validate", no_argument, NULL, 'l'},     {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},      {0},
};

static bool parse_kind(const char *text, acp_kind *kind) {
    static const acp_kind drawn[] = {ACP_KIND_MESH, ACP_KIND_SETUP, ACP_KIND_CELL, ACP_KIND_LANDBLOCK};
    for (size_t i = 0; i < sizeof drawn / sizeof *drawn; i++) {
        *kind = drawn[i];
        if (strcmp(text, acp_get_kind(*kind)->name) == 0) return true;
    }
    return false;
}

/* ---- Options ---- */

static void expect(bool good, const char *expectation) {
    if (!good) fail_usage("%s, not '%s'", expectation, optarg);
}

static void apply_camera_option(camera_request *request, int letter) {
    float angles[2] = {0};
    switch (letter) {
    case 'c':
        expect(request->has_eye = parse_point(optarg, &request->eye), "--camera takes X,Y,Z in metres");
        break;
    case 't':
        expect(request->has_target = parse_point(optarg, &request->target), "--target takes X,Y,Z in metres");
        break;
    case 'r':
        request->has_orbit = parse_numbers(optarg, 2, angles);
        request->heading = angles[0];
        request->pitch = angles[1];
        expect(request->has_orbit && fabsf(request->pitch) <= 90,
               "--orbit takes HEADING,PITCH, with a pitch from -90 to 90");
        break;
    default:
        expect(parse_numbers(optarg, 1, &request->field_of_view) && request->field_of_view >= 1 &&
                   request->field_of_view <= 170,
               "--fov takes degrees from 1 to 170");
    }
}

static void apply_option(options *chosen, int letter) {
    acp_sky_time *when = &chosen->frame.when;
    switch (letter) {
    case 'o': chosen->output_path = optarg; break;
    case 'k':
        expect(chosen->has_kind = parse_kind(optarg, &chosen->kind),
               "--kind takes mesh, setup, cell or landblock");
        break;
    case 's':
        expect(parse_size(optarg, MAX_SIDE, &chosen->frame.width, &chosen->frame.height),
               "--size takes WxH, each from 1 to 8192");
        break;
    case 'n':
        expect(parse_count(optarg, 1, 16, &chosen->sample_count) && 16 % chosen->sample_count == 0,
               "--samples takes 1, 2, 4, 8 or 16");
        break;
    case 'T':
        expect(parse_time_of_day(optarg, &when->time),
               "--time takes a fraction of the day, at least 0 and below 1");
        break;
    case 'g':
        expect(parse_count(optarg, 0, UINT32_MAX, &when->day_group), "--day-group takes a number from 0");
        break;
    case 'd': chosen->frame.detail = true; break;
    case 'D': chosen->frame.detail = false; break;
    case 'a': chosen->atmospheric = true; break;
    case 'v': chosen->device_name = optarg; break;
    case 'l': chosen->validate = true; break;
    case 'h': fputs(help, stdout); exit(EXIT_SUCCESS);
    case 'V': printf("acview %s\n", acp_version()); exit(EXIT_SUCCESS);
    default: apply_camera_option(&chosen->frame.camera, letter);
    }
}

options parse_options(int count, char **arguments) {
    options chosen = {.device_name = "",
                      .sample_count = 4,
                      .frame = {.width = 1280, .height = 720, .camera.field_of_view = 40, .when.time = 0.5f}};
    for (int letter; (letter = getopt_long(count, arguments, ":h", long_options, NULL)) != -1;) {
        if (letter == ':') fail_usage("%s needs a value", arguments[optind - 1]);
        if (letter == '?' && optopt && strncmp(arguments[optind - 1], "--", 2) != 0)
            fail_usage("unknown option '-%c'", optopt);
        if (letter == '?') fail_usage("unknown option '%s'", arguments[optind - 1]);
        apply_option(&chosen, letter);
    }
    if (count - optind != 2) fail_usage("give one pack and one id");
    chosen.pack_path = arguments[optind];
    if (!parse_id(arguments[optind + 1], &chosen.id))
        fail_usage("an id is up to 8 hex digits, such as 0xA9B4FFFF, not '%s'", arguments[optind + 1]);
    if (!chosen.output_path || !*chosen.output_path)
        fail_usage("say where the picture goes with --out FILE.png");
    if (chosen.frame.camera.has_eye && chosen.frame.camera.has_orbit)
        fail_usage("give --camera or --orbit, not both");
    return chosen;
}
