/* What an id names, and the room that it takes. */
#ifndef VIEWER_SUBJECT_H
#define VIEWER_SUBJECT_H

#include "viewer/model.h"

#include <cglm/cglm.h>

#define ANY_KIND ACP_KIND_COUNT

typedef struct subject {
    acp_kind kind; /* a mesh, a setup, a cell or a landblock */
    uint32_t id;
    bool is_indoors; /* a cell, or a dungeon: a landblock that has rooms, but no buildings or landscape */
    vec3 bounds[2];  /* a cell's take in the cells that it sees */
} subject;

/* With ANY_KIND, mesh and setup ids come before those of cells, which they overlap. False, with the reason in
 * `error`, if the pack has no such thing. */
bool find_subject(const acp_pack *pack, acp_kind kind, uint32_t id, subject *named, acp_error *error);

bool is_model(const subject *named);
bool is_a_dungeon(const acp_landblock *landblock);

/* Round the bounds. */
acp_sphere sphere_of(subject *named);

/* Widens the bounds to a model's present pose and particles. */
void bound_model(subject *named, const model *shown);

/* Holtburg, or else the first landblock that has buildings, or else the first of all. 0 if there is none. */
uint32_t starting_landblock(const acp_pack *pack);

#endif
