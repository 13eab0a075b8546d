/* The words on the screen. */
#ifndef VIEWER_WINDOW_STATUS_H
#define VIEWER_WINDOW_STATUS_H

#include "viewer/window/controls.h"

/* Frame times in seconds, summed up twice a second so that they can be read. Start it zeroed. */
typedef struct frame_clock {
    double mean, longest, mean_work; /* from one frame to the next; and of the work on this thread */
    double period_start, last_start, period_longest, period_work;
    uint32_t period_frames;
} frame_clock;

void count_frame(frame_clock *clock, double work_start, double work_end);

typedef struct status_text {
    char text[1024];
} status_text;

/* One line, which is also the window's title. */
status_text describe_place(const explorer *user);

status_text describe_frame(const explorer *user, const acp_frame_data *frame, const frame_clock *clock,
                           uint64_t image_bytes);

/* Or what is being typed. */
status_text describe_keys(const controls *input);

#endif
