/* What the baker needs of the file system and libuv lacks. Paths are UTF-8. */
#ifndef PLATFORM_FILE_SYSTEM_H
#define PLATFORM_FILE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/* Takes an exclusive lock on what uv_get_osfhandle gave, without waiting. It lasts until the file is closed
 * or the process dies, holds against other opens in this process too, and hinders no read, write or rename.
 * Returns false only if someone else has it: a file system without locks gives true. */
bool file_try_lock(intptr_t handle);

/* Makes a rename in this directory survive a power cut, where that takes a step of its own.
 * Returns 0 or an errno value. */
int directory_sync(const char *path);

/* The time that a file changed now would get at the earliest, in nanoseconds since 1970. */
int64_t file_clock_now(void);

/* Whether a file that another program has open or mapped cannot be renamed over. */
bool open_files_block_rename(void);

/* Whether another program has this file open in a way that keeps it from being renamed. */
bool file_is_held(const char *path);

/* Whether reads through one descriptor wait for each other, so that each thread wants its own. */
bool reads_take_turns(void);

/* True where the file system is known to keep no time of change: FAT and exFAT. */
bool file_system_lacks_change_time(const char *path);

/* The one to write. Windows reads both kinds, except in its long form of a path. */
const char *path_separator(void);

bool path_is_separator(char letter);
bool path_is_absolute(const char *path);

/* "C:" where there is such a drive, or NULL. */
const char *system_drive(void);

#endif
