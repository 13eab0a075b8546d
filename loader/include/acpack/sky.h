/* The time of day, the light, the sky's objects and the body that casts shadows. Nothing here allocates.
 * Calls that take an acp_sky_time give ACP_BAD_ARGUMENT if its day group or its time is out of range. */
#ifndef ACPACK_SKY_H
#define ACPACK_SKY_H

#include "acpack/shading.h"
#include "acpack/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct acp_sky_time {
    uint32_t day_group; /* below acp_region.day_group_count */
    float time;         /* the fraction of the day: at least 0, and below 1 */
} acp_sky_time;

/* ACP_NOT_FOUND if the Region has no day groups or no usable calendar. ACP_BAD_ARGUMENT if the clock is
 * not finite. */
ACP_API acp_result acp_get_sky_time(const acp_region *region, double server_seconds, acp_sky_time *when);

typedef struct acp_sky_light {
    acp_vector direction; /* towards the light */
    acp_rgb color;        /* may be above 1 */
    acp_rgb ambient;
    acp_fog fog;
} acp_sky_light;

/* ACP_NOT_FOUND if the day group has no keyframes. */
ACP_API acp_result acp_get_sky_light(const acp_region *region, const acp_sky_time *when,
                                     acp_sky_light *light);

/* The same as the game lights objects and rooms with it: the ambient brightness is never below 0.2. */
ACP_API acp_result acp_get_object_light(const acp_region *region, const acp_sky_time *when,
                                        acp_sky_light *light);

/* The same for the terrain, which has that floor too, but no share of the directional light in its ambient.
 */
ACP_API acp_result acp_get_ground_light(const acp_region *region, const acp_sky_time *when,
                                        acp_sky_light *light);

/* Bits of acp_sky_body.properties. Weather is never drawn over rooms. */
enum { ACP_SKY_AFTER_SCENE = 0x1, ACP_SKY_WEATHER = 0x4, ACP_SKY_AT_CAMERA_HEIGHT = 0x8 };

/* A sky object at one moment, with its replacement applied. */
typedef struct acp_sky_body {
    uint32_t visible;
    uint32_t model_id; /* the mesh or setup to draw */
    uint32_t properties;
    acp_transform transform;   /* a rotation; acp_place_sky_body adds the position */
    acp_vector direction;      /* a unit vector to its sort centre, or zero if there is none */
    float opacity;             /* from 0 to 1 */
    float luminosity, diffuse; /* above 0, they replace the material's */
    float u_offset, v_offset;  /* to add to its UVs; whole turns are taken off */
} acp_sky_body;

/* Object `index` of the day group, in drawing order, scrolled for `seconds` on any steady clock.
 * ACP_NOT_FOUND from the group's object_count on. */
ACP_API acp_result acp_get_sky_body(const acp_region *region, const acp_sky_time *when, uint32_t index,
                                    double seconds, acp_sky_body *body);

/* The body's transform in the world: around the camera, except that weather stands at a fixed height unless
 * it has ACP_SKY_AT_CAMERA_HEIGHT. */
ACP_API void acp_place_sky_body(const acp_sky_body *body, const acp_vector *camera, acp_transform *transform);

/* A material of the body's model as the sky draws it: with the body's opacity, luminosity and diffuse,
 * ACP_BLEND_ALPHA_ADDITIVE or ACP_BLEND_STRAIGHT_ALPHA, and no alpha test, fog or depth write.
 * The sky's pipelines are the client's own, because they neither test depth nor cull. */
ACP_API void acp_sky_material(const acp_sky_body *body, const acp_material *material, acp_material *changed);

/* acp_shadow.source, in order of priority. */
enum {
    ACP_SHADOW_NONE = 0,
    ACP_SHADOW_SUN = 1,
    ACP_SHADOW_DOMINANT_MOON = 2,
    ACP_SHADOW_SECONDARY_MOON = 3,
};

typedef struct acp_shadow {
    uint32_t source;
    uint32_t mesh_id;     /* what the body is drawn with; 0 with no source */
    acp_vector direction; /* towards the body; straight up with no source */
    float energy;         /* from 0 to 1; the light's, so it is there with no source too */
} acp_shadow;

/* For clients that add shadows, which the original has not. ACP_NOT_FOUND as for acp_get_sky_light. */
ACP_API acp_result acp_get_shadow(const acp_region *region, const acp_sky_time *when, acp_shadow *shadow);

#ifdef __cplusplus
}
#endif

#endif
