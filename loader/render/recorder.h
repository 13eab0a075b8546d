/* Writes draws into an acp_draw_list in drawing order, and joins them into runs.
 * Inline, because this is the inner loop of a frame. */
#ifndef LOADER_RENDER_RECORDER_H
#define LOADER_RENDER_RECORDER_H

#include "loader/render/batch_state.h"

/* In-place draws go straight to the commands. The clip list waits at the front of the scratch array and
 * the alpha list at its back, so one capacity serves both. */
typedef struct draw_recorder {
    acp_draw_list list;
    uint64_t draw_count; /* goes on past the capacity */
    uint32_t command_count, clip_count, alpha_count;
    uint32_t first_open_run; /* those before it belong to an earlier pass, and cannot grow */
} draw_recorder;

static inline draw_recorder recorder_start(const acp_draw_list *list) {
    return (draw_recorder){.list = {.commands = list->commands,
                                    .data = list->data,
                                    .runs = list->runs,
                                    .scratch = list->scratch,
                                    .capacity = list->capacity}};
}

static inline bool same_state(const acp_run *a, const acp_run *b) {
    return a->texture_key == b->texture_key && a->pipeline == b->pipeline && a->texture_id == b->texture_id &&
           a->constants.detail_texture == b->constants.detail_texture &&
           a->constants.detail_tiling == b->constants.detail_tiling &&
           a->constants.alpha_reference == b->constants.alpha_reference &&
           a->constants.no_fog == b->constants.no_fog;
}

static inline void recorder_append(draw_recorder *recorder, const acp_draw_command *command,
                                   const acp_run *state) {
    acp_draw_list *list = &recorder->list;
    uint32_t place = recorder->command_count++;
    list->commands[place] = *command;
    if (list->run_count > recorder->first_open_run && same_state(&list->runs[list->run_count - 1], state)) {
        list->runs[list->run_count - 1].command_count++;
        return;
    }
    /* Field by field: copying a struct that was only just put together stalls on the stores. */
    acp_constants constants = {state->constants.detail_texture, state->constants.detail_tiling,
                               state->constants.alpha_reference, state->constants.no_fog};
    list->runs[list->run_count++] =
        (acp_run){place, 1, state->pipeline, state->texture_id, state->texture_key, constants};
}

/* The command's first instance, and the range of `state`, are filled in here. Until then its first_command
 * is the key for recorder_sort_alpha. */
static inline void recorder_add(draw_recorder *recorder, draw_pass pass, acp_draw_command command,
                                const acp_run *state, const acp_draw_data *data) {
    acp_draw_list *list = &recorder->list;
    uint64_t index = recorder->draw_count++;
    if (index >= list->capacity) return;
    list->data[index] = *data;
    command.first_instance = (uint32_t)index;
    if (pass == PASS_IN_PLACE) {
        recorder_append(recorder, &command, state);
        return;
    }
    uint32_t slot = pass == PASS_CLIP ? recorder->clip_count++ : list->capacity - ++recorder->alpha_count;
    list->scratch[slot] = (acp_deferred_draw){command, *state};
}

/* Sorts the alpha list from its entry `first` on, by ascending key. Equal keys keep their order. */
void recorder_sort_alpha(draw_recorder *recorder, uint32_t first);

/* Appends the two deferred lists, if everything fitted. */
static inline acp_result recorder_finish(draw_recorder *recorder) {
    acp_draw_list *list = &recorder->list;
    if (recorder->draw_count > UINT32_MAX) return ACP_BAD_ARGUMENT;
    list->draw_count = (uint32_t)recorder->draw_count;
    if (list->draw_count > list->capacity) return ACP_TOO_SMALL;

    list->first_clip_run = recorder->first_open_run = list->run_count;
    for (uint32_t i = 0; i < recorder->clip_count; i++)
        recorder_append(recorder, &list->scratch[i].command, &list->scratch[i].run);
    list->first_alpha_run = recorder->first_open_run = list->run_count;
    for (uint32_t i = list->capacity; i-- > list->capacity - recorder->alpha_count;)
        recorder_append(recorder, &list->scratch[i].command, &list->scratch[i].run);
    return ACP_OK;
}

#endif
