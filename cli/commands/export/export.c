/* Works out which files the arguments ask for, and saves them. */
#include "cli/commands/commands.h"
#include "cli/commands/export/directory.h"
#include "cli/commands/garment.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/saving.h"
#include "cli/output/words.h"
#include "format/ids.h"
#include "frontend/packs.h"

#include <stdlib.h>

enum { USUAL_SQUARE_PIXELS = 128, MAX_SQUARE_PIXELS = 1024 };

#define EXPORTED_KINDS "mesh, setup, cell, landblock, texture, material or palette"

static uint32_t exported_kinds(void) {
    return kinds_for_format(OUTPUT_GLB) | kinds_for_format(OUTPUT_PNG);
}

/* ---- Options ---- */

static int convert_kind(argument *given, acp_error *error) {
    if (convert_kind_name(given, NULL) == EXIT_DONE && exported_kinds() & KIND_BIT(given->number))
        return EXIT_DONE;
    return MISUSE(error, "'%s' is not a kind that can be exported: give " EXPORTED_KINDS, given->text);
}

static int convert_square_pixels(argument *given, acp_error *error) {
    return convert_within(given, 1, MAX_SQUARE_PIXELS, error);
}

static const parameter ids_operand = {"the id", "ID", .flags = OPERAND | REPEATS, convert_id};
static const parameter out_option = {"out", "PATH", "the file to write, or the directory for many",
                                     .flags = REQUIRED};
static const parameter kind_option = {
    "kind", "KIND", "what the ids name; with no id, every asset of this kind", .convert = convert_kind};
static const parameter png_option = {"png", .help = "write only pictures: for a landblock, its ground"};
static const parameter ground_option = {"ground-pixels", "N",
                                        "pixels along a 24 m square of ground; 128 by default",
                                        .convert = convert_square_pixels};
static const parameter still_option = {"still", .help = "leave a setup's animations out"};
static const parameter table_option = {
    "motion-table", "ID", "take a setup's animations from this table, not its own", .convert = convert_id};
static const parameter clothing_option = {"clothing", "ID", "dress the setup in this clothing table",
                                          .convert = convert_id};

/* ---- Choosing ---- */

/* The kinds that the name of a file, or --png, allows. */
static uint32_t suiting_kinds(const arguments *given, bool is_directory) {
    const char *path = given_text(given, &out_option);
    if (is_given(given, &png_option) || (!is_directory && has_extension(path, ".png")))
        return kinds_for_format(OUTPUT_PNG);
    return !is_directory && has_extension(path, ".glb") ? kinds_for_format(OUTPUT_GLB) : exported_kinds();
}

static target target_for(asset source, uint32_t suiting) {
    bool is_model =
        suiting != kinds_for_format(OUTPUT_PNG) && kinds_for_format(OUTPUT_GLB) & KIND_BIT(source.kind);
    return (target){source, is_model ? OUTPUT_GLB : OUTPUT_PNG};
}

/* Of an id's meanings it takes the first that suits. */
static int choose_target(const arguments *given, const acp_pack *pack, uint32_t id, uint32_t suiting,
                         target *chosen, acp_error *error) {
    id_search search = {.pack = pack, .id = id, .kinds = given_kinds(given, &kind_option) & exported_kinds()};
    asset misnamed = {ACP_KIND_COUNT, 0};
    bool is_chosen = false;
    for (asset meant; next_meaning(&search, &meant);) {
        const char *name = acp_get_kind(meant.kind)->name;
        if (!(suiting & KIND_BIT(meant.kind)))
            misnamed = meant;
        else if (!is_chosen)
            *chosen = target_for(meant, suiting);
        else if (meant.kind != chosen->source.kind)
            say("%s is also a %s; for that one, add --kind %s", spell_id(id).text, name, name);
        is_chosen |= (suiting & KIND_BIT(meant.kind)) != 0;
    }
    if (search.result != ACP_OK || is_chosen) return check_read(search.result, given->pack, error);
    if (misnamed.kind == ACP_KIND_COUNT) {
        explain_absence(pack, given->pack, id,
                        is_given(given, &kind_option) ? " as that kind" : " as a " EXPORTED_KINDS, error);
        if (type_of(id) == TYPE_IMAGE)
            add_advice(error, ", and `acbake extract` takes any image from the DATs");
        return EXIT_FAILED;
    }
    return MISUSE(error, "%s is a %s, so %s", spell_id(id).text, acp_get_kind(misnamed.kind)->name,
                  is_given(given, &png_option)              ? "leave out --png"
                  : suiting == kinds_for_format(OUTPUT_PNG) ? "give --out a name that ends in .glb"
                                                            : "give --out a name that ends in .png");
}

