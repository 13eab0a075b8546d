/* Writes a current pack into a directory as recipe-N.acpack, for each recipe that lacks one there.
 * The copies in tests/data stand for packs on players' disks, so one that exists is never rewritten.
 * Usage: freeze-packs PACK DIRECTORY */
#include "acmigrate.h"
#include "acpack.h"
#include "tests/support/old_recipes.h"

#include <errno.h>
#include <stdio.h>

static bool freeze(buffer current, uint32_t recipe, const char *directory) {
    acb_path name;
    snprintf(name.text, sizeof name.text, "%s/recipe-%u.acpack", directory, recipe);
    FILE *file = fopen(name.text, "wbx");
    if (!file && errno == EEXIST) return true;
    buffer pack = pack_in_recipe(current, recipe);
    bool written = file && fwrite(pack.bytes, 1, pack.size, file) == pack.size;
    if (file && fclose(file) != 0) written = false;
    buffer_free(&pack);
    if (written)
        printf("froze %s\n", name.text);
    else
        perror(name.text);
    return written;
}

int main(int argument_count, char **arguments) {
    acp_error error = {.message = "usage: freeze-packs PACK DIRECTORY"};
    acp_pack *pack = argument_count == 3 ? acp_open(arguments[1], &error) : NULL;
    if (!pack) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    acp_info info;
    acp_get_info(pack, &info);
    buffer current = {.bytes = (uint8_t *)info.bytes, .size = (size_t)info.size};
    uint32_t recipe = acp_recipe();
    acb_step step;
    bool done = freeze(current, recipe, arguments[2]);
    while (done && acb_find_step(--recipe, &step) == ACP_OK) done = freeze(current, recipe, arguments[2]);
    acp_close(pack);
    return !done;
}
