/* The commands that speak of a pack as a whole. */
#include "acmigrate.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/words.h"

#include <inttypes.h>

/* ---- As text ---- */

static void print_sources(const acp_info *info) {
    print("\nSource DATs\n");
    for (int dat = 0; dat < ACP_DAT_COUNT; dat++) {
        const acp_source *source = &info->sources[dat];
        if (source->present)
            print("  %-20s %10s   iteration %-6" PRId32 " hash %016" PRIx64 "\n", dat_names[dat],
                  describe_size(source->size).text, source->iteration, source->hash);
        else
            print("  %-20s %10s\n", dat_names[dat], "absent");
    }
}

static void print_problems(const acp_problem *problems, uint32_t count) {
    uint32_t left_out_count = 0;
    for (uint32_t i = 0; i < count; i++) left_out_count += problems[i].left_out != 0;
    print("\nProblems: %s\n", count ? describe_problem_count(count, left_out_count).text : "none");
    for (uint32_t i = 0; i < count; i++) print("  %s\n", describe_problem(&problems[i]).text);
}

static void print_summary(const char *path, const acp_pack *pack, const acp_info *info) {
    print("%s: %s, recipe %" PRIu32 ", format %" PRIu32 ", encoder %016" PRIx64 "\n", path,
          describe_size(info->size).text, info->recipe, info->format_version, info->encoder_id);
    print_sources(info);
    acb_art art;
    if (acb_get_art(path, &art, NULL) == ACP_OK && art.low_res_count)
        print("  %s\n", describe_art(&art).text);
    print("\nAssets\n");
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        if (acp_has_kind(pack, kind))
            print("  %-20s %10" PRIu32 "\n", acp_get_kind(kind)->plural, acp_count(pack, kind));
        else
            print("  %-20s %10s\n", acp_get_kind(kind)->plural, "not baked");
    print("\nSections\n");
    acp_section_info section;
    for (uint32_t i = 0; acp_get_section(pack, i, &section) == ACP_OK; i++)
        print("  %-20s %10s  %5.1f%%\n", section.name, describe_size(section.size).text,
              100 * (double)section.size / (double)info->size);
}

/* ---- As JSON ---- */

static void put_source(const char *key, const acp_source *source) {
    if (!source->present) {
        put_null(key);
        return;
    }
    begin_object(key);
    put_integer("iteration", source->iteration);
    put_integer("size", (int64_t)source->size);
    put_hash("hash", source->hash);
    end_object();
}

static void put_counts(const acp_pack *pack) {
    begin_object("counts");
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        if (acp_has_kind(pack, kind))
            put_integer(acp_get_kind(kind)->plural, acp_count(pack, kind));
        else
            put_null(acp_get_kind(kind)->plural);
    end_object();
}

static void put_sections(const acp_pack *pack) {
    begin_array("sections");
    acp_section_info section;
    for (uint32_t i = 0; acp_get_section(pack, i, &section) == ACP_OK; i++) {
        begin_object(NULL);
        put_word("name", section.name);
        put_integer("offset", (int64_t)section.offset);
        put_integer("size", (int64_t)section.size);
        end_object();
    }
    end_array();
}

static void put_problems(const acp_problem *problems, uint32_t count) {
    begin_array("problems");
    for (uint32_t i = 0; i < count; i++) {
        begin_object(NULL);
        put_problem(&problems[i]);
        end_object();
    }
    end_array();
}

static void put_summary(const char *path, const acp_pack *pack, const acp_info *info) {
    put_text("path", path);
    put_integer("size", (int64_t)info->size);
    put_integer("recipe", info->recipe);
    put_integer("format_version", info->format_version);
    put_hash("encoder_id", info->encoder_id);
    begin_object("sources");
    for (int dat = 0; dat < ACP_DAT_COUNT; dat++) put_source(dat_names[dat], &info->sources[dat]);
    end_object();
    put_counts(pack);
    put_sections(pack);
}

static int run_info(const arguments *given, const acp_pack *pack, acp_error *error) {
    const acp_problem *problems;
    uint32_t count;
    int status = check_read(acp_get_problems(pack, &problems, &count), given->pack, error);
    if (status) return status;
    acp_info info;
    acp_get_info(pack, &info);
    if (is_given(given, &json_option)) {
        begin_line();
        put_summary(given->pack, pack, &info);
        put_problems(problems, count);
        end_line();
    } else {
        print_summary(given->pack, pack, &info);
        print_problems(problems, count);
    }
    return EXIT_DONE;
}

const command info_command = {
    .name = "info",
    .summary = "Show a pack's recipe, source DATs, counts, sizes and problems",
    .details = "Only what is shown is read; use verify to check the rest.",
    .takes = {&pack_operand, &json_option},
    .run_on_pack = run_info,
};

/* ---- verify ---- */

static void print_validity(const char *path, const acp_pack *pack) {
    print("%s is valid: every byte and every reference was checked\n", path);
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        if (!acp_has_kind(pack, kind))
            print("It has no %s: an update with the DATs adds them\n", acp_get_kind(kind)->plural);
}

/* `damage` is NULL for a valid pack. */
static void put_validity(const acp_pack *pack, const char *damage) {
    begin_line();
    put_bool("valid", !damage);
    if (damage) put_text("reason", damage);
    begin_array("not_baked");
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        if (!acp_has_kind(pack, kind)) put_word(NULL, acp_get_kind(kind)->name);
    end_array();
    end_line();
}

static int run_verify(const arguments *given, const acp_pack *pack, acp_error *error) {
    acp_error cause;
    acp_result result = acp_verify(pack, &cause);
    bool as_json = is_given(given, &json_option);
    if (result == ACP_DAMAGED) {
        if (as_json) put_validity(pack, cause.message);
        /* This notes the damage in the stamp, which would otherwise go on vouching for the pack. */
        acb_plan plan;
        acb_plan_update(&(acb_update_options){.pack_path = given->pack, .flags = ACB_UPDATE_VERIFY}, &plan,
                        NULL);
        return fail_as_damaged(given->pack, cause.message, error);
    }
    if (result != ACP_OK) return check_read(result, given->pack, error);
    if (as_json)
        put_validity(pack, NULL);
    else
        print_validity(given->pack, pack);
    return EXIT_DONE;
}

const command verify_command = {
    .name = "verify",
    .summary = "Check every byte and every reference of a pack",
    .details = "Every texture is decoded too. Exits with 1 if anything is wrong.",
    .takes = {&pack_operand, &json_option},
    .run_on_pack = run_verify,
};
