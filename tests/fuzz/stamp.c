/* An input is a stamp file, as it is and then with a valid checksum, beside a current pack. Its differences
 * from the first seed are applied to the true stamp, whose times no input could guess. */
#include "baker/output/stamp_file.h"
#include "tests/fuzz/target.h"
#include "tests/support/test_site.h"

#include <stdlib.h>
#include <unistd.h>

buffer fuzz_seed(uint32_t number) {
    buffer seed = {0};
    if (number == 0) buffer_append(&seed, &(known_files){0}, sizeof(known_files));
    return seed;
}

static const test_site *baked_site(known_files *truth) {
    static test_site site;
    static known_files known;
    if (!site.root.text[0]) {
        site = site_create();
        site_bake(&site);
        stamp_file_load(&known, site.pack.text);
    }
    *truth = known;
    return &site;
}

static acb_action plan_with(const test_site *site, uint32_t flags) {
    acb_update_options options = site_update_options(site);
    options.flags = flags;
    acb_plan plan;
    acp_result result = acb_plan_update(&options, &plan, NULL);
    assert(result == ACP_OK);
    return plan.action;
}

bool fuzz_input(const uint8_t *bytes, size_t size) {
    known_files truth;
    const test_site *site = baked_site(&truth);
    write_file(site->stamp.text, bytes, size);
    acb_action unsealed = plan_with(site, 0);
    assert(unsealed == ACB_ACTION_NONE);

    /* A sealed lie may cost needless work. It changes no choice, and a verifying update sees through it. */
    known_files lie = truth;
    for (size_t i = 0; i < size && i < sizeof lie; i++) ((uint8_t *)&lie)[i] ^= bytes[i];
    unlink(site->stamp.text);
    stamp_file_save(&lie, site->pack.text);
    acb_action misled = plan_with(site, 0), verified = plan_with(site, ACB_UPDATE_VERIFY);
    assert(verified == ACB_ACTION_NONE && plan_with(site, 0) == ACB_ACTION_NONE);
    return size == sizeof lie && misled == ACB_ACTION_NONE;
}
