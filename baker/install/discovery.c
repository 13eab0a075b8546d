/* Where the game is usually installed. */
#include "baker/install/install.h"
#include "files/io.h"
#include "files/path.h"
#include "format/error.h"
#include "platform/file_system.h"
#include "platform/host.h"

#include <stdio.h>

#define GAME "Asheron's Call"
#define IN_DOCUMENTS "Documents/" GAME
#define ON_DRIVE "Turbine/" GAME

typedef struct dat_search {
    file_path found;
    bool out_of_memory; /* ends the search, which might otherwise pass over the right place */
} dat_search;

/* Whether it is set to anything. A value too long for a path is left empty, and so holds no DATs. */
static bool read_variable(file_path *value, const char *name) {
    size_t size = sizeof value->text;
    int cause = uv_os_getenv(name, value->text, &size);
    if (cause) value->text[0] = '\0';
    return cause == UV_ENOBUFS || value->text[0];
}

static bool holds_dats(dat_search *search) {
    dat_names names;
    search->out_of_memory = dat_names_list(&names, search->found.text) == UV_ENOMEM;
    /* Under its early name, it is most likely an install that cannot be baked. */
    return search->out_of_memory ||
           is_spelling_of(names.found[ACP_DAT_PORTAL].text, dat_file_name(ACP_DAT_PORTAL));
}

static bool look_in(dat_search *search, const char *base, const char *place) {
    return file_path_join(&search->found, base, place, NULL) == ACP_OK && holds_dats(search);
}

static bool look_in_each_home(dat_search *search, const char *homes) {
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, homes, 0, NULL);
    bool done = search->out_of_memory = count == UV_ENOMEM;
    uv_dirent_t user;
    /* To the end, because libuv 1.44 can leak an entry of a listing that is left early. */
    while (count > 0 && uv_fs_scandir_next(&request, &user) == 0) {
        file_path home;
        if (done || file_path_join(&home, homes, user.name, NULL) != ACP_OK) continue;
        /* Older Wine prefixes have the name from Windows XP. */
        done = look_in(search, home.text, IN_DOCUMENTS) || look_in(search, home.text, "My " IN_DOCUMENTS);
    }
    uv_fs_req_cleanup(&request);
    return done;
}

static bool look_in_wine(dat_search *search, const char *prefix) {
    file_path homes;
    if (file_path_join(&homes, prefix, "drive_c/users", NULL) != ACP_OK) return false;
    return look_in_each_home(search, homes.text) || look_in(search, prefix, "drive_c/" ON_DRIVE);
}

static bool look_in_usual_places(dat_search *search) {
    file_path home, place;
    if (host_documents_directory(place.text, sizeof place.text) && look_in(search, place.text, GAME))
        return true;
    size_t size = sizeof home.text;
    bool has_home = uv_os_homedir(home.text, &size) == 0 && home.text[0];
    if (has_home && look_in(search, home.text, IN_DOCUMENTS)) return true;
    if (system_drive() && look_in(search, system_drive(), ON_DRIVE)) return true;
    if (read_variable(&place, "WINEPREFIX")) return place.text[0] && look_in_wine(search, place.text);
    return has_home && file_path_join(&place, home.text, ".wine", NULL) == ACP_OK &&
           look_in_wine(search, place.text);
}

static acp_result find_directory(dat_search *search, acp_error *error) {
    if (read_variable(&search->found, "ACBAKE_DAT_DIR")) {
        dat_names names;
        int cause = dat_names_list(&names, search->found.text);
        if (cause == UV_ENOMEM) return FAIL_OUT_OF_MEMORY(error);
        if (names.found[ACP_DAT_PORTAL].text[0]) return ACP_OK;
        return FAIL(
            error, ACP_NOT_FOUND,
            "ACBAKE_DAT_DIR is set to \"%s\", which holds no client_portal.dat; correct it or unset it",
            search->found.text);
    }
    bool is_found = look_in_usual_places(search);
    if (search->out_of_memory) return FAIL_OUT_OF_MEMORY(error);
    if (is_found) return ACP_OK;
    return FAIL(error, ACP_NOT_FOUND,
                "found no client_portal.dat in ACBAKE_DAT_DIR, " IN_DOCUMENTS ", C:/" ON_DRIVE
                " or a Wine prefix; give the game's directory");
}

acp_result acb_find_dat_directory(acb_path *directory, acp_error *error) {
    files_prepare();
    dat_search search = {0};
    acp_result result = find_directory(&search, error);
    snprintf(directory->text, sizeof directory->text, "%s", result == ACP_OK ? search.found.text : "");
    return result;
}
