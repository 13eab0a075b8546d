/* query effect, query particle and query face. */
#include "cli/commands/query_motion/query.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "frontend/values.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- effect ---- */

static const parameter table_operand = {"the script table's id", "TABLE", .flags = OPERAND | REQUIRED,
                                        convert_id};
static const parameter type_option = {"type", "N", "the effect, as a server numbers it", REQUIRED,
                                      convert_count};
static const parameter intensity_option = {"intensity", "X", "how strong it is", REQUIRED, convert_real};

static int run_effect(const arguments *given, const acp_pack *pack, acp_error *error) {
    uint32_t id = given_number(given, &table_operand), script_id;
    acp_result result = acp_choose_script(pack, id, given_number(given, &type_option),
                                          (float)given_real(given, &intensity_option), &script_id);
    if (result != ACP_OK) return check_found(result, given, pack, id, " as a script table", error);
    if (is_given(given, &json_option)) {
        begin_line();
        put_id("script", script_id);
        end_line();
    } else {
        print("It plays %s\n", script_id ? spell_id(script_id).text : "no script");
    }
    return EXIT_DONE;
}

const command effect_command = {
    .name = "query effect",
    .summary = "Show the script that a script table plays for an effect",
    .details = "That is the first whose limit the intensity does not pass.",
    .takes = {&pack_operand, &table_operand, &type_option, &intensity_option, &json_option},
    .run_on_pack = run_effect,
};

/* ---- particle ---- */

enum { UPDATE_RATE = 30, UPDATE_COUNT = 60, PARTICLE_ROOM = 4096 };

static bool parse_random(const char *text, float *random) {
    bool is_valid = parse_numbers(text, ACP_BIRTH_NUMBERS, random);
    for (int i = 0; is_valid && i < ACP_BIRTH_NUMBERS; i++) is_valid = random[i] >= 0 && random[i] <= 1;
    return is_valid;
}

static int convert_random(argument *given, acp_error *error) {
    if (parse_random(given->text, (float[ACP_BIRTH_NUMBERS]){0})) return EXIT_DONE;
    return MISUSE(error, "--random takes %d numbers from 0 to 1 with commas between them, not '%s'",
                  ACP_BIRTH_NUMBERS, given->text);
}

static const parameter emitter_operand = {"the emitter's id", "EMITTER", .flags = OPERAND | REQUIRED,
                                          convert_id};
static const parameter random_option = {"random", "R,...", "the 14 random numbers of its birth", REQUIRED,
                                        convert_random};
static const parameter age_option = {"age", "T", "the seconds since its birth", REQUIRED, convert_seconds};
static const parameter offset_option = {"offset", "X,Y,Z", "the emitter's place in its parent",
                                        .convert = convert_vector};
static const parameter birth_option = {"birth", "F", "the parent's frame at birth: x,y,z,qw,qx,qy,qz",
                                       .convert = convert_frame};
static const parameter now_option = {"now", "F", "the parent's frame now", .convert = convert_frame};
static const parameter speed_option = {"speed", "V", "the emitter's metres a second, for its births",
                                       .convert = convert_real};

typedef struct particle_answer {
    double lifespan;
    acp_transform transform;
    float translucency;
    uint64_t births[UPDATE_COUNT + 1]; /* how many there have been by each update */
} particle_answer;

static bool count_births(acp_particles settings, double speed, particle_answer *answer) {
    settings.lifespan = answer->lifespan;
    settings.lifespan_spread = 0;
    acp_running_emitter emitter = {.settings = &settings,
                                   .particles = calloc(PARTICLE_ROOM, sizeof(acp_particle)),
                                   .room = PARTICLE_ROOM};
    if (!emitter.particles) return false;
    for (int update = 0; update <= UPDATE_COUNT; update++) {
        acp_transform parent;
        acp_frame_transform(&(acp_frame){.origin.x = (float)(speed * update / UPDATE_RATE), .rotation.w = 1},
                            &parent);
        if (update)
            acp_update_emitter(&emitter, 1.0 / UPDATE_RATE, &parent);
        else
            acp_start_emitter(&emitter, &parent);
        answer->births[update] = emitter.birth_count;
    }
    free(emitter.particles);
    return true;
}

