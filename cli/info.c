#include "cli/commands.h"
#include "cli/console.h"
#include "cli/failure.h"
#include "cli/json.h"
#include "cli/words.h"

#include <inttypes.h>

static const char *const kind_names[ACP_KIND_COUNT] = {
    [ACP_KIND_MATERIAL] = "materials", [ACP_KIND_TEXTURE] = "textures", [ACP_KIND_PALETTE] = "palettes",
    [ACP_KIND_MESH] = "meshes",        [ACP_KIND_SETUP] = "setups",     [ACP_KIND_LANDBLOCK] = "landblocks",
    [ACP_KIND_CELL] = "cells",
};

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
    print("\nAssets\n");
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        print("  %-20s %10" PRIu32 "\n", kind_names[kind], acp_count(pack, kind));
    print("\nSections\n");
    acp_section_info section;
    for (uint32_t i = 0; acp_get_section(pack, i, &section) == ACP_OK; i++)
        print("  %-20s %10s  %5.1f%%\n", section.name, describe_size(section.size).text,
              100 * (double)section.size / (double)info->size);
}

/* ---- As JSON ---- */

static json_t *json_source(const acp_source *source) {
    if (!source->present) return json_null();
    return json_pack("{s:i, s:I, s:o}", "iteration", (int)source->iteration, "size", (json_int_t)source->size,
                     "hash", json_hash(source->hash));
}

static json_t *json_sources(const acp_info *info) {
    json_t *sources = json_object();
    for (int dat = 0; dat < ACP_DAT_COUNT; dat++)
        sources = json_with(sources, dat_names[dat], json_source(&info->sources[dat]));
    return sources;
}

static json_t *json_counts(const acp_pack *pack) {
    json_t *counts = json_object();
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        counts = json_with(counts, kind_names[kind], json_integer(acp_count(pack, kind)));
    return counts;
}

static json_t *json_sections(const acp_pack *pack) {
    json_t *sections = json_array();
    acp_section_info section;
    for (uint32_t i = 0; acp_get_section(pack, i, &section) == ACP_OK; i++)
        sections =
            json_extended(sections, json_pack("{s:s, s:I, s:I}", "name", section.name, "offset",
                                              (json_int_t)section.offset, "size", (json_int_t)section.size));
    return sections;
}

static json_t *json_problems(const acp_problem *problems, uint32_t count) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++) array = json_extended(array, json_problem(&problems[i]));
    return array;
}

static json_t *json_summary(const char *path, const acp_pack *pack, const acp_info *info) {
    return json_pack("{s:o, s:I, s:i, s:i, s:o, s:o, s:o, s:o}",  //
                     "path", json_text(path),                     //
                     "size", (json_int_t)info->size,              //
                     "recipe", (int)info->recipe,                 //
                     "format_version", (int)info->format_version, //
                     "encoder_id", json_hash(info->encoder_id),   //
                     "sources", json_sources(info),               //
                     "counts", json_counts(pack),                 //
                     "sections", json_sections(pack));
}

int run_info(const arguments *given, const acp_pack *pack, acp_error *error) {
    const acp_problem *problems;
    uint32_t count;
    int status = check_read(acp_get_problems(pack, &problems, &count), given->pack, error);
    if (status) return status;
    acp_info info;
    acp_get_info(pack, &info);
    if (has_option(given, OPTION_JSON)) {
        print_json(
            json_with(json_summary(given->pack, pack, &info), "problems", json_problems(problems, count)));
    } else {
        print_summary(given->pack, pack, &info);
        print_problems(problems, count);
    }
    return EXIT_DONE;
}
