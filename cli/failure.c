#include "cli/failure.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void set_message(acp_error *error, const char *format, ...) {
    if (!error) return;
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

int check_read(acp_result result, const char *pack_path, acp_error *error) {
    if (result == ACP_OK) return EXIT_DONE;
    if (result == ACP_DAMAGED) return FAILURE(error, "%s is damaged" REPAIR_ADVICE, pack_path);
    return FAILURE(error, "cannot read %s: %s", pack_path, acp_result_text(result));
}

void explain_absence(const acp_pack *pack, const char *pack_path, uint32_t id, const char *qualifier,
                     acp_error *error) {
    set_message(error, "0x%08" PRIX32 " is not in %s%s; `acbake dump` lists what is", id, pack_path,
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
