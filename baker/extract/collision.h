#ifndef BAKER_EXTRACT_COLLISION_H
#define BAKER_EXTRACT_COLLISION_H

#include "baker/dat/models.h"
#include "baker/worker.h"

/* Appends a bundle of COLLISION_* arrays, or nothing for a model without a physics tree. */
void write_collision(worker *self, const dat_model *model, buffer *out, acp_problem *problem);

#endif
