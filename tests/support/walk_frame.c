#include "tests/support/walk_questions.h"

const question frame_questions[] = {{0}};
