#include "cli/output/words.h"

#include "acpack.h"

#include <inttypes.h>
#include <stdio.h>

const char *const dat_names[ACB_DAT_COUNT] = {
    [ACP_DAT_PORTAL] = "portal",
    [ACP_DAT_CELL] = "cell",
    [ACP_DAT_HIGHRES] = "highres",
    [ACB_DAT_LANGUAGE] = "language",
};

const char *const blend_names[ACP_BLEND_COUNT] = {
    [ACP_BLEND_OPAQUE] = "opaque",
    [ACP_BLEND_STRAIGHT_ALPHA] = "straight_alpha",
    [ACP_BLEND_ALPHA_ADDITIVE] = "alpha_additive",
    [ACP_BLEND_ADDITIVE] = "additive",
    [ACP_BLEND_INVERSE_ALPHA] = "inverse_alpha",
    [ACP_BLEND_INVERSE_ADDITIVE] = "inverse_additive",
    [ACP_BLEND_CLIP] = "clip",
};

const char *const format_names[ACP_FORMAT_BC3 + 1] = {
    [ACP_FORMAT_RGBA8] = "rgba8",
    [ACP_FORMAT_BC1] = "bc1",
    [ACP_FORMAT_BC2] = "bc2",
    [ACP_FORMAT_BC3] = "bc3",
};

phrase describe_size(uint64_t bytes) {
    phrase result;
    if (bytes < 1000)
        snprintf(result.text, sizeof result.text, "%" PRIu64 " B", bytes);
    else if (bytes < 1000000)
        snprintf(result.text, sizeof result.text, "%.1f kB", (double)bytes / 1e3);
    else
        snprintf(result.text, sizeof result.text, "%.1f MB", (double)bytes / 1e6);
    return result;
}

phrase describe_problem(const acp_problem *problem) {
    acp_problem_text text;
    acp_describe_problem(problem, &text);
    phrase result;
    snprintf(result.text, sizeof result.text, "0x%08" PRIX32 " in the %s DAT: %s%s", problem->id,
             dat_names[problem->dat], text.reason, problem->left_out ? " (left out)" : "");
    return result;
}

phrase describe_problem_count(uint32_t problem_count, uint32_t left_out_count) {
    phrase result = {"no problems"};
    if (problem_count)
        snprintf(result.text, sizeof result.text, "%" PRIu32 " problem%s, %" PRIu32 " left out",
                 problem_count, plural(problem_count), left_out_count);
    return result;
}

phrase describe_art(const acb_art *art) {
    const char *reason = art->declines_highres   ? "as --no-highres asks"
                         : art->had_highres_file ? "because client_highres.dat lacks the high-res art"
                                                 : "because there is no client_highres.dat";
    phrase result;
    snprintf(result.text, sizeof result.text, "%" PRIu32 " %s low-res, %s", art->low_res_count,
             art->low_res_count == 1 ? "texture is" : "textures are", reason);
    return result;
}
