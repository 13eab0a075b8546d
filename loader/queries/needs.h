#ifndef LOADER_QUERIES_NEEDS_H
#define LOADER_QUERIES_NEEDS_H

#include "acpack/queries.h"

#include <stdbool.h>

static inline bool needs_fit(const acp_needs *needs) {
    return needs->mesh_count <= needs->mesh_capacity && needs->texture_count <= needs->texture_capacity &&
           needs->cell_count <= needs->cell_capacity;
}

#endif
