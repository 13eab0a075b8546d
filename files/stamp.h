/* What the file system says of a file. While it stays the same, the content is taken to be the same. */
#ifndef FILES_STAMP_H
#define FILES_STAMP_H

#include <stdbool.h>
#include <uv.h>

/* Zeroed is the stamp of no file. */
typedef struct file_stamp {
    uint64_t size, mode, device, inode;
    uint64_t modified, changed; /* nanoseconds since 1970, modulo 2^64 */
} file_stamp;

/* These return 0, or a libuv error with the stamp zeroed. */
int stamp_of_path(file_stamp *stamp, const char *path);
int stamp_of_file(file_stamp *stamp, uv_file file);

bool stamps_are_equal(const file_stamp *a, const file_stamp *b);
bool stamps_are_of_one_file(const file_stamp *a, const file_stamp *b);
bool stamp_is_of_regular_file(const file_stamp *stamp);
bool stamp_is_of_directory(const file_stamp *stamp);

/* Whether the same stamp means the same content. Not where times are coarse, or where the file system has
 * no time of change of its own: a patch can then keep the size and both times. */
bool stamp_can_vouch(const file_stamp *stamp, const char *path);

/* A second change within one tick of the file system's clock leaves the stamp as it was. This waits for
 * the tick to end, a few milliseconds at most: whatever is read afterwards is what the stamp stands for.
 * It does not wait for a coarse clock, whose stamps vouch for nothing. */
void stamp_settle(const file_stamp *stamp);

#endif
