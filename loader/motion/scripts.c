#include "loader/motion/scripts.h"

#include "loader/motion/clock.h"
#include "loader/motion/search.h"
#include "loader/pack/pack.h"

#include <math.h>
#include <string.h>

acp_result acp_choose_script(const acp_pack *pack, uint32_t script_table_id, uint32_t effect, float intensity,
                             uint32_t *script_id) {
    *script_id = 0;
    acp_script_table table;
    acp_result result = acp_find_script_table(pack, script_table_id, &table);
    if (result != ACP_OK) return result;
    const acp_script_effect *found = FIND_ROW(table.effects, table.effect_count, effect);
    for (uint32_t i = 0; found && i < found->choice_count; i++) {
        acp_script_choice choice = table.choices[found->first_choice + i];
        if (intensity <= choice.limit) {
            *script_id = choice.script_id;
            break;
        }
    }
    return ACP_OK;
}

acp_result hold_script(script_queue *queue, const acp_pack *pack, uint32_t id, double time) {
    held_script held = {.start_time = time};
    acp_result result = acp_find_script(pack, id, &held.script);
    if (result != ACP_OK || queue->count == ACP_MAX_SCRIPTS) return ignore_absence(result);
    uint32_t place = queue->count++;
    for (; place > queue->queued_count && queue->scripts[place - 1].start_time > time; place--)
        queue->scripts[place] = queue->scripts[place - 1];
    queue->scripts[place] = held;
    return ACP_OK;
}

void end_pauses(script_queue *queue, double start, double end) {
    for (; queue->queued_count < queue->count; queue->queued_count++) {
        held_script *held = &queue->scripts[queue->queued_count];
        if (held->start_time > end + SAME_TIME) return;
        held->start_time = fmax(held->start_time, start);
        if (queue->queued_count)
            held->start_time =
                fmax(held->start_time, held[-1].start_time + never_negative(held[-1].script.length));
    }
}

bool take_due_hook(script_queue *queue, double end, acp_fired_hook *due, double *time) {
    held_script *first = queue->scripts;
    while (queue->queued_count && first->next_hook == first->script.hook_count) {
        queue->queued_count--;
        memmove(first, first + 1, --queue->count * sizeof *first);
    }
    if (!queue->queued_count) return false;
    const acp_hook *hook = &first->script.hooks[first->next_hook];
    *time = first->start_time + never_negative(hook->time);
    if (*time > end + SAME_TIME) return false;
    first->next_hook++;
    *due = (acp_fired_hook){.hook = hook, .source_id = first->script.id};
    return true;
}
