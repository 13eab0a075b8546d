#include "cli/commands/query_motion/query.h"

#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "frontend/values.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SECONDS = 3600, FRAME_NUMBERS = sizeof(acp_frame) / sizeof(float) };

int convert_real(argument *given, acp_error *error) {
    if (!parse_numbers(given->text, 1, given->reals))
        return MISUSE(error, "--%s takes a number, not '%s'", given->of->name, given->text);
    given->real = strtod(given->text, NULL);
    return EXIT_DONE;
}

int convert_seconds(argument *given, acp_error *error) {
    if (convert_real(given, NULL) == EXIT_DONE && given->real >= 0 && given->real <= MOST_SECONDS)
        return EXIT_DONE;
    return MISUSE(error, "--%s takes seconds from 0 to %d, not '%s'", given->of->name, MOST_SECONDS,
                  given->text);
}

int convert_vector(argument *given, acp_error *error) {
    if (parse_numbers(given->text, 3, given->reals)) return EXIT_DONE;
    return MISUSE(error, "--%s takes three numbers, X,Y,Z, not '%s'", given->of->name, given->text);
}

int convert_frame(argument *given, acp_error *error) {
    if (parse_numbers(given->text, FRAME_NUMBERS, given->reals)) return EXIT_DONE;
    return MISUSE(error, "--%s takes an origin and a quaternion, x,y,z,qw,qx,qy,qz, not '%s'",
                  given->of->name, given->text);
}

double given_real(const arguments *given, const parameter *wanted) {
    const argument *found = find_argument(given, wanted);
    return found ? found->real : 0;
}

acp_vector given_vector(const arguments *given, const parameter *wanted) {
    const argument *found = find_argument(given, wanted);
    return found ? (acp_vector){found->reals[0], found->reals[1], found->reals[2]} : (acp_vector){0};
}

acp_transform given_frame(const arguments *given, const parameter *wanted) {
    const argument *found = find_argument(given, wanted);
    acp_frame frame = {.rotation.w = 1};
    if (found) memcpy(&frame, found->reals, sizeof frame);
    acp_transform transform;
    acp_frame_transform(&frame, &transform);
    return transform;
}

int check_found(acp_result result, const arguments *given, const acp_pack *pack, uint32_t id,
                const char *as_what, acp_error *error) {
    if (result != ACP_NOT_FOUND && result != ACP_LEFT_OUT) return check_read(result, given->pack, error);
    explain_absence(pack, given->pack, id, as_what, error);
    return EXIT_FAILED;
}

void print_transform(const char *label, const acp_transform *transform) {
    for (int i = 0; i < 3; i++) {
        const float *row = transform->rows[i];
        print("%-12s %9.4f %9.4f %9.4f %9.4f\n", i ? "" : label, row[0], row[1], row[2], row[3]);
    }
}
