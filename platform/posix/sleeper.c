#include "platform/sleeper.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

struct sleeper {
    void (*work)(void *context);
    void *context;
    pid_t process;
    pthread_t thread;
    pthread_mutex_t lock; /* guards the flags, and is never held during the work */
    pthread_cond_t changed;
    bool has_started, is_woken, is_stopping;
};

static void raise_flag(sleeper *self, bool *flag) {
    pthread_mutex_lock(&self->lock);
    *flag = true;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->changed);
}

/* False when it is time to stop. */
static bool await_waking(sleeper *self) {
    pthread_mutex_lock(&self->lock);
    while (!self->is_woken && !self->is_stopping) pthread_cond_wait(&self->changed, &self->lock);
    self->is_woken = false;
    bool goes_on = !self->is_stopping;
    pthread_mutex_unlock(&self->lock);
    return goes_on;
}

static void *run(void *context) {
    sleeper *self = context;
    raise_flag(self, &self->has_started);
    while (await_waking(self)) self->work(self->context);
    return NULL;
}

/* A thread inherits the signal mask of its creator. The stack has the default size, which leaves room for
 * the host's thread-local data. */
static bool start_thread(sleeper *self) {
    /* A fault whose signal is blocked would end the process behind the back of the host's handler. */
    static const int fault_signals[] = {SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked, callers;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof fault_signals / sizeof *fault_signals; i++)
        sigdelset(&blocked, fault_signals[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &callers);
    bool started = pthread_create(&self->thread, NULL, run, self) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return started;
}

/* A thread that is starting may hold locks of the runtime, such as a sanitizer's. A child that the caller
 * forked just then would never see them released. */
static void await_start(sleeper *self) {
    pthread_mutex_lock(&self->lock);
    while (!self->has_started) pthread_cond_wait(&self->changed, &self->lock);
    pthread_mutex_unlock(&self->lock);
}

sleeper *sleeper_start(void (*work)(void *context), void *context) {
    sleeper *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self = (sleeper){work, context, getpid(), .lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER};
    if (!start_thread(self)) {
        free(self);
        return NULL;
    }
    await_start(self);
    return self;
}

void sleeper_wake(sleeper *self) {
    raise_flag(self, &self->is_woken);
}

bool sleeper_is_inherited(const sleeper *self) {
    return self->process != getpid();
}

void sleeper_stop(sleeper *self) {
    /* In a child, the lock may be held and the condition awaited by a thread that does not exist. */
    if (!sleeper_is_inherited(self)) {
        raise_flag(self, &self->is_stopping);
        pthread_join(self->thread, NULL);
        pthread_cond_destroy(&self->changed);
        pthread_mutex_destroy(&self->lock);
    }
    free(self);
}
