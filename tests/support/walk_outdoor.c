#include "tests/support/walk_questions.h"

const question outdoor_questions[] = {{0}};
