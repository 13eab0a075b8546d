/* A draw list of the loader's, built straight into GPU memory and issued as indirect draws. */
#ifndef VIEWER_DRAWS_H
#define VIEWER_DRAWS_H

#include "viewer/renderer.h"

typedef struct draws {
    acp_draw_list list;
    gpu_buffer commands, data; /* what list.commands and list.data point into */
} draws;

/* Also loads the textures that the list needs. */
draws build_draws(renderer *state, const acp_instance *instances, uint32_t count,
                  const acp_draw_options *options);
void destroy_draws(const renderer *state, const draws *built);

void record_draws(const renderer *state, const draws *built);

/* The runs that write depth, into a shadow map. Glass and glows cast no shadow. */
void record_shadow_casters(const renderer *state, const draws *built);

#endif
