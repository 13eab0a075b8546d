/* What the baker needs to know of the process that it runs in, and of its user. */
#ifndef PLATFORM_HOST_H
#define PLATFORM_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many processors this process may run on; 0 if the system does not say. */
uint32_t host_processor_count(void);

/* The bytes that the system takes from a new thread's stack for thread-local data. */
size_t host_thread_local_size(void);

/* Differs from one user to the next. */
uint32_t host_user_number(void);

/* Where the system says that the user's Documents folder is, in UTF-8. False if it has no say. */
bool host_documents_directory(char *path, size_t size);

/* Runs `call`, and undoes any change that it makes to which error dialogs the process shows. */
void host_keep_error_mode(void (*call)(void));

#endif
