#include "viewer/window/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void count_frame(frame_clock *clock, double work_start, double work_end) {
    if (clock->last_start == 0) {
        clock->last_start = clock->period_start = work_start;
        return;
    }
    clock->period_longest = fmax(clock->period_longest, work_start - clock->last_start);
    clock->period_work += work_end - work_start;
    clock->last_start = work_start;
    double frames = ++clock->period_frames, length = work_start - clock->period_start;
    if (length >= 0.5)
        *clock = (frame_clock){length / frames, clock->period_longest, clock->period_work / frames,
                               .period_start = work_start, .last_start = work_start};
}

__attribute__((format(printf, 2, 3))) static void add(status_text *status, const char *format, ...) {
    size_t length = strlen(status->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(status->text + length, sizeof status->text - length, format, arguments);
    va_end(arguments);
}

status_text describe_place(const explorer *user) {
    status_text status = {""};
    const traveller *body = &user->body;
    if (user->shown) {
        add(&status, "acview: %s 0x%08X", acp_get_kind(user->named.kind)->name, user->named.id);
        return status;
    }
    acp_vector point = body->eye.point;
    add(&status, "acview: %s in 0x%08X at %.1f,%.1f,%.1f  %s  heading %.0f",
        body->walks ? "walking" : "flying", body->eye.cell_id, point.x, point.y, point.z,
        map_coordinates_of(body->eye).text, floorf(body->heading));
    return status;
}

static const char *on_or_off(bool is_on) {
    return is_on ? "on" : "off";
}

status_text describe_frame(const explorer *user, const acp_frame_data *frame, const frame_clock *clock,
                           uint64_t image_bytes) {
    status_text status = describe_place(user);
    add(&status, "\nFrame %.1f ms, longest %.1f, work %.2f.  %u draws in %u calls.  Images %u MB.",
        1000 * clock->mean, 1000 * clock->longest, 1000 * clock->mean_work, frame->instance_count,
        frame->run_count, (unsigned)(image_bytes / 1000000));
    if (frame->missing_count > 0 || frame->pending_landblock_count > 0)
        add(&status, "  %u missing.", frame->missing_count + frame->pending_landblock_count);

    const acp_sky_time *when = &user->look.when;
    long minutes = lroundf(when->time * 24 * 60);
    add(&status, "\n%02ld:%02ld", minutes / 60, minutes % 60);
    if (user->region.day_group_count > 0) {
        const acp_day_group *group = &user->region.day_groups[when->day_group];
        add(&status, ", weather %u (%.*s)", when->day_group,
            (int)(group->letter_count < 40 ? group->letter_count : 40),
            user->region.letters + group->first_letter);
    }
    add(&status, ".  Shadows %s, detail %s, collision %s.", on_or_off(user->look.shadows),
        on_or_off(user->look.view_flags & ACP_VIEW_DETAIL), on_or_off(user->shows_collision));
    if (*user->message) add(&status, "\n%s", user->message);
    return status;
}

status_text describe_keys(const controls *input) {
    status_text status = {""};
    if (input->is_typing) {
        add(&status,
            "Type an id (A9B4, A9B40100, 02000001) or a place (42.1N 33.6E).  Esc: cancel\nGo to: %s_",
            input->typed);
    } else if (input->hides_keys) {
        add(&status, "H: keys");
    } else {
        add(&status,
            "%s\nEnter: go to   [ ]: time   R: weather   1: shadows   2: detail   3: collision\nP: "
            "screenshot   H: hide keys   Esc: quit",
            input->user->shown
                ? "Drag, arrows: orbit   Wheel, W S: zoom   N B: next and last motion   M: the world"
                : "W A S D: move   E Q: up, down   Shift, wheel: speed   Drag, arrows: look\nF: fly or walk  "
                  " Click: its id   M: orbit what was clicked");
    }
    return status;
}
