#include "cli/commands/garment.h"

#include "cli/assets.h"
#include "cli/output/exit.h"

#include <stdlib.h>

const parameter template_option = {"template", "N", "the clothing's colour scheme (default: undyed)",
                                   .convert = convert_count};
const parameter shade_option = {"shade", "X", "from 0 to 1: the next dye's shade, and that of those after it",
                                REPEATS, convert_real};

static int read_garment(const arguments *given, acp_garment *garment, acp_error *error) {
    garment->template_key = given_number(given, &template_option);
    for (const argument *each = find_argument(given, &shade_option); each;
         each = next_argument(given, each)) {
        if (garment->shade_count == ACP_MAX_SHADES)
            return MISUSE(error, "--shade can be given at most %d times", ACP_MAX_SHADES);
        garment->shades[garment->shade_count++] = each->real;
    }
    return EXIT_DONE;
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

int wear_garment(const arguments *given, const acp_pack *pack, uint32_t setup_id, uint32_t clothing_id,
                 acp_outfit *outfit, bool *fits, acp_error *error) {
    *outfit = (acp_outfit){0};
    acp_garment garment = {.clothing_id = clothing_id};
    int status = read_garment(given, &garment, error);
    if (status) return status;

    uint32_t has_body;
    acp_outfit needed = {0};
    acp_result result = acp_wear(pack, setup_id, &garment, &needed, &has_body);
    if (result == ACP_TOO_SMALL) {
        outfit->capacity =
            larger(larger(needed.part_swap_count, needed.texture_swap_count), needed.range_count);
        outfit->part_swaps = calloc(outfit->capacity, sizeof *outfit->part_swaps);
        outfit->texture_swaps = calloc(outfit->capacity, sizeof *outfit->texture_swaps);
        outfit->ranges = calloc(outfit->capacity, sizeof *outfit->ranges);
        if (!outfit->part_swaps || !outfit->texture_swaps || !outfit->ranges) return OUT_OF_MEMORY(error);
        result = acp_wear(pack, setup_id, &garment, outfit, &has_body);
    }
    *fits = has_body;
    return check_found(result, given, pack, clothing_id, " as a clothing table", error);
}

void free_outfit(acp_outfit *outfit) {
    free(outfit->part_swaps);
    free(outfit->texture_swaps);
    free(outfit->ranges);
}
