#include "tests/support/lookups.h"

void expect_problems(const acp_pack *pack, const acp_problem *expected, uint32_t count) {
    acp_error error;
    if (acp_verify(pack, &error) != ACP_OK) ck_abort_msg("%s", error.message);
    const acp_problem *problems;
    uint32_t found_count;
    REQUIRE(acp_get_problems(pack, &problems, &found_count) == ACP_OK);
    for (uint32_t i = 0; i < found_count; i++) {
        acp_problem found = problems[i], wanted = i < count ? expected[i] : (acp_problem){0};
        if (!wanted.detail) wanted.detail = found.detail;
        if (same_bytes(&found, &wanted, sizeof found)) continue;
        ck_abort_msg("problem %u is {id 0x%08X, detail 0x%X, cause %u, file %u, left out %u}, "
                     "not {0x%08X, 0x%X, %u, %u, %u}",
                     i, found.id, found.detail, found.cause, found.dat, found.left_out, wanted.id,
                     wanted.detail, wanted.cause, wanted.dat, wanted.left_out);
    }
    if (found_count < count) ck_abort_msg("0x%08X has no problem", expected[found_count].id);
}
