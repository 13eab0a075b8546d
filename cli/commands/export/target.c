#include "cli/commands/export/target.h"

#include "cli/commands/export/parts.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/words.h"

#include <inttypes.h>

static int (*const root_makers[ACP_KIND_COUNT])(gltf *scene, uint32_t id) = {
    [ACP_KIND_MESH] = add_mesh_root,
    [ACP_KIND_SETUP] = add_setup_root,
    [ACP_KIND_CELL] = add_cell_root,
    [ACP_KIND_LANDBLOCK] = add_landblock_root,
};

static acp_result (*const picture_makers[ACP_KIND_COUNT])(pieces *out, const export_settings *settings,
                                                          uint32_t id) = {
    [ACP_KIND_MATERIAL] = add_material_png,
    [ACP_KIND_TEXTURE] = add_texture_png,
    [ACP_KIND_PALETTE] = add_palette_png,
    [ACP_KIND_LANDBLOCK] = add_ground_png,
};

uint32_t kinds_for_format(output_format format) {
    uint32_t kinds = 0;
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        if (format == OUTPUT_GLB ? root_makers[kind] != NULL : picture_makers[kind] != NULL)
            kinds |= KIND_BIT(kind);
    return kinds;
}

static int check_made(acp_result result, const export_settings *settings, acp_error *note) {
    if (result != ACP_BAD_DATS) return check_read(result, settings->pack_path, note);
    return FAILURE(note, "the Region of %s is past the limit of %d masks, so its ground cannot be painted",
                   settings->pack_path, ACP_MAX_GROUND_MASKS);
}

static int make_glb(const export_settings *settings, asset source, pieces *file, acp_error *note) {
    gltf scene;
    gltf_begin(&scene, settings);
    int root = root_makers[source.kind](&scene, source.id);
    encode_images(&scene);
    if (scene.dropped_count)
        set_message(note, "left out %" PRIu32 " triangle%s of %s with a corner that is not finite",
                    scene.dropped_count, plural(scene.dropped_count), spell_id(source.id).text);
    if (root == GLTF_NONE && scene.result == ACP_OK) {
        if (!scene.dropped_count)
            set_message(note, "%s has nothing to draw, so the scene is empty", spell_id(source.id).text);
        root = gltf_add(&scene, "nodes", json_pack("{s:o}", "name", json_id(source.id)));
    }
    acp_result result = gltf_finish(&scene, root, file);
    if (result != ACP_TOO_SMALL) return check_made(result, settings, note);
    return FAILURE(note, "%s is past the limit of %s; export its parts", spell_id(source.id).text,
                   scene.passed_limit);
}

int make_target(const export_settings *settings, target wanted, pieces *file, acp_error *note) {
    note->message[0] = '\0';
    if (wanted.format == OUTPUT_GLB) return make_glb(settings, wanted.source, file, note);
    acp_result result = picture_makers[wanted.source.kind](file, settings, wanted.source.id);
    if (result != ACP_NOT_FOUND) return check_made(result, settings, note);
    return FAILURE(note, "%s has no %s to make a picture of", spell_id(wanted.source.id).text,
                   wanted.source.kind == ACP_KIND_LANDBLOCK ? "terrain" : "colours");
}
