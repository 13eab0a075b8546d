#include "cli/output/exit.h"

#include "frontend/packs.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void set_message(acp_error *error, const char *format, ...) {
    if (!error) return;
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

int fail_as_damaged(const char *pack_path, const char *cause, acp_error *error) {
    if (!error) return EXIT_FAILED;
    error->code = ACP_DAMAGED;
    set_message(error, "%s is damaged%s%s; to repair it", pack_path, cause ? ": " : "", cause ? cause : "");
    advise_on_pack(error, pack_path);
    return EXIT_FAILED;
}

int check_read(acp_result result, const char *pack_path, acp_error *error) {
    if (result == ACP_OK) return EXIT_DONE;
    if (result == ACP_DAMAGED) return fail_as_damaged(pack_path, NULL, error);
    if (result == ACP_NOT_BAKED)
        return FAILURE(
            error, "%s is from a release that did not bake this; to add it: `acbake update --dat-dir DIR %s`",
            pack_path, quote_path(pack_path).text);
    return FAILURE(error, "cannot read %s: %s", pack_path, acp_result_text(result));
}

void explain_absence(const acp_pack *pack, const char *pack_path, uint32_t id, const char *qualifier,
                     acp_error *error) {
    set_message(error, "0x%08" PRIX32 " is not in %s%s; `acbake list` shows what is", id, pack_path,
                qualifier);
    const acp_problem *problems;
    uint32_t count;
    if (check_read(acp_get_problems(pack, &problems, &count), pack_path, error)) return;
    for (uint32_t i = 0; i < count; i++) {
        if (problems[i].id != id || !problems[i].left_out) continue;
        acp_problem_text text;
        acp_describe_problem(&problems[i], &text);
        set_message(error, "0x%08" PRIX32 " was left out of %s: %s", id, pack_path, text.reason);
    }
}

/* ---- Signals ---- */

/* Tools such as timeout signal twice in a row, so only a later signal means "stop waiting". */
enum { PATIENCE_SECONDS = 2 };

static atomic_int deferring, noted;
static atomic_uint noted_at;

static void on_signal(int number) {
    signal(number, on_signal); /* Windows has just reset it */
    unsigned now = (unsigned)time(NULL);
    if (!deferring || (noted && now - noted_at >= PATIENCE_SECONDS)) _Exit(EXIT_SIGNAL_BASE + number);
    if (noted) return;
    noted_at = now;
    noted = number;
}

void catch_signals(void) {
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
#ifdef SIGHUP
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) signal(SIGHUP, on_signal); /* unless under nohup */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
}

void defer_signals(void) {
    deferring = 1;
}

int noted_signal(void) {
    return noted;
}
