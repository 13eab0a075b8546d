#ifndef ACPACK_FRAMES_H
#define ACPACK_FRAMES_H

#include "acpack/world.h"

#endif
