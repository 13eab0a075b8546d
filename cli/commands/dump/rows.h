/* One function for each kind of row. It prints a whole row and gives ACP_OK, or prints nothing. */
#ifndef CLI_COMMANDS_DUMP_ROWS_H
#define CLI_COMMANDS_DUMP_ROWS_H

#include "cli/assets.h"

#include <stddef.h>

/* ---- The batches and collision of a mesh or a cell, boiled down to counts and hashes ---- */

typedef struct shape shape;

/* Release it with free. */
acp_result summarise_shape(const acp_pack *pack, const acp_draw *draws, uint32_t draw_count,
                           const acp_geometry *geometry, const acp_collision *collision, shape **summary);

/* Puts the keys "batches" and "collision". */
void put_shape(const shape *summary);

/* ---- Rows ---- */

/* The pack, and what is kept from one row to the next. */
typedef struct dumper {
    const acp_pack *pack;
    const char *kind; /* of the row to come */
    acp_decoder *decoder;
    shape **cell_shapes; /* by acp_cell.shape_index; NULL until first met */
    size_t cell_shape_count;
    struct image_hashes *images; /* a hash table with two places for each texture; NULL until first needed */
} dumper;

/* Prints the keys that every row has. end_line ends it. */
void begin_row(const dumper *dump, uint32_t id);

acp_result dump_material(dumper *dump, uint32_t id);
acp_result dump_texture(dumper *dump, uint32_t id);
acp_result dump_palette(dumper *dump, uint32_t id);

acp_result dump_mesh(dumper *dump, uint32_t id);
acp_result dump_setup(dumper *dump, uint32_t id);

acp_result dump_animation(dumper *dump, uint32_t id);
acp_result dump_motion_table(dumper *dump, uint32_t id);
acp_result dump_palette_set(dumper *dump, uint32_t id);
acp_result dump_clothing(dumper *dump, uint32_t id);
acp_result dump_script(dumper *dump, uint32_t id);
acp_result dump_script_table(dumper *dump, uint32_t id);
acp_result dump_emitter(dumper *dump, uint32_t id);

acp_result dump_cell(dumper *dump, uint32_t id);
acp_result dump_landblock(dumper *dump, uint32_t id);
acp_result dump_bare_landblock(dumper *dump, uint32_t id);
acp_result dump_scene(dumper *dump, uint32_t id);
acp_result dump_scenery(dumper *dump, uint32_t id);
acp_result dump_ground(dumper *dump, uint32_t id);
acp_result dump_region(dumper *dump, uint32_t id);

#endif
