/* Collision shapes as lines: green for polygons, yellow for spheres and cylinders, and blue for portals. */
#ifndef VIEWER_WINDOW_OUTLINES_H
#define VIEWER_WINDOW_OUTLINES_H

#include "viewer/map.h"
#include "viewer/window/overlay.h"

/* `pose` has a transform for each of a setup's parts, or is NULL for the rest pose. */
void outline_model(overlay *over, const acp_pack *pack, uint32_t model_id, const acp_transform *transform,
                   const acp_transform *pose);

/* What is near a position: indoors, in its cell and those next to it. */
void outline_surroundings(overlay *over, const acp_pack *pack, position place);

#endif
