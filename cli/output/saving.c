#include "cli/output/saving.h"

#include "cli/output/exit.h"

int check_destination(const char *path, output_format format, acp_error *error) {
    acp_result result = check_output_path(path, format, error);
    return result == ACP_OK ? EXIT_DONE : result == ACP_BAD_ARGUMENT ? EXIT_MISUSE : EXIT_FAILED;
}

static bool is_interrupted(void) {
    return noted_signal() != 0;
}

int save_file(const char *path, const pieces *content, acp_error *error) {
    /* A stream has nothing to clean up, and may never take the bytes. */
    if (!is_stream(path)) defer_signals();
    if (save_output(path, content, is_interrupted, error) == ACP_OK) return EXIT_DONE;
    return noted_signal() ? EXIT_SIGNAL_BASE + noted_signal() : EXIT_FAILED;
}
