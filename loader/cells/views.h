/* Rectangles of the screen. */
#ifndef LOADER_CELLS_VIEWS_H
#define LOADER_CELLS_VIEWS_H

#include "loader/cells/interiors.h"
#include "loader/cells/space.h"

static inline screen_view whole_view(void) {
    return (screen_view){-1, -1, 1, 1};
}

/* The one empty view that adds nothing to a union. */
static inline screen_view no_view(void) {
    return (screen_view){1, 1, -1, -1};
}

static inline screen_view view_union(screen_view a, screen_view b) {
    return (screen_view){least(a.left, b.left), least(a.bottom, b.bottom), most(a.right, b.right),
                         most(a.top, b.top)};
}

static inline screen_view view_overlap(screen_view a, screen_view b) {
    return (screen_view){most(a.left, b.left), most(a.bottom, b.bottom), least(a.right, b.right),
                         least(a.top, b.top)};
}

static inline bool view_holds(screen_view outer, screen_view inner) {
    return outer.left <= inner.left && outer.bottom <= inner.bottom && outer.right >= inner.right &&
           outer.top >= inner.top;
}

/* Around what is on the screen of a polygon. `eye` is the camera's, in the space of the corners. */
screen_view view_of_polygon(const portal_camera *camera, acp_vector eye, const acp_vector *corners,
                            uint32_t count);

#endif
