#include "tests/support/walk_questions.h"

const question motion_questions[] = {{0}};
