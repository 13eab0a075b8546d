#include "cli/commands.h"

#include "cli/kinds.h"

#include <stddef.h>

const command commands[] = {
    {
        .name = "bake",
        .usage = "[--dat-dir DIR] --out PACK [--threads N] [--progress-json] [--strict] [--force]",
        .summary = "Bake the game's DAT files into a pack",
        .details = "An existing pack is replaced only once the new one is whole. If PACK does not exist\n"
                   "yet, --dat-dir may be left out: then ACBAKE_DAT_DIR and the game's usual places\n"
                   "are tried.",
        .takes = {.options = OPTION_BIT(DAT_DIR) | OPTION_BIT(OUT) | OPTION_BIT(THREADS) |
                             OPTION_BIT(PROGRESS_JSON) | OPTION_BIT(STRICT) | OPTION_BIT(FORCE),
                  .required_options = OPTION_BIT(OUT)},
        .run = run_bake,
    },
    {
        .name = "status",
        .usage = "[--dat-dir DIR] PACK [--verify] [--json]",
        .summary = "Say what update would do, and why",
        .details = "Exits with 0 if the pack is current and 3 if there is work to do. Without --dat-dir,\n"
                   "the pack is judged alone.",
        .takes = {.options = OPTION_BIT(DAT_DIR) | OPTION_BIT(VERIFY) | OPTION_BIT(JSON), .operand_count = 1},
        .run = run_status,
    },
    {
        .name = "update",
        .usage = "[--dat-dir DIR] PACK [--out NEW] [--threads N] [--progress-json] [--verify]",
        .summary = "Do the least work that makes a pack current",
        .details = "Bakes a missing pack, migrates an older one, refreshes one whose DATs have changed,\n"
                   "and repairs a damaged one. Only a migration works without --dat-dir. With --out,\n"
                   "the result goes to NEW and PACK is left as it is.",
        .takes = {.options = OPTION_BIT(DAT_DIR) | OPTION_BIT(OUT) | OPTION_BIT(THREADS) |
                             OPTION_BIT(PROGRESS_JSON) | OPTION_BIT(VERIFY),
                  .operand_count = 1},
        .run = run_update,
    },
    {
        .name = "verify",
        .usage = "PACK",
        .summary = "Check every byte and every reference of a pack",
        .details = "Every texture is decoded too. Exits with 1 if anything is wrong.",
        .takes = {.operand_count = 1},
        .run_on_pack = run_verify,
    },
    {
        .name = "info",
        .usage = "PACK [--json]",
        .summary = "Show a pack's recipe, source DATs, counts, sizes and problems",
        .details = "Only what is shown is read; use verify to check the rest.",
        .takes = {.options = OPTION_BIT(JSON), .operand_count = 1},
        .run_on_pack = run_info,
    },
    {
        .name = "dump",
        .usage = "PACK [--kind KIND]... [--id ID]...",
        .summary = "Print a pack's assets as JSON Lines",
        .details = "Exits with 1 if an id was left out of the pack or was never in it. The kinds are\n" //
        ROW_KIND_LIST ".",
        .takes = {.options = OPTION_BIT(KIND) | OPTION_BIT(ID), .operand_count = 1},
        .run_on_pack = run_dump,
    },
    {
        .name = "sky",
        .usage = "PACK --day-group N --time T [--json]",
        .summary = "Show the light, the fog and the shadow source at a time of day",
        .details = "Directions point towards the light, with Z up and Y north.",
        .takes = {.options = OPTION_BIT(DAY_GROUP) | OPTION_BIT(TIME) | OPTION_BIT(JSON),
                  .required_options = OPTION_BIT(DAY_GROUP) | OPTION_BIT(TIME),
                  .operand_count = 1},
        .run_on_pack = run_sky,
    },
    {
        .name = "export",
        .usage = "PACK ID --out FILE [--kind KIND]",
        .summary = "Write a model as .glb, or a texture as .png",
        .details = "ID is a mesh (0x01nnnnnn), a setup (0x02nnnnnn), a cell (0xXXYYnnnn), a landblock\n"
                   "(0xXXYYFFFF) or a texture (0x05nnnnnn). Where an id names two of these, --kind\n"
                   "chooses. An existing FILE is replaced only if it is empty, a .glb or a .png.",
        .takes = {.options = OPTION_BIT(OUT) | OPTION_BIT(KIND),
                  .required_options = OPTION_BIT(OUT),
                  .operand_count = 2},
        .run_on_pack = run_export,
    },
    {
        .name = "scan",
        .usage = "--dat-dir DIR [--threads N]",
        .summary = "Parse the DAT files, write nothing, and print totals",
        .details = "Exits with 1 if any record is damaged or has bytes left over. For the end-of-retail\n"
                   "files, the known totals are shown too.",
        .takes = {.options = OPTION_BIT(DAT_DIR) | OPTION_BIT(THREADS),
                  .required_options = OPTION_BIT(DAT_DIR)},
        .run = run_scan,
    },
    {.name = NULL},
};
