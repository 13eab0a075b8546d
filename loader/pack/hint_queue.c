/* A ring without locks, so that a caller never waits for a thread that is waiting for the disk. */
#include "loader/pack/hint_queue.h"

#include "loader/pack/pack.h"
#include "platform/sleeper.h"

struct hint_queue {
    const acp_pack *pack;
    hint_follower *follow;
    sleeper *thread;
    hint_queue *inherited; /* from before a fork; another thread may still be looking at it */
    atomic_bool is_closing;
    /* These two only rise, and wrap around. */
    _Atomic uint32_t claimed_count, taken_count;
    _Atomic uint64_t places[HINT_QUEUE_CAPACITY]; /* 0 when free, or claimed and not yet filled */
};

static void work(void *context) {
    hint_queue *queue = context;
    queue->follow(queue->pack, queue);
}

hint_queue *hint_queue_of(const acp_pack *pack, hint_follower *follow) {
    hint_queue *_Atomic *current = &((acp_pack *)pack)->hints;
    hint_queue *found = *current;
    if (found && !sleeper_is_inherited(found->thread)) return found;

    hint_queue *made = calloc(1, sizeof *made);
    if (!made) return NULL;
    made->pack = pack;
    made->follow = follow;
    made->thread = sleeper_start(work, made);
    if (!made->thread) {
        free(made);
        return NULL;
    }
    made->inherited = found;
    if (atomic_compare_exchange_strong(current, &found, made)) return made;
    /* Another thread's first hint came first. */
    made->inherited = NULL;
    hint_queue_close(made);
    return found;
}

void hint_queue_add(hint_queue *queue, uint64_t hint) {
    if (!queue) return;
    uint32_t claimed = queue->claimed_count;
    do {
        if (claimed - queue->taken_count == HINT_QUEUE_CAPACITY) return;
    } while (!atomic_compare_exchange_weak(&queue->claimed_count, &claimed, claimed + 1));
    atomic_store_explicit(&queue->places[claimed % HINT_QUEUE_CAPACITY], hint, memory_order_release);
}

void hint_queue_send(hint_queue *queue) {
    if (queue && queue->claimed_count != queue->taken_count) sleeper_wake(queue->thread);
}

/* A place that is not yet filled ends the run. Whoever claimed it will wake the thread again. */
uint64_t hint_queue_take(hint_queue *queue) {
    if (queue->is_closing) return 0;
    uint64_t hint = atomic_exchange(&queue->places[queue->taken_count % HINT_QUEUE_CAPACITY], 0);
    if (hint) queue->taken_count++;
    return hint;
}

bool hint_queue_is_closing(const hint_queue *queue) {
    return queue->is_closing;
}

void hint_queue_close(hint_queue *queue) {
    while (queue) {
        hint_queue *inherited = queue->inherited;
        queue->is_closing = true;
        sleeper_stop(queue->thread);
        free(queue);
        queue = inherited;
    }
}
