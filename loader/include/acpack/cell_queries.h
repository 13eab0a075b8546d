#ifndef ACPACK_CELL_QUERIES_H
#define ACPACK_CELL_QUERIES_H

#include "acpack/world.h"

#endif
