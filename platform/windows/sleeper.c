#include "platform/sleeper.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

struct sleeper {
    void (*work)(void *context);
    void *context;
    HANDLE thread;
    HANDLE woken; /* an event that each wait resets */
    atomic_bool is_stopping;
};

static DWORD WINAPI run(void *context) {
    sleeper *self = context;
    while (WaitForSingleObject(self->woken, INFINITE) == WAIT_OBJECT_0 && !self->is_stopping)
        self->work(self->context);
    return 0;
}

sleeper *sleeper_start(void (*work)(void *context), void *context) {
    sleeper *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self = (sleeper){work, context, .woken = CreateEventW(NULL, FALSE, FALSE, NULL)};
    if (self->woken) self->thread = CreateThread(NULL, 0, run, self, 0, NULL);
    if (self->thread) return self;
    if (self->woken) CloseHandle(self->woken);
    free(self);
    return NULL;
}

void sleeper_wake(sleeper *self) {
    SetEvent(self->woken);
}

bool sleeper_is_inherited(const sleeper *self) {
    (void)self;
    return false;
}

void sleeper_stop(sleeper *self) {
    self->is_stopping = true;
    sleeper_wake(self);
    WaitForSingleObject(self->thread, INFINITE);
    CloseHandle(self->thread);
    CloseHandle(self->woken);
    free(self);
}
