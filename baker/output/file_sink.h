/* A pack_sink that stores blocks in a file on a thread of its own, while the next ones are being filled.
 * It bypasses the page cache where it can: copying a pack into the cache costs as much as baking it. */
#ifndef BAKER_OUTPUT_FILE_SINK_H
#define BAKER_OUTPUT_FILE_SINK_H

#include "format/writer.h"

#include <uv.h>

/* `cached` is open for writing at `path`, and both outlive the sink. */
acp_result file_sink_create(pack_sink **sink, uv_file cached, const char *path, acp_error *error);

/* Waits for every store and frees the sink, which may be NULL. Gives the first failure of any store. */
acp_result file_sink_finish(pack_sink *sink, acp_error *error);

#endif
