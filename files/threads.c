#include "files/threads.h"

#include "platform/host.h"

uint32_t processor_count(void) {
    uint32_t count = host_processor_count();
    return count ? count : 1;
}

int thread_start(uv_thread_t *thread, size_t stack_size, uv_thread_cb entry, void *argument) {
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, stack_size + host_thread_local_size()};
    return uv_thread_create_ex(thread, &options, entry, argument);
}
