/* The facts that a plan is made from: the pack, the DATs, and what reading them whole has shown. */
#ifndef MIGRATIONS_SURVEY_H
#define MIGRATIONS_SURVEY_H

#include "acmigrate.h"
#include "baker/install/install.h"
#include "baker/output/stamp_file.h"
#include "baker/output/stored_pack.h"
#include "baker/progress_span.h"

typedef struct file_survey {
    acb_path pack_path; /* past any symbolic link */
    stored_pack pack;
    game_install install; /* zeroed without a dat_directory */
    known_files known;    /* complete if the pack's header is sound; otherwise only what was known before */
} file_survey;

/* Reads only the files that neither `evidence` nor the stamp file knows by their present stamps.
 * It reports on the part of `progress` that has begun. */
acp_result survey_take(file_survey *survey, const acb_update_options *options, const known_files *evidence,
                       progress_span *progress, acp_error *error);

/* Needed after survey_take, whatever that gave. */
void survey_close(file_survey *survey);

#endif
