/* The search for the game, in a home directory of the test's own. */
#include "tests/support/test_site.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* In the order in which they are taken. */
static const char *const places[] = {
    "chosen",
    "Documents/Asheron's Call",
    "bottle/drive_c/users/player/Documents/Asheron's Call",
    "bottle/drive_c/Turbine/Asheron's Call",
    ".wine/drive_c/users/player/Documents/Asheron's Call",
    ".wine/drive_c/users/player/My Documents/Asheron's Call",
    ".wine/drive_c/Turbine/Asheron's Call",
};

static path make_home(void) {
    path home = scratch_directory();
    setenv("HOME", home.text, 1);
    setenv("ACBAKE_DAT_DIR", path_join(home.text, "chosen").text, 1);
    setenv("WINEPREFIX", path_join(home.text, "bottle").text, 1);
    return home;
}

static path put_portal(const char *home, const char *place) {
    path portal = path_join(path_join(home, place).text, "Client_Portal.dat");
    for (char *slash = strchr(portal.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(portal.text, 0755);
        *slash = '/';
    }
    write_file(portal.text, "", 0);
    return portal;
}

START_TEST(each_place_is_found_in_its_turn) {
    path home = make_home(), portals[COUNT_OF(places)];
    for (size_t i = 0; i < COUNT_OF(places); i++) portals[i] = put_portal(home.text, places[i]);
    acb_path found;
    acp_error error = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        path expected = path_join(home.text, places[i]);
        /* While a variable is set, no default stands in for it. */
        const char *variable = i == 1 ? "ACBAKE_DAT_DIR" : i == 4 ? "WINEPREFIX" : NULL;
        if (variable) {
            EXPECT_FAILURE(acb_find_dat_directory(&found, &error), error, ACP_NOT_FOUND,
                           i == 1 ? "chosen" : "Wine");
            unsetenv(variable);
        }
        EXPECT_OK(acb_find_dat_directory(&found, &error), error);
        ck_assert_str_eq(found.text, expected.text);
        unlink(portals[i].text);
    }
    EXPECT_FAILURE(acb_find_dat_directory(&found, &error), error, ACP_NOT_FOUND, "ACBAKE_DAT_DIR");
    ck_assert_str_eq(found.text, "");
}
END_TEST

START_TEST(no_other_call_searches) {
    test_site site = site_create();
    make_home();
    setenv("ACBAKE_DAT_DIR", site.dats.text, 1);
    acb_update_options options = {.pack_path = site.pack.text};
    acp_error error = {0};
    EXPECT_FAILURE(acb_update(&options, NULL, NULL, &error), error, ACP_NEEDS_DATS, "no pack yet");
    ck_assert_uint_eq(count_entries(site.packs.text), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_place_is_found_in_its_turn);
    tcase_add_test(tests, no_other_call_searches);
}