static int choose_whole_kind(const arguments *given, const acp_pack *pack, uint32_t suiting, buffer *targets,
                             acp_error *error) {
    acp_kind kind = given_number(given, &kind_option);
    if (!(suiting & KIND_BIT(kind)))
        return MISUSE(error, "%s are models, so leave out --png", acp_get_kind(kind)->plural);
    uint32_t *ids;
    acp_result result = list_ids(pack, kind, &ids);
    for (uint32_t i = 0; i < acp_count(pack, kind) && result == ACP_OK; i++) {
        target each = target_for((asset){kind, ids[i]}, suiting);
        acp_landblock landblock;
        bool is_ground = kind == ACP_KIND_LANDBLOCK && each.format == OUTPUT_PNG;
        if (is_ground) result = acp_find_landblock(pack, ids[i], &landblock);
        if (result == ACP_OK && (!is_ground || landblock.terrain)) buffer_append(targets, &each, sizeof each);
    }
    free(ids);
    return check_read(result, given->pack, error);
}

static int choose_targets(const arguments *given, const acp_pack *pack, bool is_directory, buffer *targets,
                          acp_error *error) {
    uint32_t suiting = suiting_kinds(given, is_directory);
    const argument *id = find_argument(given, &ids_operand);
    int status = id ? EXIT_DONE : choose_whole_kind(given, pack, suiting, targets, error);
    for (; id && !status; id = next_argument(given, id)) {
        target *chosen = buffer_extend(targets, sizeof *chosen);
        if (chosen) status = choose_target(given, pack, id->number, suiting, chosen, error);
    }
    return targets->failed ? OUT_OF_MEMORY(error) : status;
}

/* ---- Setups ---- */

static int check_motion_table(const arguments *given, const acp_pack *pack, acp_error *error) {
    if (!is_given(given, &table_option)) return EXIT_DONE;
    if (is_given(given, &still_option)) return MISUSE(error, "--motion-table and --still do not go together");
    uint32_t id = given_number(given, &table_option);
    return check_found(acp_find_motion_table(pack, id, &(acp_motion_table){0}), given, pack, id,
                       " as a motion table", error);
}

static int check_setup_options(const arguments *given, const target *targets, uint32_t count,
                               acp_error *error) {
    bool dresses = is_given(given, &clothing_option);
    if (!dresses && (is_given(given, &template_option) || is_given(given, &shade_option)))
        return MISUSE(error, "--template and --shade go with --clothing");
    if (is_given(given, &shade_option) && !is_given(given, &template_option))
        return MISUSE(error, "--shade goes with --template");
    if (dresses && count != 1) return MISUSE(error, "--clothing dresses one setup at a time");
    for (uint32_t i = 0; i < count && (dresses || is_given(given, &table_option)); i++)
        if (targets[i].source.kind != ACP_KIND_SETUP)
            return MISUSE(error, "--%s is for setups, and %s is a %s",
                          (dresses ? clothing_option : table_option).name,
                          spell_id(targets[i].source.id).text, acp_get_kind(targets[i].source.kind)->name);
    return EXIT_DONE;
}

static bool has_template(const acp_pack *pack, uint32_t clothing_id, uint32_t key) {
    acp_clothing clothing;
    if (acp_find_clothing(pack, clothing_id, &clothing) != ACP_OK) return false;
    for (uint32_t i = 0; i < clothing.template_count; i++)
        if (clothing.templates[i].key == key) return true;
    return false;
}

