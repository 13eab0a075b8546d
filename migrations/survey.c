#include "migrations/survey.h"

#include "acpack/pack.h"
#include "baker/files/file_path.h"
#include "baker/pool.h"
#include "format/error.h"
#include "migrations/inspection.h"

#include <string.h>

static acp_result open_files(file_survey *survey, const acb_update_options *options, acp_error *error) {
    if (!options->pack_path || !*options->pack_path)
        return FAIL(error, ACP_BAD_ARGUMENT, "no path was given for the pack");
    acp_result result = check_thread_count(options->thread_count, error);
    if (result == ACP_OK) result = file_path_follow(&survey->pack_path, options->pack_path, error);
    if (result == ACP_OK) result = stored_pack_open(&survey->pack, survey->pack_path.text, error);
    if (result != ACP_OK || !options->dat_directory) return result;
    return install_open(&survey->install, options->dat_directory, error);
}

static void recall(file_survey *survey, const known_files *earlier) {
    if (stamps_are_equal(&earlier->pack.stamp, &survey->pack.stamp)) survey->known.pack = earlier->pack;
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (survey->install.files[i] &&
            stamps_are_equal(&earlier->dats[i].stamp, &survey->install.dats[i].stamp))
            survey->known.dats[i] = earlier->dats[i];
}

/* Sound checksums do not rule out a pack that was written wrong. */
static acp_result verify_references(const stored_pack *stored, bool *is_damaged, acp_error *error) {
    acp_error cause = {0};
    acp_pack *pack = acp_open_memory(stored->file.bytes, stored->file.size, &cause);
    acp_result result = pack ? acp_verify(pack, &cause) : cause.code;
    acp_close(pack);
    *is_damaged = result == ACP_DAMAGED;
    return result == ACP_OUT_OF_MEMORY ? FAIL_OUT_OF_MEMORY(error) : ACP_OK;
}

static acp_result read_the_unknown(file_survey *survey, const acb_update_options *options,
                                   progress_span *progress, acp_error *error) {
    known_files *known = &survey->known;
    inspection work = {0};
    if (!stamps_are_equal(&known->pack.stamp, &survey->pack.stamp)) {
        stamp_settle(&survey->pack.stamp);
        work.pack = &survey->pack.reader;
    }
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (!stamps_are_equal(&known->dats[i].stamp, &survey->install.dats[i].stamp))
            work.files[i] = survey->install.files[i];

    acp_result result = inspect(&work, options->thread_count, progress, error);
    if (result == ACP_OK && work.pack && !work.pack_is_damaged && options->flags & ACB_UPDATE_VERIFY)
        result = verify_references(&survey->pack, &work.pack_is_damaged, error);

    if (work.pack) known->pack = (known_pack){survey->pack.stamp, work.pack_is_damaged};
    for (uint32_t i = 0; i < ACP_DAT_COUNT; i++)
        if (work.files[i]) known->dats[i] = (known_dat){survey->install.dats[i].stamp, work.hashes[i]};
    return install_confirm(&survey->install, result, error);
}

acp_result survey_take(file_survey *survey, const acb_update_options *options, const known_files *evidence,
                       progress_span *progress, acp_error *error) {
    *survey = (file_survey){0};
    acp_result result = open_files(survey, options, error);
    if (result != ACP_OK) return result;

    known_files saved;
    stamp_file_load(&saved, survey->pack_path.text);
    if (!options->dat_directory) memcpy(survey->known.dats, saved.dats, sizeof saved.dats);
    if (!(options->flags & ACB_UPDATE_VERIFY)) recall(survey, &saved);
    recall(survey, evidence);
    if (!survey->pack.reader.header) return ACP_OK;

    result = read_the_unknown(survey, options, progress, error);
    if (result == ACP_OK && memcmp(&saved, &survey->known, sizeof saved) != 0)
        stamp_file_save(&survey->known, survey->pack_path.text);
    return result;
}

void survey_close(file_survey *survey) {
    stored_pack_close(&survey->pack);
    install_close(&survey->install);
}
