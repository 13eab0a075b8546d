/* What a file is, by its first bytes. Asked before it is replaced. */
#ifndef FILES_CONTENTS_H
#define FILES_CONTENTS_H

typedef enum file_contents {
    CONTENTS_NONE, /* no regular file, or an empty one */
    CONTENTS_DAT,  /* of any era; also a file named as one, which may be a stub or damaged */
    CONTENTS_PACK,
    CONTENTS_PNG,
    CONTENTS_GLB,
    CONTENTS_OTHER,
} file_contents;

/* `path` is no link. */
file_contents contents_of(const char *path);

#endif
