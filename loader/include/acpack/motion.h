#ifndef ACPACK_MOTION_H
#define ACPACK_MOTION_H

#include "acpack/world.h"

#endif
