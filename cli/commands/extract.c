/* Records straight from the DATs, with no pack. */
#include "acrecords.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/saving.h"
#include "cli/output/words.h"
#include "format/ids.h"
#include "frontend/packs.h"
#include "frontend/values.h"

#include <inttypes.h>
#include <string.h>

static int convert_dat(argument *given, acp_error *error) {
    for (given->number = 0; given->number < ACB_DAT_COUNT; given->number++)
        if (strcmp(given->text, dat_names[given->number]) == 0) return EXIT_DONE;
    return MISUSE(error, "--dat takes portal, cell, highres or language, not '%s'", given->text);
}

static const parameter directory_option = {"dat-dir", "DIR", "the directory that holds the DAT files",
                                           .flags = REQUIRED};
static const parameter record_operand = {"the id", "ID", .flags = OPERAND, convert_id};
static const parameter out_option = {"out", "FILE", .help = "the file to write"};
static const parameter dat_option = {
    "dat", "DAT", "look only in this file: portal, cell, highres or language", .convert = convert_dat};
static const parameter list_option = {"list", .help = "list every record's id, file and stored size instead"};

static uint32_t given_dat(const arguments *given) {
    return is_given(given, &dat_option) ? given_number(given, &dat_option) : ACB_ANY_DAT;
}

static void show_record(const acb_record_info *info, bool as_json) {
    if (!as_json) {
        print("%s %s %" PRIu32 "%s\n", spell_id(info->id).text, dat_names[info->dat], info->stored_size,
              info->compressed ? " compressed" : "");
        return;
    }
    begin_line();
    put_hex("id", info->id);
    put_word("dat", dat_names[info->dat]);
    put_integer("stored_size", info->stored_size);
    put_bool("compressed", info->compressed);
    end_line();
}

static void list_records(const arguments *given, const acb_dats *dats) {
    bool as_json = is_given(given, &json_lines_option);
    for (uint32_t dat = 0; dat < ACB_DAT_COUNT; dat++) {
        if (given_dat(given) != ACB_ANY_DAT && given_dat(given) != dat) continue;
        acb_record_info info;
        for (uint32_t i = 0; !console_failure() && acb_record_at(dats, dat, i, &info) == ACP_OK; i++)
            show_record(&info, as_json);
    }
}

/* Each of these sets `taken` to the id and the file of what it adds. */
static int add_image(acb_dats *dats, acb_record_info *taken, pieces *file, acp_error *error) {
    acb_image image;
    acp_result result = acb_read_image(dats, taken->dat, taken->id, &image, error);
    if (result == ACP_BAD_ARGUMENT) {
        add_advice(error, "; for a record's bytes, give --out a name that does not end in .png");
        return EXIT_MISUSE;
    }
    if (result != ACP_OK) return EXIT_FAILED;
    *taken = (acb_record_info){.id = image.id, .dat = image.dat};
    return add_picture(file, image.pixels, image.width, image.height, 4) ? EXIT_DONE : OUT_OF_MEMORY(error);
}

static int add_bytes(acb_dats *dats, acb_record_info *taken, pieces *file, acp_error *error) {
    acb_record record;
    acp_result result = acb_read_record(dats, taken->dat, taken->id, &record, error);
    /* A square has no record of its own, so it gives its landblock's. 0xXXYYFFFE would have one. */
    uint32_t landblock_id = with_number(taken->id, NUMBER_LANDBLOCK);
    if (result == ACP_NOT_FOUND && stands_for_landblock(taken->id) &&
        (!resembles_portal_id(taken->id) || taken->dat == ACP_DAT_CELL) &&
        number_of(taken->id) != NUMBER_LANDBLOCK_INFO &&
        acb_read_record(dats, taken->dat, landblock_id, &record, NULL) == ACP_OK)
        taken->id = landblock_id;
    else if (result != ACP_OK)
        return EXIT_FAILED;
    taken->dat = record.dat;
    void *copy = add_piece(file, record.size);
    if (!copy) return OUT_OF_MEMORY(error);
    memcpy(copy, record.bytes, record.size);
    return EXIT_DONE;
}

static int extract_record(const arguments *given, acb_dats *dats, acp_error *error) {
    const char *path = given_text(given, &out_option);
    bool as_picture = has_extension(path, ".png");
    acb_record_info taken = {.id = given_number(given, &record_operand), .dat = given_dat(given)};
    pieces file = {0};
    int status = check_destination(path, as_picture ? OUTPUT_PNG : OUTPUT_BYTES, error);
    if (!status) status = (as_picture ? add_image : add_bytes)(dats, &taken, &file, error);
    if (!status) status = save_file(path, &file, error);
    if (!status)
        say("wrote %s %s of the %s file to %s (%s)", as_picture ? "image" : "record", spell_id(taken.id).text,
            dat_names[taken.dat], path, describe_size(file.size).text);
    free_pieces(&file);
    return status;
}

static int run_extract(const arguments *given, acp_error *error) {
    bool lists = is_given(given, &list_option);
    if (lists && (is_given(given, &record_operand) || is_given(given, &out_option)))
        return MISUSE(error, "--list takes neither an id nor --out");
    if (!lists && !is_given(given, &record_operand)) return MISUSE(error, "the id is missing");
    if (!lists && !is_given(given, &out_option)) return MISUSE(error, "--out is required");
    if (!lists && is_given(given, &json_lines_option)) return MISUSE(error, "--json goes with --list");

    acb_dats *dats = acb_open_dats(given_text(given, &directory_option), error);
    if (!dats) return EXIT_FAILED;
    if (lists) list_records(given, dats);
    int status = lists ? EXIT_DONE : extract_record(given, dats, error);
    acb_close_dats(dats);
    return status;
}

const command extract_command = {
    .name = "extract",
    .summary = "Write one DAT record, or an image's picture, to a file",
    .details =
        "A FILE that ends in .png gets the picture of an image (0x06nnnnnn) or a texture (0x05nnnnnn).\n"
        "Any other gets the record's bytes. The high-res file's image is taken if it has one.",
    .takes = {&directory_option, &record_operand, &out_option, &dat_option, &list_option, &json_lines_option},
    .run = run_extract,
};
