#ifndef ACPACK_OUTDOORS_H
#define ACPACK_OUTDOORS_H

#include "acpack/world.h"

#endif
