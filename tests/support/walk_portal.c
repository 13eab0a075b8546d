#include "tests/support/walk_questions.h"

const question portal_questions[] = {{0}};
