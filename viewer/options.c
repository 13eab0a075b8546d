#include "viewer/options.h"

#include "frontend/values.h"
#include "viewer/fail.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 8192, MAX_SECONDS = 3600, USUAL_RADIUS = 4 };

static const char help[] =
    "Usage: acview PACK [PLACE] [OPTION]...\n"
    "       acview PACK ID --out FILE.png [OPTION]...\n"
    "Opens a window to fly or walk through the world in, or draws one picture to a file.\n"
    "An ID is that of a mesh, a setup, a cell or a landblock (A9B4 or 0xA9B4FFFF). A PLACE is an ID, or map\n"
    "coordinates such as 42.1N,33.6E. The window lists its keys.\n"
    "\n"
    "  --out FILE             the PNG to write; it needs no display\n"
    "  --kind KIND            mesh, setup, cell or landblock, for an id that names two of them\n"
    "  --size WxH             in pixels, up to 8192 a side (default 1280x720)\n"
    "  --samples N            for each pixel: 1, 2, 4, 8 or 16 (default 4)\n"
    "  --camera X,Y,Z         where the camera is; for a cell, a point in it (default: far back)\n"
    "  --target X,Y,Z         what it looks at (default: the middle)\n"
    "  --orbit HEADING,PITCH  without --camera, the side to look from: 0,0 is north and 0,90 above\n"
    "  --fov DEGREES          the vertical field of view (default 40, or 60 in the window)\n"
    "  --cutaway              look into rooms from outside them (the default without --camera)\n"
    "  --radius N             how many landblocks round it to draw, up to 32; the ground reaches twice\n"
    "                         as far (default 4, or 0 for a picture without --camera)\n"
    "  --time T               the fraction of the day, at least 0 and below 1 (default 0.5)\n"
    "  --day-group N          which of the Region's skies (default 0)\n"
    "  --detail, --no-detail  detail textures on buildings and rooms (default off); with the game's\n"
    "                         own detail textures, glass and cut-outs there all but vanish\n"
    "  --atmospheric          shadows from the sun or a moon\n"
    "  --seconds S            how long animations and effects have run, up to 3600 (default 0)\n"
    "  --motion COMMAND       for a setup, a motion to play, in hex; give it again for the next\n"
    "  --wear ID[,KEY[,SHADE]]  clothing for a setup, with a template's key and a shade from 0 to 1;\n"
    "                         give it again for more\n"
    "  --script ID            an effect's script to play on a model\n"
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
    {"version", no_argument, NULL, 'V'},      {"cutaway", no_argument, NULL, 'x'},
    {"radius", required_argument, NULL, 'R'}, {"seconds", required_argument, NULL, 'S'},
    {"motion", required_argument, NULL, 'm'}, {"wear", required_argument, NULL, 'w'},
    {"script", required_argument, NULL, 'e'}, {0},
};

static bool parse_kind(const char *text, acp_kind *kind) {
    static const acp_kind drawn[] = {ACP_KIND_MESH, ACP_KIND_SETUP, ACP_KIND_CELL, ACP_KIND_LANDBLOCK};
    for (size_t i = 0; i < sizeof drawn / sizeof *drawn; i++) {
        *kind = drawn[i];
        if (strcmp(text, acp_get_kind(*kind)->name) == 0) return true;
    }
    return false;
}

