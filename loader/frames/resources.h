/* The meshes, rooms and textures that a world uses: what holds each in range, where the client has put it,
 * and the changes that the client has yet to hear of. Tables are indexed as the pack's are, so nothing is
 * searched for or moved. */
#ifndef LOADER_FRAMES_RESOURCES_H
#define LOADER_FRAMES_RESOURCES_H

#include "acpack/frames.h"
#include "loader/assets/models.h"
#include "loader/cells/space.h"
#include "loader/math/vectors.h"
#include "loader/motion/ambient.h"
#include "loader/motion/poses.h"
#include "loader/pack/pack.h"

/* Bits of resource.flags. */
enum {
    RESOURCE_ANNOUNCED = 0x1, /* the client has been told that it arrived */
    RESOURCE_UPLOADED = 0x2,
    RESOURCE_BORROWED = 0x4, /* one of its holds is for frames that used it, and not for a landblock */
    RESOURCE_ARRIVING = 0x8, /* these three say which queues it is in */
    RESOURCE_DEPARTING = 0x10,
    RESOURCE_MISSED = 0x20,
};

typedef struct resource {
    uint32_t holds, flags;
    uint32_t last_frame; /* the last that used it */
    union {
        struct {
            uint32_t binding, layer;
        };
        acp_geometry_base shift; /* added to offsets into the pools, modulo 2^32 */
    };
} resource;

/* Resources are numbered kind by kind. A "part" is a mesh with all its levels of detail. */
typedef enum resource_kind {
    RESOURCE_MESH,
    RESOURCE_ROOM,
    RESOURCE_TEXTURE, /* twice the index, plus 1 for the clip variant */
    RESOURCE_GROUND,
    RESOURCE_HANDLE,
    RESOURCE_PART,
    RESOURCE_SETUP,
    RESOURCE_KIND_COUNT,
} resource_kind;

/* The geometry of a mesh or a room. */
typedef struct shape_model {
    const acp_draw *draws; /* NULL until it is looked up */
    uint32_t draw_count;
    uint32_t groups[2][2]; /* see group_place */
} shape_model;

/* All that is needed of a part that is near enough. */
typedef struct nearest_level {
    acp_vector sort_center;
    /* Within the limit, a squared distance, this shape is drawn as it stands, and the levels need not be
     * read. ACP_NO_INDEX if they must. */
    uint32_t shape;
    float limit;
} nearest_level;

/* It fills one cache line. */
typedef struct part_model {
    _Alignas(64) uint32_t id; /* 0 until it is looked up */
    uint32_t level_count;
    const acp_lod *levels;
    nearest_level nearest;
    acp_sphere sphere; /* around every level, however it turns */
    float reach;       /* of that, from the origin */
} part_model;

/* For a part that has levels. */
static inline const acp_lod *level_of_part(const part_model *part, float distance) {
    return select_level(&(acp_mesh){.lods = part->levels, .lod_count = part->level_count}, distance);
}

typedef struct setup_model {
    const acp_part *parts;
    const acp_frame *rest_frames;
    uint32_t part_count;
    float reach; /* from its origin, of its parts and particles as they play */
    ambient playing;
} setup_model;

static inline acp_transform rest_transform(const setup_model *setup, uint32_t part) {
    return part_at_rest(setup->parts, setup->rest_frames, part);
}

/* Holds each resource at most once, so it never fills. */
typedef struct resource_queue {
    uint32_t *numbers;
    uint32_t first, count;
} resource_queue;

typedef struct resources {
    const acp_pack *pack;
    const acp_material *materials;
    bool whole_pools;
    uint32_t part_limit; /* of a setup, whose pose a frame must have room for */
    acp_result failure;  /* sticky: what a lookup met, such as damage */
    uint32_t frame;
    uint32_t firsts[RESOURCE_KIND_COUNT + 1]; /* each kind's first number */

    resource *all;
    shape_model *shapes; /* by number */
    part_model *parts;
    uint32_t *recent_parts; /* the index last found for the low bits of an id */
    uint32_t recent_mask;
    setup_model *setups;    /* in the order that they were met, since they are large */
    uint32_t *setup_places; /* by the pack's index: the place among those plus 1, or 0 */
    uint32_t setup_count;
    uint32_t *level_shapes; /* by the place of a level's row in its section, counted in words */
    resource_queue arriving, departing, missed, borrowed;
} resources;

