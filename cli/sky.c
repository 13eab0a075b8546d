#include "cli/commands.h"
#include "cli/console.h"
#include "cli/failure.h"
#include "cli/json.h"

#include <inttypes.h>

static const char *const source_names[] = {
    [ACP_SHADOW_NONE] = "none",
    [ACP_SHADOW_SUN] = "sun",
    [ACP_SHADOW_DOMINANT_MOON] = "dominant_moon",
    [ACP_SHADOW_SECONDARY_MOON] = "secondary_moon",
};

static json_t *json_vector(acp_vector vector) {
    return json_floats((float[]){vector.x, vector.y, vector.z}, 3);
}

static json_t *json_rgb(acp_rgb color) {
    return json_floats((float[]){color.r, color.g, color.b}, 3);
}

static json_t *json_light(const acp_sky_light *light) {
    return json_pack("{s:o, s:o, s:o, s:o, s:o}",                //
                     "direction", json_vector(light->direction), //
                     "color", json_rgb(light->color),            //
                     "ambient", json_rgb(light->ambient),        //
                     "fog_color", json_rgb(light->fog.color),    //
                     "fog_range", json_floats((float[]){light->fog.start, light->fog.end}, 2));
}

static json_t *json_shadow(const acp_shadow *shadow) {
    return json_pack("{s:s, s:o, s:o, s:o}",                      //
                     "source", source_names[shadow->source],      //
                     "mesh", json_id(shadow->mesh_id),            //
                     "direction", json_vector(shadow->direction), //
                     "energy", json_float(shadow->energy));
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

int run_sky(const arguments *given, const acp_pack *pack, acp_error *error) {
    acp_region region;
    int status = check_read(acp_get_region(pack, &region), given->pack, error);
    if (status) return status;
    acp_sky_time when = {given->day_group, given->time};
    if (when.day_group >= region.day_group_count)
        return MISUSE(error, "there is no day group %" PRIu32 ": %s has %" PRIu32 ", counted from 0",
                      when.day_group, given->pack, region.day_group_count);

    acp_sky_light light;
    acp_shadow shadow;
    if (acp_get_sky_light(&region, &when, &light) != ACP_OK ||
        acp_get_shadow(&region, &when, &shadow) != ACP_OK)
        return FAILURE(error, "day group %" PRIu32 " of %s has no keyframes, and so no light; choose another",
                       when.day_group, given->pack);

    if (has_option(given, OPTION_JSON))
        print_json(json_pack("{s:I, s:o, s:o, s:o}", "day_group", (json_int_t)when.day_group, "time",
                             json_float(when.time), "light", json_light(&light), "shadow",
                             json_shadow(&shadow)));
    else
        print_sky(&light, &shadow);
    return EXIT_DONE;
}
