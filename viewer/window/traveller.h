/* A camera that flies or walks, and always knows which cell it is in. Angles are degrees. */
#ifndef VIEWER_WINDOW_TRAVELLER_H
#define VIEWER_WINDOW_TRAVELLER_H

#include "viewer/map.h"
#include "viewer/subject.h"

#define EYE_METRES 1.7f

typedef struct steering {
    float forward, right, up; /* each from -1 to 1 */
    float turn, tilt;         /* clockwise and upwards */
    float wheel;              /* notches, away from the user */
    bool hurries;
} steering;

typedef struct traveller {
    const acp_pack *pack;
    acp_world *world;
    position eye;
    float heading, pitch;
    bool walks;
    bool is_in_rock; /* it has flown out through a dungeon's wall; `eye` keeps the last cell */
    float flying_speed, falling_speed;
} traveller;

/* It is nowhere yet. */
traveller new_traveller(const acp_pack *pack, acp_world *world);

/* To a spot with a view of a landblock, or into a cell or a dungeon. */
void visit(traveller *body, const subject *named);

/* To a point, and into the room that holds it, if there is one. A room that `place` names comes first. */
void move_eye(traveller *body, position place);

/* Onto the ground, or into the room that stands there. */
void land_at(traveller *body, position place);

void face(traveller *body, acp_vector point);

/* The first thing of these ACP_HIT_ kinds along a direction. It has no kind if there is none. */
acp_hit cast_ray(const traveller *body, position start, acp_vector direction, float metres, uint32_t kinds);

/* Flying passes through everything. Walking is stopped by what is solid. */
void travel(traveller *body, steering wish, float seconds);

#endif
