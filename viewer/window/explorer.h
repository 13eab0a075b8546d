/* What the user sees and has chosen, and what they can do about it. Nothing here knows about GLFW. */
#ifndef VIEWER_WINDOW_EXPLORER_H
#define VIEWER_WINDOW_EXPLORER_H

#include "viewer/options.h"
#include "viewer/window/traveller.h"

typedef struct explorer {
    const acp_pack *pack;
    renderer *state;
    acp_region region;
    picture_request look; /* the time and the options; for a model, its orbit too */
    double seconds;
    traveller body;
    mat4 view_projection; /* the last frame's */
    uint32_t picked_id;   /* the model that was last clicked, or 0 */

    model *shown; /* NULL unless a model is shown instead of the world */
    subject named;
    float zoom;
    int32_t motion; /* an index for motion_at; -1 before the first */

    bool shows_collision, wants_screenshot;
    char message[200];
} explorer;

void start_explorer(explorer *user, renderer *state, const subject *named, const options *chosen);
void advance_explorer(explorer *user, steering wish, double seconds);
acp_view explorer_view(explorer *user, uint32_t width, uint32_t height);

/* Shows a line on the screen, and prints it, so that it can be copied. */
__attribute__((format(printf, 2, 3))) void announce(explorer *user, const char *format, ...);

/* An id or map coordinates, as typed. */
void go_to(explorer *user, const char *text);

/* Tells what is at a point of the picture. x and y run from -1 at the bottom left to 1. */
void pick(explorer *user, float x, float y);

/* From the world to the model that was last clicked, and back. */
void toggle_model(explorer *user);

/* `steps` is 1 for the next, or -1 for the one before. */
void change_motion(explorer *user, int steps);
void change_time(explorer *user, int steps);
void change_weather(explorer *user, int steps);

#endif
