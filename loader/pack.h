/* The inside of an acp_pack, for the loader's own files. */
#ifndef LOADER_PACK_H
#define LOADER_PACK_H

#include "acpack/pack.h"
#include "format/reader.h"
#include "platform/mapping.h"

struct acp_pack {
    pack_reader reader;
    mapping file; /* empty when the bytes are the caller's */
    /* Checks too long to repeat on each lookup are remembered here. */
    once_bits sound_wholes;     /* by pack_whole */
    once_bits sound_geometry;   /* by mesh index, then by shape index */
    once_bits sound_collisions; /* the same */
};

typedef enum pack_whole { WHOLE_MATERIALS, WHOLE_DRAWS, WHOLE_REGION, WHOLE_COUNT } pack_whole;

/* Finds the table record of any kind but a cell: a pack_texture for ACP_KIND_TEXTURE, and so on.
 * Its bytes are checked, its contents not. `index` gets its place in the table. */
acp_result pack_find(const acp_pack *pack, acp_kind kind, uint32_t id, const void **record, uint32_t *index);

/* Why an asset is not in its table: ACP_LEFT_OUT, ACP_NOT_FOUND or ACP_DAMAGED. */
acp_result pack_explain_absence(const acp_pack *pack, acp_kind kind, uint32_t id);

#endif
