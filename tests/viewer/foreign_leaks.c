/* For sanitized builds: keeps LeakSanitizer's reports to this project's own leaks. */
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* Vulkan's loader unloads the drivers before the check, and what only their globals pointed to then looks
 * leaked. So they stay loaded. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

/* The validation layer really does leak a few kilobytes. A stack may end in the C++ library that it uses,
 * and which this project does not. */
const char *__lsan_default_suppressions(void) {
    return "leak:libVkLayer_khronos_validation\nleak:libstdc++\n";
}

/* Clang 14 guesses where a loaded driver's thread-local data is, and the check crashes when it is wrong. */
const char *__lsan_default_options(void) {
    return "print_suppressions=0:intercept_tls_get_addr=0";
}
