#include "loader/render/recorder.h"

/* The alpha list fills its array backwards, so the last to be drawn comes first. */
static bool is_drawn_later(const acp_deferred_draw *a, const acp_deferred_draw *b) {
    if (a->run.first_command != b->run.first_command) return a->run.first_command > b->run.first_command;
    return a->command.first_instance > b->command.first_instance;
}

static void sift_down(acp_deferred_draw *heap, uint32_t count, uint32_t place, acp_deferred_draw draw) {
    for (uint32_t child; (child = 2 * place + 1) < count; place = child) {
        if (child + 1 < count && is_drawn_later(&heap[child], &heap[child + 1])) child++;
        if (!is_drawn_later(&draw, &heap[child])) break;
        heap[place] = heap[child];
    }
    heap[place] = draw;
}

/* A heap sort, because there is no memory to spare and a setup may have thousands of parts. */
void recorder_sort_alpha(draw_recorder *recorder, uint32_t first) {
    uint32_t count = recorder->alpha_count - first;
    acp_deferred_draw *heap = recorder->list.scratch + (recorder->list.capacity - recorder->alpha_count);
    for (uint32_t i = count / 2; i-- > 0;) sift_down(heap, count, i, heap[i]);
    while (count-- > 1) {
        acp_deferred_draw last = heap[count];
        heap[count] = heap[0];
        sift_down(heap, count, 0, last);
    }
}
