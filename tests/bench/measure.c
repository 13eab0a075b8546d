#include "tests/bench/bench.h"

#include "baker/install/install.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

double seconds_now(void) {
    return (double)uv_hrtime() * 1e-9;
}

void heading(const char *title) {
    printf("\n%s\n", title);
}

void report(const char *name, double value, const char *unit, const char *note, ...) {
    printf("  %-52s %8.*f %-5s ", name, value < 10 ? 2 : value < 100 ? 1 : 0, value, unit);
    va_list arguments;
    va_start(arguments, note);
    vprintf(note, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

void report_time(const char *name, double seconds, const char *note) {
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit < 3; unit++) seconds *= 1000;
    report(name, seconds, units[unit], "%s", note);
}

void need(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "acbench: failed: %s\n", what);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *items = calloc(count + 1, size);
    need(items, "allocating");
    return items;
}

acp_pack *open_pack(const bench *run) {
    acp_error error;
    acp_pack *pack = acp_open(run->pack.text, &error);
    need(pack, error.message);
    return pack;
}

void report_threads(unsigned count, double seconds, double seconds_on_one) {
    char name[32];
    snprintf(name, sizeof name, "%u threads", count);
    report(name, seconds, "s", "%.2f times the speed of one", seconds_on_one / seconds);
}

void evict(const char *file) {
    int descriptor = open(file, O_RDONLY);
    need(descriptor >= 0 && fdatasync(descriptor) == 0 &&
             posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED) == 0,
         file);
    close(descriptor);
}

void warm_pack(const bench *run) {
    evict(run->pack.text);
    run_command(COMMAND("cat", run->pack.text), 0);
}

void evict_dats(const char *directory) {
    game_install install;
    acp_error error;
    need(install_open(&install, directory, &error) == ACP_OK, error.message);
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++)
        if (install.files[role]) evict(install.files[role]->path);
    install_close(&install);
}

static struct rusage run_limited(const char *const *arguments, int expected_status, uint64_t data_limit) {
    pid_t child = fork();
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        if (data_limit) setrlimit(RLIMIT_DATA, &(struct rlimit){data_limit, data_limit});
        execvp(arguments[0], (char *const *)arguments);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    struct rusage usage = {0};
    need(child > 0 && wait4(child, &status, 0, &usage) == child, "starting a command");
    if (WIFEXITED(status) && WEXITSTATUS(status) == expected_status) return usage;
    fprintf(stderr, "acbench: failed: this did not exit with status %d:", expected_status);
    for (; *arguments; arguments++) fprintf(stderr, " %s", *arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

void run_command(const char *const *arguments, int status) {
    run_limited(arguments, status, 0);
}

double time_command(const char *const *arguments, uint64_t data_limit, uint64_t *peak_bytes) {
    double start = seconds_now();
    uint64_t resident = (uint64_t)run_limited(arguments, 0, data_limit).ru_maxrss * 1024;
    if (peak_bytes && resident > *peak_bytes) *peak_bytes = resident;
    return seconds_now() - start;
}

double time_best(const char *const *arguments) {
    double best = 0;
    for (int i = 0; i < TRIES; i++) best = best_of(best, time_command(arguments, 0, NULL));
    return best;
}

double time_yardstick(const bench *run) {
    const char *script = "cat \"$1\"/*.[dD][aA][tT] | zstd -3 -T2 -q | wc -c";
    double seconds =
        time_best(COMMAND("bash", "-o", "pipefail", "-c", script, "yardstick", run->dat_directory));
    report_time("yardstick", seconds, "cat DIR/*.dat | zstd -3 -T2 -q | wc -c");
    return seconds;
}