static bool parse_garment(const char *text, acp_garment *garment) {
    char words[3][16] = {"", "0", "0"};
    for (int i = 0; i < 3 && (i == 0 || *text == ','); i++) {
        text += i > 0;
        size_t length = strcspn(text, ",");
        if (length >= sizeof *words) return false;
        snprintf(words[i], sizeof *words, "%.*s", (int)length, text);
        text += length;
    }
    float shade = 0;
    bool is_good = !*text && parse_hex(words[0], &garment->clothing_id) &&
                   parse_count(words[1], 0, UINT32_MAX, &garment->template_key) &&
                   parse_numbers(words[2], 1, &shade) && shade >= 0 && shade <= 1;
    garment->shade_count = 1;
    garment->shades[0] = shade;
    return is_good;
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

static void apply_model_option(model_request *request, int letter) {
    if (letter == 'e')
        expect(parse_hex(optarg, &request->script_id) && request->script_id != 0,
               "--script takes an id in hex");
    if (letter == 'm')
        expect(request->motion_count < MAX_MOTIONS &&
                   parse_hex(optarg, &request->motions[request->motion_count++]),
               "--motion takes a command in hex, up to 16 times");
    if (letter == 'w')
        expect(request->garment_count < MAX_GARMENTS &&
                   parse_garment(optarg, &request->garments[request->garment_count++]),
               "--wear takes ID[,KEY[,SHADE]], with a shade from 0 to 1, up to 16 times");
}

static void apply_option(options *chosen, int letter) {
    acp_sky_time *when = &chosen->picture.when;
    switch (letter) {
    case 'o': chosen->output_path = optarg; break;
    case 'k': expect(parse_kind(optarg, &chosen->kind), "--kind takes mesh, setup, cell or landblock"); break;
    case 's':
        expect(parse_size(optarg, MAX_SIDE, &chosen->picture.width, &chosen->picture.height),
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
    case 'R':
        expect(parse_count(optarg, 0, ACP_MAX_RADIUS, &chosen->radius),
               "--radius takes a number from 0 to 32");
        break;
    case 'S':
        expect(parse_numbers(optarg, 1, &chosen->picture.seconds) && chosen->picture.seconds >= 0 &&
                   chosen->picture.seconds <= MAX_SECONDS,
               "--seconds takes a number from 0 to 3600");
        break;
    case 'e':
    case 'm':
    case 'w': apply_model_option(&chosen->model, letter); break;
    case 'd': chosen->picture.view_flags |= ACP_VIEW_DETAIL; break;
    case 'D': chosen->picture.view_flags &= ~(uint32_t)ACP_VIEW_DETAIL; break;
    case 'x': chosen->picture.view_flags |= ACP_VIEW_CUTAWAY; break;
    case 'a': chosen->picture.shadows = true; break;
    case 'v': chosen->device_name = optarg; break;
    case 'l': chosen->validate = true; break;
    case 'h': fputs(help, stdout); exit(EXIT_SUCCESS);
    case 'V': printf("acview %s\n", acp_version()); exit(EXIT_SUCCESS);
    default: apply_camera_option(&chosen->picture.camera, letter);
    }
}

/* Map coordinates may come as two words. */
static void read_place(options *chosen, int count, char **words) {
    char text[64];
    snprintf(text, sizeof text, "%s %s", words[0], count > 1 ? words[1] : "");
    chosen->has_id = count == 1 && parse_id(words[0], &chosen->id);
    chosen->has_coordinates = !chosen->has_id && parse_map_coordinates(text, &chosen->coordinates);
    if (chosen->has_coordinates && chosen->output_path)
        fail_usage("map coordinates are for the window. For a picture, give their landblock: %04X",
                   chosen->coordinates.cell_id >> 16);
    if (chosen->has_id || chosen->has_coordinates) return;
    if (count > 1) fail_usage("give one pack and one id");
    fail_usage("an id is up to 8 hex digits, such as 0xA9B4FFFF%s, not '%s'",
               chosen->output_path ? "" : ", and map coordinates are like 42.1N,33.6E", words[0]);
}

options parse_options(int count, char **arguments) {
    options chosen = {.device_name = "",
                      .sample_count = 4,
                      .kind = ANY_KIND,
                      .radius = UINT32_MAX,
                      .picture = {.width = 1280, .height = 720, .when.time = 0.5f}};
    for (int letter; (letter = getopt_long(count, arguments, ":h", long_options, NULL)) != -1;) {
        if (letter == ':') fail_usage("%s needs a value", arguments[optind - 1]);
        if (letter == '?' && optopt && strncmp(arguments[optind - 1], "--", 2) != 0)
            fail_usage("unknown option '-%c'", optopt);
        if (letter == '?') fail_usage("unknown option '%s'", arguments[optind - 1]);
        apply_option(&chosen, letter);
    }
    if (count == optind || count - optind > 3) fail_usage("give one pack, and one id or none");
    chosen.pack_path = arguments[optind];
    if (count - optind > 1) read_place(&chosen, count - optind - 1, arguments + optind + 1);
    if (chosen.output_path && !*chosen.output_path)
        fail_usage("say where the picture goes with --out FILE.png");

    camera_request *camera = &chosen.picture.camera;
    if (camera->has_eye && camera->has_orbit) fail_usage("give --camera or --orbit, not both");
    if (camera->field_of_view == 0) camera->field_of_view = chosen.output_path ? 40 : 60;
    if (chosen.radius == UINT32_MAX)
        chosen.radius = chosen.output_path && !camera->has_eye ? 0 : USUAL_RADIUS;
    return chosen;
}
