/* Finds all that uses a record, directly or not. */
#ifndef CLI_COMMANDS_BROWSE_USERS_H
#define CLI_COMMANDS_BROWSE_USERS_H

#include "cli/assets.h"
#include "format/buffer.h"

/* Each is more direct than the one before. */
typedef enum use { UNUSED, USED_INDIRECTLY, USED_DIRECTLY } use;

typedef struct found_user {
    asset user; /* of a kind, or the Region */
    use how;
} found_user;

/* Appends each found_user, by kind and then by id. `id` is a portal record's, which the pack need not have,
 * or a cell's, or both. Cells and landblocks, which take most of the time, are searched only if `kinds` needs
 * them. */
acp_result find_users(const acp_pack *pack, uint32_t id, uint32_t kinds, buffer *users);

#endif
