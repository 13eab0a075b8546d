/* Works out what an id names, and writes it in the format that suits it. */
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/export/image.h"
#include "cli/export/nodes.h"
#include "cli/export/png.h"
#include "cli/export/save.h"
#include "cli/failure.h"
#include "cli/kinds.h"
#include "cli/words.h"

#include <inttypes.h>

typedef struct exporter {
    row_kind name;
    acp_kind kind;
    int (*add_root)(gltf *scene, uint32_t id); /* NULL for a picture */
} exporter;

/* Ids of the portal and cell files overlap. The first that fits is taken. */
static const exporter exporters[] = {
    {ROW_MESH, ACP_KIND_MESH, add_mesh_root},
    {ROW_SETUP, ACP_KIND_SETUP, add_setup_root},
    {ROW_TEXTURE, ACP_KIND_TEXTURE, NULL},
    {ROW_CELL, ACP_KIND_CELL, add_cell_root},
    {ROW_LANDBLOCK, ACP_KIND_LANDBLOCK, add_landblock_root},
};

enum { EXPORTER_COUNT = sizeof exporters / sizeof *exporters };

static acp_result find_asset(const acp_pack *pack, acp_kind kind, uint32_t id) {
    switch (kind) {
    case ACP_KIND_MESH: return acp_find_mesh(pack, id, &(acp_mesh){0});
    case ACP_KIND_SETUP: return acp_find_setup(pack, id, &(acp_setup){0});
    case ACP_KIND_TEXTURE: return acp_find_texture(pack, id, &(acp_texture){0});
    case ACP_KIND_CELL: return acp_find_cell(pack, id, &(acp_cell){0});
    default:
        return (id & 0xFFFF) == 0xFFFF ? acp_find_landblock(pack, id, &(acp_landblock){0}) : ACP_NOT_FOUND;
    }
}

static bool suits_name(const exporter *candidate, const char *path) {
    return !has_extension(path, candidate->add_root ? ".png" : ".glb");
}

static int choose_exporter(const arguments *given, const acp_pack *pack, const exporter **chosen,
                           acp_error *error) {
    uint32_t id = given->ids[0];
    const exporter *misnamed = NULL;
    *chosen = NULL;
    for (const exporter *each = exporters; each < exporters + EXPORTER_COUNT; each++) {
        if (!wants_kind(given, each->name)) continue;
        acp_result result = find_asset(pack, each->kind, id);
        if (result == ACP_NOT_FOUND || result == ACP_LEFT_OUT) continue;
        if (result != ACP_OK) return check_read(result, given->pack, error);
        if (!suits_name(each, given->out))
            misnamed = each;
        else if (*chosen)
            say("0x%08" PRIX32 " is also a %s; for that one, add --kind %s", id, row_kind_names[each->name],
                row_kind_names[each->name]);
        else
            *chosen = each;
    }
    if (*chosen) return EXIT_DONE;
    if (misnamed)
        return MISUSE(error, "0x%08" PRIX32 " is a %s, so give --out a name that ends in %s", id,
                      row_kind_names[misnamed->name], misnamed->add_root ? ".glb" : ".png");
    explain_absence(pack, given->pack, id,
                    given->kinds ? " as that kind, or that kind cannot be exported"
                                 : " as a mesh, setup, cell, landblock or texture",
                    error);
    return EXIT_FAILED;
}

static acp_result make_png(const acp_pack *pack, uint32_t id, pieces *file) {
    acp_texture texture;
    acp_result result = acp_find_texture(pack, id, &texture);
    return result == ACP_OK ? add_png(file, pack, &texture, 0) : result;
}

static acp_result make_glb(const acp_pack *pack, const exporter *chosen, uint32_t id, pieces *file) {
    gltf scene;
    gltf_begin(&scene, pack);
    int root = chosen->add_root(&scene, id);
    encode_images(&scene);
    if (scene.dropped_count)
        say("left out %" PRIu32 " triangle%s with a corner that is not finite", scene.dropped_count,
            plural(scene.dropped_count));
    if (root == GLTF_NONE && scene.result == ACP_OK) {
        say("0x%08" PRIX32 " has nothing to draw, so the scene is empty", id);
        root = gltf_add(&scene, "nodes", json_pack("{s:o}", "name", json_id(id)));
    }
    return gltf_finish(&scene, root, file);
}

int run_export(const arguments *given, const acp_pack *pack, acp_error *error) {
    if (has_extension(given->out, ".gltf"))
        return MISUSE(error, "only binary glTF is written, so give --out a name that ends in .glb");
    const exporter *chosen;
    int status = choose_exporter(given, pack, &chosen, error);
    if (status || !chosen) return status;

    uint32_t id = given->ids[0];
    pieces file = {0};
    acp_result result = chosen->add_root ? make_glb(pack, chosen, id, &file) : make_png(pack, id, &file);
    if (result == ACP_TOO_SMALL)
        status =
            FAILURE(error, "0x%08" PRIX32 " is more than the 4 GB that a .glb holds; export its parts", id);
    else
        status = check_read(result, given->pack, error);
    if (!status) status = save_export(given->out, &file, error);
    /* Not on stdout, which may be the file itself. */
    if (!status)
        say("wrote %s 0x%08" PRIX32 " to %s (%s)", row_kind_names[chosen->name], id, given->out,
            describe_size(file.size).text);
    free_pieces(&file);
    return status;
}
