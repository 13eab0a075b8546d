#include "files/contents.h"

#include "files/io.h"
#include "files/path.h"
#include "files/stamp.h"
#include "format/layout.h"

#include <string.h>

/* A DAT's header follows a blank space, which was shorter before 2005. */
enum { DAT_MAGIC_OFFSET = 0x140, EARLY_DAT_MAGIC_OFFSET = 0x12C, SHORT_MAGIC_SIZE = 4 };

static file_contents recognise(const char *start, const char *path) {
    if (memcmp(start, PACK_MAGIC, PACK_MAGIC_SIZE) == 0) return CONTENTS_PACK;
    if (memcmp(start, "\x89PNG", SHORT_MAGIC_SIZE) == 0) return CONTENTS_PNG;
    if (memcmp(start, "glTF", SHORT_MAGIC_SIZE) == 0) return CONTENTS_GLB;
    bool is_dat = memcmp(start + DAT_MAGIC_OFFSET, "BT\0", SHORT_MAGIC_SIZE) == 0 ||
                  memcmp(start + EARLY_DAT_MAGIC_OFFSET, "BT\0", SHORT_MAGIC_SIZE) == 0;
    return is_dat || has_extension(path, ".dat") ? CONTENTS_DAT : CONTENTS_OTHER;
}

file_contents contents_of(const char *path) {
    file_stamp stamp;
    if (stamp_of_path(&stamp, path) != 0 || !stamp_is_of_regular_file(&stamp)) return CONTENTS_NONE;
    /* What cannot be read stays zero. */
    char start[DAT_MAGIC_OFFSET + SHORT_MAGIC_SIZE] = {0};
    uv_file file = file_open(path, UV_FS_O_RDONLY);
    if (file >= 0) file_read(file, 0, start, sizeof start);
    file_close(&file);
    file_contents found = recognise(start, path);
    return stamp.size || found == CONTENTS_DAT ? found : CONTENTS_NONE;
}
