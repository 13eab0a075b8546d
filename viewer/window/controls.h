/* The keyboard and the mouse. */
#ifndef VIEWER_WINDOW_CONTROLS_H
#define VIEWER_WINDOW_CONTROLS_H

#include "viewer/window/explorer.h"

#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>

typedef struct controls {
    explorer *user;
    bool held[GLFW_KEY_LAST + 1];
    bool tapped[GLFW_KEY_LAST + 1]; /* since the last frame: a key may be up again before the next */
    steering mouse;                 /* since the last frame */
    double cursor_x, cursor_y;
    double dragged; /* pixels, since a button went down */
    int buttons_down;
    bool is_typing, hides_keys;
    char typed[40];
} controls;

/* `input` must not move afterwards. */
void attach_controls(controls *input, GLFWwindow *window, explorer *user);

/* What the user asks of a frame that lasts `seconds`. */
steering read_controls(controls *input, double seconds);

#endif
