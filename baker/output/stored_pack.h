/* Whatever lies at a pack's path. */
#ifndef BAKER_OUTPUT_STORED_PACK_H
#define BAKER_OUTPUT_STORED_PACK_H

#include "files/stamp.h"
#include "format/reader.h"
#include "platform/mapping.h"

typedef struct stored_pack {
    const char *path;
    file_stamp stamp; /* of the file that is mapped */
    mapping file;
    pack_reader reader; /* its header is NULL if there is no file, an empty one or one that does not open */
} stored_pack;

/* ACP_OK for whatever may be replaced unasked: nothing, an empty file, or a pack of this recipe or an
 * older one, damaged or not. ACP_NOT_A_PACK and ACP_NEWER_PACK are for files that take force. */
acp_result stored_pack_open(stored_pack *pack, const char *path, acp_error *error);

/* Gives `outcome`, the result of reading the pack, unless it has been written over since it was opened.
 * Its path must still be valid. */
acp_result stored_pack_confirm(const stored_pack *pack, acp_result outcome, acp_error *error);

/* False, with `notes` zeroed, if the pack has none or they are damaged. */
bool stored_pack_notes(const stored_pack *pack, pack_notes *notes);

/* Accepts a zeroed pack, or one whose opening failed. */
void stored_pack_close(stored_pack *pack);

/* Gives `refusal` for a DAT, which not even force replaces. */
acp_result refuse_dat(const char *path, acp_result refusal, acp_error *error);

/* Stamps the file, if there is one. Fails for a directory, a device and the like. */
acp_result stored_pack_stamp(file_stamp *stamp, const char *path, acp_error *error);

#endif
