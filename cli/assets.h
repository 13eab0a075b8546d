/* Finds what a typed id names. Ids of the portal and cell files overlap, and people also write an outdoor
 * square for its landblock and an image for its textures, so one id can have several meanings. */
#ifndef CLI_ASSETS_H
#define CLI_ASSETS_H

#include "acpack.h"

#include <stdbool.h>

typedef struct asset {
    acp_kind kind;
    uint32_t id;
} asset;

/* A set of kinds has bit 1 << kind for each. */
#define KIND_BIT(kind) (1u << (kind))
#define ALL_KINDS (KIND_BIT(ACP_KIND_COUNT) - 1)

/* The asset's number for acp_id_at, or ACP_NOT_FOUND. */
acp_result find_asset_index(const acp_pack *pack, asset wanted, uint32_t *index);

/* Set the first three fields and zero the rest. */
typedef struct id_search {
    const acp_pack *pack;
    uint32_t id, kinds;
    acp_result result; /* ACP_OK, or why the search stopped early */
    uint32_t next_kind, next_texture;
    bool is_known; /* some asset has or had this very id, so it stands for nothing else */
} id_search;

/* Gives the assets with that id, in order of kind, and then the textures that show that image. If there are
 * none, it gives the landblock that the id stands for. False when there are no more. */
bool next_meaning(id_search *search, asset *found);

#endif
