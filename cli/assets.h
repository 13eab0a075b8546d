/* Finds the assets that a command line names. Ids of the portal and cell files overlap, and people also write
 * an outdoor square for its landblock and an image for its textures, so one id can have several meanings. */
#ifndef CLI_ASSETS_H
#define CLI_ASSETS_H

#include "cli/arguments.h"

/* Opens a pack, and watches it for changes (frontend/packs.h). NULL on failure. */
acp_pack *open_pack(const char *path, acp_error *error);

/* The exit status for looking up an id that the user gave. `as_what` follows "is not in PACK". */
int check_found(acp_result result, const arguments *given, const acp_pack *pack, uint32_t id,
                const char *as_what, acp_error *error);

enum { REGION_ID = 0x13000000 };

typedef struct asset {
    acp_kind kind;
    uint32_t id;
} asset;

/* A set of kinds has bit 1 << kind for each. */
#define KIND_BIT(kind) (1u << (kind))
#define ALL_KINDS (KIND_BIT(ACP_KIND_COUNT) - 1)

/* A converter that sets `number` to the kind with that name, which may be its plural. */
int convert_kind_name(argument *given, acp_error *error);

/* The set of kinds that the uses of such a parameter name, or ALL_KINDS if it is not given. */
uint32_t given_kinds(const arguments *given, const parameter *kind_parameter);

/* All acp_count ids of a kind, ascending. Release them with free, whatever the result. */
acp_result list_ids(const acp_pack *pack, acp_kind kind, uint32_t **ids);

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
