/* The bake itself, from open DATs to a sink. Finding the DATs and replacing the pack happen elsewhere. */
#ifndef BAKER_CONTENT_H
#define BAKER_CONTENT_H

#include "acbake.h"
#include "baker/input_file.h"
#include "format/reader.h"
#include "format/writer.h"

typedef struct content_request {
    const input_file *files[ACP_DAT_COUNT]; /* NULL for an absent high-res file */
    const uint64_t *known_hashes;           /* NULL, or the hash of each file, to save reading them again */
    const pack_reader *previous; /* NULL, or a pack of this format whose sound texels may be reused */
    uint32_t thread_count;       /* 0 for all cores */
    bool strict;
    acb_observer observer;
} content_request;

/* On success `sources` holds what the pack recorded of each file. */
acp_result content_bake(const content_request *request, pack_sink *sink, acp_source sources[ACP_DAT_COUNT],
                        acb_report *report, acp_error *error);

/* What acb_scan does once the files are open. `previous`, `known_hashes` and `strict` are not used. */
acp_result content_scan(const content_request *request, acb_scan_report *report, acp_error *error);

#endif
