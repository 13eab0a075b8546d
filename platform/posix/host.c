#include "platform/host.h"

#include <unistd.h>

#ifdef __linux__
#include <link.h>
#include <sched.h>

static int add_thread_local_size(struct dl_phdr_info *module, size_t module_size, void *total) {
    (void)module_size;
    for (size_t i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == PT_TLS)
            *(size_t *)total += module->dlpi_phdr[i].p_memsz + module->dlpi_phdr[i].p_align;
    return 0;
}
#endif

uint32_t host_processor_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 0;
}

size_t host_thread_local_size(void) {
    size_t total = 0;
#ifdef __linux__
    dl_iterate_phdr(add_thread_local_size, &total);
#endif
    return total;
}

uint32_t host_user_number(void) {
    return geteuid();
}

bool host_documents_directory(char *path, size_t size) {
    if (size) *path = '\0';
    return false;
}

void host_keep_error_mode(void (*call)(void)) {
    call();
}
