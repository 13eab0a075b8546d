#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "frontend/values.h"

#include <inttypes.h>

static const char *const source_names[] = {
    [ACP_SHADOW_NONE] = "none",
    [ACP_SHADOW_SUN] = "sun",
    [ACP_SHADOW_DOMINANT_MOON] = "dominant_moon",
    [ACP_SHADOW_SECONDARY_MOON] = "secondary_moon",
};

static int convert_time(argument *given, acp_error *error) {
    if (parse_time_of_day(given->text, given->reals)) return EXIT_DONE;
    return MISUSE(error, "--time takes a fraction of the day, at least 0 and below 1, not '%s'", given->text);
}

static const parameter day_group_option = {"day-group", "N", "the day group, counted from 0", REQUIRED,
                                           convert_count};
static const parameter time_option = {"time", "T", "the fraction of the day: at least 0 and below 1",
                                      REQUIRED, convert_time};

static void print_sky_as_json(const acp_sky_time *when, const acp_sky_light *light,
                              const acp_shadow *shadow) {
    const float fog_range[] = {light->fog.start, light->fog.end};
    begin_line();
    put_integer("day_group", when->day_group);
    put_float("time", when->time);
    begin_object("light");
    PUT_FLOATS("direction", light->direction);
    PUT_FLOATS("color", light->color);
    PUT_FLOATS("ambient", light->ambient);
    PUT_FLOATS("fog_color", light->fog.color);
    PUT_FLOATS("fog_range", fog_range);
    end_object();
    begin_object("shadow");
    put_word("source", source_names[shadow->source]);
    put_id("mesh", shadow->mesh_id);
    PUT_FLOATS("direction", shadow->direction);
    put_float("energy", shadow->energy);
    end_object();
    end_line();
}

static void print_three(const char *label, float first, float second, float third) {
    print("  %-10s %7.4f %7.4f %7.4f\n", label, first, second, third);
}

static void print_sky(const acp_sky_light *light, const acp_shadow *shadow) {
    print("Light\n");
    print_three("direction", light->direction.x, light->direction.y, light->direction.z);
    print_three("colour", light->color.r, light->color.g, light->color.b);
    print_three("ambient", light->ambient.r, light->ambient.g, light->ambient.b);
    print("Fog from %.1f m to %.1f m\n", light->fog.start, light->fog.end);
    print_three("colour", light->fog.color.r, light->fog.color.g, light->fog.color.b);
    print("Shadow source: %s\n", source_names[shadow->source]);
    if (shadow->mesh_id) print("  %-10s  0x%08" PRIX32 "\n", "mesh", shadow->mesh_id);
    print_three("direction", shadow->direction.x, shadow->direction.y, shadow->direction.z);
    print("  %-10s %7.4f\n", "energy", shadow->energy);
}

static int run_sky(const arguments *given, const acp_pack *pack, acp_error *error) {
    acp_region region;
    int status = check_read(acp_get_region(pack, &region), given->pack, error);
    if (status) return status;
    acp_sky_time when = {given_number(given, &day_group_option),
                         find_argument(given, &time_option)->reals[0]};
    if (when.day_group >= region.day_group_count)
        return MISUSE(error, "there is no day group %" PRIu32 ": %s has %" PRIu32 ", counted from 0",
                      when.day_group, given->pack, region.day_group_count);

    acp_sky_light light;
    acp_shadow shadow;
    if (acp_get_sky_light(&region, &when, &light) != ACP_OK ||
        acp_get_shadow(&region, &when, &shadow) != ACP_OK)
        return FAILURE(error, "day group %" PRIu32 " of %s has no keyframes, and so no light; choose another",
                       when.day_group, given->pack);

    if (is_given(given, &json_option))
        print_sky_as_json(&when, &light, &shadow);
    else
        print_sky(&light, &shadow);
    return EXIT_DONE;
}

const command sky_command = {
    .name = "sky",
    .summary = "Show the light, the fog and the shadow source at a time of day",
    .details = "Directions point towards the light, with Z up and Y north.",
    .takes = {&pack_operand, &day_group_option, &time_option, &json_option},
    .run_on_pack = run_sky,
};
