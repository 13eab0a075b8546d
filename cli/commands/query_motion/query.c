#include "cli/commands/query_motion/query.h"

#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "frontend/values.h"

#include <string.h>

enum { MOST_SECONDS = 3600, FRAME_NUMBERS = sizeof(acp_frame) / sizeof(float) };

int convert_seconds(argument *given, acp_error *error) {
    if (convert_real(given, NULL) == EXIT_DONE && given->real >= 0 && given->real <= MOST_SECONDS)
        return EXIT_DONE;
    return MISUSE(error, "--%s takes seconds from 0 to %d, not '%s'", given->of->name, MOST_SECONDS,
                  given->text);
}

int convert_frame(argument *given, acp_error *error) {
    if (parse_numbers(given->text, FRAME_NUMBERS, given->reals)) return EXIT_DONE;
    return MISUSE(error, "--%s takes an origin and a quaternion, x,y,z,qw,qx,qy,qz, not '%s'",
                  given->of->name, given->text);
}

acp_transform given_frame(const arguments *given, const parameter *wanted) {
    const argument *found = find_argument(given, wanted);
    acp_frame frame = {.rotation.w = 1};
    if (found) memcpy(&frame, found->reals, sizeof frame);
    acp_transform transform;
    acp_frame_transform(&frame, &transform);
    return transform;
}

void print_transform(const char *label, const acp_transform *transform) {
    for (int i = 0; i < 3; i++) {
        const float *row = transform->rows[i];
        print("%-12s %9.4f %9.4f %9.4f %9.4f\n", i ? "" : label, row[0], row[1], row[2], row[3]);
    }
}
