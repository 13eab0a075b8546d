#include "platform/worker.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

struct worker {
    void (*work)(void *context);
    void *context;
    HANDLE thread;
    HANDLE woken; /* an event that each wait resets */
    atomic_bool is_stopping;
};

static DWORD WINAPI run(void *context) {
    worker *self = context;
    while (WaitForSingleObject(self->woken, INFINITE) == WAIT_OBJECT_0 && !self->is_stopping)
        self->work(self->context);
    return 0;
}

worker *worker_start(void (*work)(void *context), void *context) {
    worker *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self = (worker){work, context, .woken = CreateEventW(NULL, FALSE, FALSE, NULL)};
    if (self->woken) self->thread = CreateThread(NULL, 0, run, self, 0, NULL);
    if (self->thread) return self;
    if (self->woken) CloseHandle(self->woken);
    free(self);
    return NULL;
}

void worker_wake(worker *self) {
    SetEvent(self->woken);
}

bool worker_is_inherited(const worker *self) {
    (void)self;
    return false;
}

void worker_stop(worker *self) {
    self->is_stopping = true;
    worker_wake(self);
    WaitForSingleObject(self->thread, INFINITE);
    CloseHandle(self->thread);
    CloseHandle(self->woken);
    free(self);
}
