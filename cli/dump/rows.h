/* One function for each kind of row. It prints a whole row and gives ACP_OK, or prints nothing. */
#ifndef CLI_DUMP_ROWS_H
#define CLI_DUMP_ROWS_H

#include "cli/dump/shape.h"

#include <stddef.h>

enum { REGION_ID = 0x13000000 };

/* The pack, and what is kept from one row to the next. */
typedef struct dumper {
    const acp_pack *pack;
    acp_decoder *decoder;
    shape **cell_shapes; /* by acp_cell.shape_index; NULL until first met */
    size_t cell_shape_count;
} dumper;

acp_result dump_material(dumper *dump, uint32_t id);
acp_result dump_texture(dumper *dump, uint32_t id);
acp_result dump_palette(dumper *dump, uint32_t id);

acp_result dump_mesh(dumper *dump, uint32_t id);
acp_result dump_setup(dumper *dump, uint32_t id);

acp_result dump_cell(dumper *dump, uint32_t id);
acp_result dump_landblock(dumper *dump, uint32_t id);
acp_result dump_bare_landblock(dumper *dump, uint32_t id);
acp_result dump_region(dumper *dump, uint32_t id);

#endif
