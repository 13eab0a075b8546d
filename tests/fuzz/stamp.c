/* An input is the stamp file of a current pack. It is tried as it is, and then as bits to flip in the true
 * stamp, whose times no input could guess, under a valid checksum. */
#include "acmigrate.h"
#include "baker/output/stamp_file.h"
#include "tests/fuzz/target.h"
#include "tests/support/scratch.h"

#include <stdlib.h>
#include <unistd.h>

buffer fuzz_seed(uint32_t number) {
    buffer seed = {0};
    if (number == 0) buffer_append(&seed, &(known_files){0}, sizeof(known_files));
    return seed;
}

#define DATS TEST_DATA "/basic"

static path pack, stamp;
static known_files truth;

static void bake_once(void) {
    if (pack.text[0]) return;
    scratch_create();
    atexit(scratch_remove);
    path directory = scratch_directory();
    pack = path_join(directory.text, "pack");
    stamp = path_join(directory.text, "pack.stamp");
    acp_result result = acb_bake(&(acb_bake_options){DATS, pack.text, .thread_count = 1}, NULL, NULL);
    assert(result == ACP_OK);
    stamp_file_load(&truth, pack.text);
}

static acb_action planned_action(uint32_t flags) {
    acb_plan plan;
    acp_result result = acb_plan_update(
        &(acb_update_options){pack.text, DATS, .thread_count = 1, .flags = flags}, &plan, NULL);
    assert(result == ACP_OK);
    return plan.action;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    bake_once();
    write_file(stamp.text, bytes, size);
    assert(planned_action(0) == ACB_ACTION_NONE);

    /* A sealed lie may cost needless work, but a verifying update sees through it, and for good. */
    known_files lie = truth;
    for (size_t i = 0; i < size && i < sizeof lie; i++) ((uint8_t *)&lie)[i] ^= bytes[i];
    unlink(stamp.text);
    stamp_file_save(&lie, pack.text);
    acb_action misled = planned_action(0);
    assert(planned_action(ACB_UPDATE_VERIFY) == ACB_ACTION_NONE && planned_action(0) == ACB_ACTION_NONE);
    return size == sizeof lie && misled == ACB_ACTION_NONE;
}