static int make_outfit(const arguments *given, const acp_pack *pack, uint32_t setup_id, acp_outfit *outfit,
                       acp_error *error) {
    uint32_t clothing_id = given_number(given, &clothing_option);
    bool fits;
    int status = wear_garment(given, pack, setup_id, clothing_id, outfit, &fits, error);
    if (status) return status;
    if (!fits)
        return FAILURE(error, "clothing table %s has nothing that setup %s can wear",
                       spell_id(clothing_id).text, spell_id(setup_id).text);
    const argument *scheme = find_argument(given, &template_option);
    if (!scheme || !scheme->number || has_template(pack, clothing_id, scheme->number)) return EXIT_DONE;
    return FAILURE(error, "clothing table %s has no template %s", spell_id(clothing_id).text, scheme->text);
}

/* ---- The command ---- */

static int export_file(const export_settings *settings, target wanted, const char *path, acp_error *error) {
    pieces file = {0};
    int status = check_destination(path, wanted.format, error);
    if (!status) status = make_target(settings, wanted, &file, error);
    if (!status && *error->message) say("%s", error->message);
    if (!status) status = save_file(path, &file, error);
    /* Not on stdout, which may be the file itself. */
    if (!status)
        say("wrote %s %s to %s (%s)", acp_get_kind(wanted.source.kind)->name, spell_id(wanted.source.id).text,
            path, describe_size(file.size).text);
    free_pieces(&file);
    return status;
}

static int export_assets(const arguments *given, const acp_pack *pack, bool is_directory, acp_error *error) {
    const char *path = given_text(given, &out_option);
    export_settings settings = {
        .pack = pack,
        .pack_path = given->pack,
        .thread_count = given_number(given, &threads_option),
        .square_pixels =
            is_given(given, &ground_option) ? given_number(given, &ground_option) : USUAL_SQUARE_PIXELS,
        .is_still = is_given(given, &still_option),
        .motion_table_id = given_number(given, &table_option),
    };
    buffer chosen = {0};
    acp_outfit outfit = {0};
    int status = choose_targets(given, pack, is_directory, &chosen, error);
    target *targets = BUFFER_ITEMS(chosen, target);
    uint32_t count = BUFFER_COUNT(chosen, target);
    if (!status) status = check_setup_options(given, targets, count, error);
    if (!status) status = check_motion_table(given, pack, error);
    if (!status && is_given(given, &clothing_option)) {
        settings.outfit = &outfit;
        status = make_outfit(given, pack, targets->source.id, &outfit, error);
    }
    if (!status)
        status = is_directory ? export_to_directory(settings, targets, count, path, error)
                              : export_file(&settings, *targets, path, error);
    free_outfit(&outfit);
    buffer_free(&chosen);
    return status;
}

static int run_export(const arguments *given, acp_error *error) {
    const char *path = given_text(given, &out_option);
    const argument *id = find_argument(given, &ids_operand);
    if (!id && !is_given(given, &kind_option))
        return MISUSE(error, "the id is missing; for a whole kind, give --kind");
    bool is_directory = !id || next_argument(given, id) || names_directory(path);
    if (is_directory && (has_extension(path, ".glb") || has_extension(path, ".png")))
        return MISUSE(error, "several assets make several files, so give --out a directory");

    acp_pack *pack = open_pack(given->pack, error);
    int status = pack ? export_assets(given, pack, is_directory, error) : EXIT_FAILED;
    acp_close(pack);
    return status;
}

const command export_command = {
    .name = "export",
    .summary = "Write models as .glb and pictures as .png",
    .details =
        "A mesh (0x01nnnnnn), a setup (0x02nnnnnn), a cell (0xXXYYnnnn) or a landblock (XXYY) is a model.\n"
        "A texture (0x05nnnnnn), its image (0x06nnnnnn), a material, a palette or a landblock's ground\n"
        "is a picture. Several ids, or --kind with no id, go into a directory, under names such as\n"
        "mesh-01000001.glb. An existing file is replaced only if it is empty, a .glb or a .png.",
    .takes = {&pack_operand, &ids_operand, &out_option, &kind_option, &png_option, &ground_option,
              &still_option, &table_option, &clothing_option, &template_option, &shade_option,
              &threads_option},
    .run = run_export,
};
