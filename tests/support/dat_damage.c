#include "tests/support/dat_damage.h"

#include <string.h>

static void expect_message(acp_result result, const acp_error *error, uint32_t file, const char *words) {
    ck_assert_int_eq(result, ACP_BAD_DATS);
    ck_assert_int_eq(error->code, ACP_BAD_DATS);
    ck_assert_msg(strstr(error->message, dat_writer_file_name(file)) && strstr(error->message, words),
                  "\"%s\" lacks the file's name or \"%s\"", error->message, words);
}

void expect_refusal(const test_dats *dats, uint32_t file, const char *words) {
    buffer pack;
    acb_scan_report report;
    acp_error bake_error, scan_error;
    expect_message(test_dats_bake(dats, NULL, &pack, NULL, &bake_error), &bake_error, file, words);
    expect_message(test_dats_scan(dats, NULL, &report, &scan_error), &scan_error, file, words);
}
