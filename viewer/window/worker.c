#include "viewer/window/worker.h"

#include "files/threads.h"
#include "viewer/fail.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { STACK_SIZE = 1 << 20 };

struct worker {
    void (*work)(void *context);
    void *context;
    uv_thread_t thread;
    uv_sem_t wake;
    atomic_bool is_busy;
};

/* Being woken without a job ends the thread. */
static void serve(void *argument) {
    worker *self = argument;
    for (uv_sem_wait(&self->wake); atomic_load(&self->is_busy); uv_sem_wait(&self->wake)) {
        self->work(self->context);
        atomic_store(&self->is_busy, false);
    }
}

worker *create_worker(void (*work)(void *context), void *context) {
    worker *self = allocate(1, sizeof *self);
    self->work = work;
    self->context = context;
    if (uv_sem_init(&self->wake, 0) != 0 || thread_start(&self->thread, STACK_SIZE, serve, self) != 0)
        fail("could not start a thread");
    return self;
}

void destroy_worker(worker *self) {
    uv_sem_post(&self->wake);
    uv_thread_join(&self->thread);
    uv_sem_destroy(&self->wake);
    free(self);
}

void start_job(worker *self) {
    atomic_store(&self->is_busy, true);
    uv_sem_post(&self->wake);
}

bool is_idle(worker *self) {
    return !atomic_load(&self->is_busy);
}