static inline uint32_t resource_number(const resources *self, resource_kind kind, uint32_t index) {
    return self->firsts[kind] + index;
}

static inline uint32_t *queue_place(const resources *self, const resource_queue *queue, uint32_t index) {
    return &queue->numbers[(queue->first + index) % self->firsts[RESOURCE_KIND_COUNT]];
}

static inline uint32_t texture_number(const resources *self, uint32_t texture_key) {
    uint32_t index = texture_key & ACP_TEXTURE_NUMBER;
    if (texture_key & ACP_TEXTURE_OWN) return resource_number(self, RESOURCE_HANDLE, index);
    return resource_number(self, RESOURCE_TEXTURE, 2 * index + !!(texture_key & ACP_TEXTURE_CLIP_MAP));
}

/* The number of a level's shape, which is ACP_NO_INDEX if it draws nothing. */
static inline uint32_t *level_shape(const resources *self, const acp_lod *level) {
    const uint32_t *section = reader_unchecked(&self->pack->reader, SECTION_LODS);
    return &self->level_shapes[(const uint32_t *)level - section];
}

static inline uint32_t resource_count(const resources *self, resource_kind kind) {
    return self->firsts[kind + 1] - self->firsts[kind];
}

/* ---- Lookups. Each gives an index, or ACP_NO_INDEX for what the pack lacks or has damaged. ---- */

uint32_t look_up_part(resources *self, uint32_t mesh_id);

static inline uint32_t find_part(resources *self, uint32_t mesh_id) {
    if (!mesh_id) return ACP_NO_INDEX;
    uint32_t likely = self->recent_parts[mesh_id & self->recent_mask];
    return self->parts[likely].id == mesh_id ? likely : look_up_part(self, mesh_id);
}

static inline const pack_mesh *stored_mesh(const resources *self, uint32_t index) {
    return (const pack_mesh *)reader_unchecked(&self->pack->reader, SECTION_MESHES) + index;
}

uint32_t find_setup(resources *self, uint32_t id);

uint32_t look_up_room(resources *self, uint32_t shape_index);

/* This one gives the shape's number. */
static inline uint32_t find_room(resources *self, uint32_t shape_index) {
    uint32_t number = resource_number(self, RESOURCE_ROOM, shape_index);
    bool is_known = shape_index < resource_count(self, RESOURCE_ROOM) && self->shapes[number].draws;
    return is_known ? number : look_up_room(self, shape_index);
}

/* ---- Holding. `change` is 1 to take a hold and -1 to give it up. ---- */

/* The first hold on a resource holds all that it needs, and the last lets that go. */
void hold_resource(resources *self, uint32_t number, int change);
void hold_model(resources *self, uint32_t id, int change);

void borrow_resource(resources *self, uint32_t number);
void miss_resource(resources *self, uint32_t number);

/* For one that is about to be drawn. It stays in range for a while, whatever else holds it. NULL if it is not
 * uploaded. */
static inline const resource *use_resource(resources *self, uint32_t number) {
    resource *used = &self->all[number];
    used->last_frame = self->frame;
    if (!used->holds) borrow_resource(self, number);
    if (used->flags & RESOURCE_UPLOADED) return used;
    miss_resource(self, number);
    return NULL;
}

/* Keeps a resource in range as if the next LEASE_FRAMES used it. */
enum { LEASE_FRAMES = 32 };
void lease_resource(resources *self, uint32_t number);

/* Forgets what the last frame missed, and returns what has long been borrowed and unused. */
void resources_begin_frame(resources *self);

/* Its number gets a new occupant, so the client must hear of it afresh. */
void renew_resource(resources *self, uint32_t number);

/* The next resource whose state differs from what the client knows, which now counts as told: it has arrived
 * if it has holds. ACP_NO_INDEX if there is none. */
uint32_t next_changed_resource(resources *self, bool only_missed);

#endif
