#ifndef MIGRATIONS_PLAN_H
#define MIGRATIONS_PLAN_H

#include "migrations/survey.h"

/* Decides what the surveyed pack needs, and says why. It touches no file. */
void plan_from_survey(acb_plan *plan, const file_survey *survey);

/* What the plan's survey knew. */
known_files plan_evidence(const acb_plan *plan);

#endif
