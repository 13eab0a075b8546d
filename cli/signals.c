#include "cli/signals.h"

#include "cli/failure.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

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
