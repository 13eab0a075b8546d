/* Works out what an id names, and writes it in the format that suits it. */
#include "cli/commands/commands.h"
#include "cli/commands/export/parts.h"
#include "cli/commands/export/picture.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/words.h"
#include "files/path.h"

#include <inttypes.h>
#include <string.h>

typedef struct exporter {
    acp_kind kind;
    int (*add_root)(gltf *scene, uint32_t id); /* NULL for a picture */
} exporter;

/* Ids of the portal and cell files overlap. The first that fits is taken. */
static const exporter exporters[] = {
    {ACP_KIND_MESH, add_mesh_root}, {ACP_KIND_SETUP, add_setup_root},         {ACP_KIND_TEXTURE, NULL},
    {ACP_KIND_CELL, add_cell_root}, {ACP_KIND_LANDBLOCK, add_landblock_root},
};

enum { EXPORTER_COUNT = sizeof exporters / sizeof *exporters };

static int convert_kind(argument *given, acp_error *error) {
    for (given->number = 0; given->number < EXPORTER_COUNT; given->number++)
        if (strcmp(given->text, acp_get_kind(exporters[given->number].kind)->name) == 0) return EXIT_DONE;
    return MISUSE(error,
                  "'%s' is not a kind that can be exported: give mesh, setup, texture, cell or landblock",
                  given->text);
}

static const parameter out_option = {"out", "FILE", "the file to write", .flags = REQUIRED};
static const parameter kind_option = {"kind", "KIND", "what the id names, where it names two things",
                                      .convert = convert_kind};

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
    uint32_t id = given_number(given, &id_operand);
    const exporter *misnamed = NULL;
    *chosen = NULL;
    for (const exporter *each = exporters; each < exporters + EXPORTER_COUNT; each++) {
        if (is_given(given, &kind_option) && each != exporters + given_number(given, &kind_option)) continue;
        acp_result result = find_asset(pack, each->kind, id);
        if (result == ACP_NOT_FOUND || result == ACP_LEFT_OUT) continue;
        if (result != ACP_OK) return check_read(result, given->pack, error);
        if (!suits_name(each, given_text(given, &out_option)))
            misnamed = each;
        else if (*chosen)
            say("0x%08" PRIX32 " is also a %s; for that one, add --kind %s", id,
                acp_get_kind(each->kind)->name, acp_get_kind(each->kind)->name);
        else
            *chosen = each;
    }
    if (*chosen) return EXIT_DONE;
    if (misnamed)
        return MISUSE(error, "0x%08" PRIX32 " is a %s, so give --out a name that ends in %s", id,
                      acp_get_kind(misnamed->kind)->name, misnamed->add_root ? ".glb" : ".png");
    explain_absence(pack, given->pack, id,
                    is_given(given, &kind_option) ? " as that kind"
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

static bool may_be_a_pack(const char *path) {
    acp_error error = {0};
    acp_close(acp_open(path, &error));
    return error.code != ACP_NOT_A_PACK;
}

static bool looks_like_export(const char *path) {
    bool is_named_as_one = has_extension(path, ".glb") || has_extension(path, ".png");
    return file_starts_with(path, "glTF") || file_starts_with(path, "\x89PNG") ||
           (is_named_as_one && !may_be_a_pack(path));
}

static bool is_interrupted(void) {
    return noted_signal() != 0;
}

static int save_export(const char *path, const pieces *content, acp_error *error) {
    file_path target; /* it is the file to be replaced that is judged, and not a link's name */
    if (file_path_follow(&target, path, error) != ACP_OK) return EXIT_FAILED;
    if (would_replace_content(path) && !looks_like_export(target.text))
        return FAILURE(error, "%s exists and is not a .glb or a .png, so it was kept; choose another --out",
                       path);
    if (!is_stream(path)) defer_signals();
    if (save_output(path, content, is_interrupted, error) == ACP_OK) return EXIT_DONE;
    return noted_signal() ? EXIT_SIGNAL_BASE + noted_signal() : EXIT_FAILED;
}

static int run_export(const arguments *given, const acp_pack *pack, acp_error *error) {
    if (has_extension(given_text(given, &out_option), ".gltf"))
        return MISUSE(error, "only binary glTF is written, so give --out a name that ends in .glb");
    const exporter *chosen;
    int status = choose_exporter(given, pack, &chosen, error);
    if (status || !chosen) return status;

    uint32_t id = given_number(given, &id_operand);
    pieces file = {0};
    acp_result result = chosen->add_root ? make_glb(pack, chosen, id, &file) : make_png(pack, id, &file);
    if (result == ACP_TOO_SMALL)
        status =
            FAILURE(error, "0x%08" PRIX32 " is more than the 4 GB that a .glb holds; export its parts", id);
    else
        status = check_read(result, given->pack, error);
    if (!status) status = save_export(given_text(given, &out_option), &file, error);
    /* Not on stdout, which may be the file itself. */
    if (!status)
        say("wrote %s 0x%08" PRIX32 " to %s (%s)", acp_get_kind(chosen->kind)->name, id,
            given_text(given, &out_option), describe_size(file.size).text);
    free_pieces(&file);
    return status;
}

const command export_command = {
    .name = "export",
    .summary = "Write a model as .glb, or a texture as .png",
    .details = "ID is a mesh (0x01nnnnnn), a setup (0x02nnnnnn), a cell (0xXXYYnnnn), a landblock\n"
               "(0xXXYYFFFF) or a texture (0x05nnnnnn). Where an id names two of these, --kind\n"
               "chooses. An existing FILE is replaced only if it is empty, a .glb or a .png.",
    .takes = {&pack_operand, &id_operand, &out_option, &kind_option},
    .run_on_pack = run_export,
};
