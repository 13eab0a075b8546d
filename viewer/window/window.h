/* The window: a display, a keyboard and a mouse round the renderer. */
#ifndef VIEWER_WINDOW_WINDOW_H
#define VIEWER_WINDOW_WINDOW_H

#include "viewer/options.h"

/* Starts at `named`, and returns when the user closes the window. */
void run_window(const acp_pack *pack, const subject *named, const options *chosen);

#endif
