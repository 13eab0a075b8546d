#include "cli/commands/garment.h"
#include "cli/commands/query_motion/query.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"

#include <inttypes.h>

static const parameter clothing_operand = {"the clothing table's id", "CLOTHING", .flags = OPERAND | REQUIRED,
                                           convert_id};
static const parameter setup_option = {"setup", "ID", "the setup that wears it", REQUIRED, convert_id};

static void put_outfit(const acp_outfit *outfit, bool fits) {
    begin_line();
    put_bool("fits", fits);
    begin_array("parts");
    for (uint32_t i = 0; i < outfit->part_swap_count; i++) {
        begin_array(NULL);
        put_integer(NULL, outfit->part_swaps[i].part);
        put_id(NULL, outfit->part_swaps[i].mesh_id);
        end_array();
    }
    end_array();
    begin_array("textures");
    for (uint32_t i = 0; i < outfit->texture_swap_count; i++) {
        begin_array(NULL);
        put_integer(NULL, outfit->texture_swaps[i].part);
        put_id(NULL, outfit->texture_swaps[i].texture_id);
        put_id(NULL, outfit->texture_swaps[i].new_texture_id);
        end_array();
    }
    end_array();
    begin_array("palettes");
    for (uint32_t i = 0; i < outfit->range_count; i++) {
        begin_array(NULL);
        put_id(NULL, outfit->ranges[i].palette_id);
        put_integer(NULL, outfit->ranges[i].offset);
        put_integer(NULL, outfit->ranges[i].length);
        end_array();
    }
    end_array();
    end_line();
}

static void print_outfit(const acp_outfit *outfit, bool fits) {
    print(fits ? "It fits\n" : "It does not fit: the table has nothing for this setup\n");
    for (uint32_t i = 0; i < outfit->part_swap_count; i++)
        print("Part %" PRIu32 " takes mesh %s\n", outfit->part_swaps[i].part,
              spell_id(outfit->part_swaps[i].mesh_id).text);
    for (uint32_t i = 0; i < outfit->texture_swap_count; i++) {
        acp_texture_swap swap = outfit->texture_swaps[i];
        print("Part %" PRIu32 " takes texture %s for %s\n", swap.part, spell_id(swap.new_texture_id).text,
              spell_id(swap.texture_id).text);
    }
    for (uint32_t i = 0; i < outfit->range_count; i++) {
        const int unit = 8, all_units = 256;
        acp_palette_range range = outfit->ranges[i];
        int end = range.offset + (range.length ? range.length : all_units);
        print("Colours %d to %d come from palette %s\n", range.offset * unit, end * unit - 1,
              spell_id(range.palette_id).text);
    }
}

static int run_dress(const arguments *given, const acp_pack *pack, acp_error *error) {
    acp_outfit outfit;
    bool fits;
    int status = wear_garment(given, pack, given_number(given, &setup_option),
                              given_number(given, &clothing_operand), &outfit, &fits, error);
    if (status == EXIT_DONE) (is_given(given, &json_option) ? put_outfit : print_outfit)(&outfit, fits);
    free_outfit(&outfit);
    return status;
}

const command dress_command = {
    .name = "query dress",
    .summary = "Show the swaps and dyes that clothing gives a setup",
    .details = "The setup need not be in the pack.",
    .takes = {&pack_operand, &clothing_operand, &setup_option, &template_option, &shade_option, &json_option},
    .run_on_pack = run_dress,
};
