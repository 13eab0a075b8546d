/* Threads on libuv, for any release of it from 1.43 on and in any host program. */
#ifndef FILES_THREADS_H
#define FILES_THREADS_H

#include <uv.h>

/* At least 1. */
uint32_t processor_count(void);

/* Returns 0 or a libuv error. The thread has `stack_size` bytes of stack to itself, however much
 * thread-local data the host has. */
int thread_start(uv_thread_t *thread, size_t stack_size, uv_thread_cb entry, void *argument);

#endif
