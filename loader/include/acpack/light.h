/* The light of a vertex in C, to test a renderer against. acpack/light.glsl is the same for shaders, and
 * the structs here match their namesakes there under std430 and std140. */
#ifndef ACPACK_LIGHT_H
#define ACPACK_LIGHT_H

#include "acpack/shading.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct acp_point_light {
    acp_vector position;
    float falloff; /* metres; may be FLT_MAX */
    acp_rgb color;
    float intensity;
} acp_point_light;

/* What all the vertices of a frame share. */
typedef struct acp_lighting {
    acp_rgb ambient;
    float reserved_0;
    acp_vector sun_direction; /* towards the sun */
    float reserved_1;
    acp_rgb sun_color;
    float reserved_2;
    acp_point_light viewer; /* the light that the viewer carries indoors; all zeros outdoors */
} acp_lighting;

/* A light key says how one instance is lit: an ACP_LIT_ value, and a range of the frame's point lights.
 * The first is key & ACP_LIGHT_FIRST, and their number key >> ACP_LIGHT_COUNT_SHIFT & ACP_LIGHT_COUNT. */
enum {
    ACP_LIT_OUTDOORS = 0x0,      /* ambient, luminosity and the sun; a key of 0 is complete */
    ACP_LIT_ROOM = 0x1 << 29,    /* ambient, the range as burnt light, and the viewer's light */
    ACP_LIT_INDOORS = 0x2 << 29, /* ambient, luminosity and the range, which has the viewer's if it reaches */
    ACP_LIT_MASK = 0x3 << 29,
    ACP_LIGHT_FIRST = 0x7FFFF,
    ACP_LIGHT_COUNT_SHIFT = 19,
    ACP_LIGHT_COUNT = 0x3FF,
};

/* Sets `light`, from 0 to 1, for a vertex whose position and normal have been through the instance's
 * transform. `lights` must hold the key's range. `luminosity` is the material's. */
ACP_API void acp_vertex_light(const acp_lighting *lighting, const acp_point_light *lights, uint32_t key,
                              const acp_vector *position, const acp_vector *normal, float luminosity,
                              acp_rgb *light);

#ifdef __cplusplus
}
#endif

#endif