static void put_particle(const particle_answer *answer) {
    begin_line();
    put_float("lifespan", (float)answer->lifespan);
    PUT_FLOATS("transform", answer->transform);
    put_float("translucency", answer->translucency);
    begin_array("births");
    for (uint32_t update = 0, shown = 0; update <= UPDATE_COUNT; update++)
        for (; shown < answer->births[update]; shown++) put_integer(NULL, update);
    end_array();
    end_line();
}

static void print_particle(const particle_answer *answer) {
    print("Lifespan %g s, translucency %g\n", answer->lifespan, answer->translucency);
    print_transform("Transform", &answer->transform);
    print("Births: %" PRIu64 " at the start, and %" PRIu64 " more in %d seconds\n", answer->births[0],
          answer->births[UPDATE_COUNT] - answer->births[0], UPDATE_COUNT / UPDATE_RATE);
}

static int run_particle(const arguments *given, const acp_pack *pack, acp_error *error) {
    uint32_t id = given_number(given, &emitter_operand);
    const acp_particles *settings;
    acp_result result = acp_find_emitter(pack, id, &settings);
    if (result != ACP_OK) return check_found(result, given, pack, id, " as an emitter", error);

    float random[ACP_BIRTH_NUMBERS];
    parse_random(given_text(given, &random_option), random);
    acp_vector origin = given_vector(given, &offset_option);
    acp_transform at_birth = given_frame(given, &birth_option), now = given_frame(given, &now_option);
    acp_particle particle;
    acp_bear_particle(settings, random, &origin, &at_birth, &particle);
    particle_answer answer = {.lifespan = particle.lifespan};
    acp_place_particle(settings, &particle, given_real(given, &age_option), &now, &answer.transform,
                       &answer.translucency);
    if (!count_births(*settings, given_real(given, &speed_option), &answer)) return OUT_OF_MEMORY(error);
    (is_given(given, &json_option) ? put_particle : print_particle)(&answer);
    return EXIT_DONE;
}

const command particle_command = {
    .name = "query particle",
    .summary = "Show one particle of an emitter, and when others are born",
    .details = "Births are those of 60 updates at 30 a second, if all particles live as long as this one.",
    .takes = {&pack_operand, &emitter_operand, &random_option, &age_option, &offset_option, &birth_option,
              &now_option, &speed_option, &json_option},
    .run_on_pack = run_particle,
};

/* ---- face ---- */

static const parameter mesh_operand = {"the mesh's id", "MESH", .flags = OPERAND | REQUIRED, convert_id};
static const parameter camera_option = {"camera", "X,Y,Z", "where the camera is", REQUIRED, convert_vector};
static const parameter frame_option = {"frame", "F", "where the mesh is: x,y,z,qw,qx,qy,qz",
                                       .convert = convert_frame};

static int run_face(const arguments *given, const acp_pack *pack, acp_error *error) {
    uint32_t id = given_number(given, &mesh_operand);
    acp_mesh mesh;
    acp_result result = acp_find_mesh(pack, id, &mesh);
    if (result != ACP_OK) return check_found(result, given, pack, id, " as a mesh", error);

    acp_vector camera = given_vector(given, &camera_option);
    acp_transform transform = given_frame(given, &frame_option);
    uint32_t mode = acp_face_camera(&mesh, &camera, &transform);
    if (is_given(given, &json_option)) {
        begin_line();
        put_integer("mode", mode);
        PUT_FLOATS("transform", transform);
        end_line();
    } else {
        print("Mode %" PRIu32 "\n", mode);
        print_transform("Transform", &transform);
    }
    return EXIT_DONE;
}

const command face_command = {
    .name = "query face",
    .summary = "Show how a mesh turns towards the camera",
    .details = "The mode is that of its level of detail at the camera's distance.",
    .takes = {&pack_operand, &mesh_operand, &camera_option, &frame_option, &json_option},
    .run_on_pack = run_face,
};
