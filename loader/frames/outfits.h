/* What an actor's swaps make of its model: the mesh and the group of each part. An outfit is found by a hash
 * of the swaps, so it is kept from frame to frame, and shared by actors that look alike. */
#ifndef LOADER_FRAMES_OUTFITS_H
#define LOADER_FRAMES_OUTFITS_H

#include "loader/frames/groups.h"

/* A crowd's meshes are too many for the processor's caches. So this repeats what a near part needs of its
 * mesh, to be read in order. */
typedef struct worn_part {
    nearest_level nearest;
    uint32_t index;       /* of its part_model, or ACP_NO_INDEX */
    uint32_t group;       /* the newest of its levels', or 0 */
    uint32_t plain_count; /* of its draws in the outfit's group */
} worn_part;

/* The texture swaps that may apply to a part lie between these. */
typedef struct swap_span {
    uint32_t first, end;
} swap_span;

/* It has no padding. */
typedef struct outfit_key {
    uint64_t part_swaps, texture_swaps; /* hashes */
    uint32_t texture_swap_count;        /* so that spans stay within the swaps even if hashes collide */
    uint32_t model_id, use, casts;
} outfit_key;

typedef struct outfit {
    outfit_key key;
    /* These have a bit for each of the first parts. A plain one's nearest level stands as it is, and has only
     * solid draws. */
    uint64_t levelled_parts, plain_parts;
    uint32_t group; /* all those draws, once they are gathered; or 0 */
    uint32_t first_part, part_count;
    uint32_t missing_count; /* of the meshes that it names and the pack lacks */
    float reach;            /* the farthest of a mesh from its own origin */
    uint32_t kept_until;    /* the frame to which its meshes are kept in range */
    uint32_t next;          /* in its bucket, or 0 */
} outfit;

enum { MOST_PLAIN_PARTS = 64, OUTFIT_BUCKETS = 4096 };

/* When it fills, all is forgotten. So an outfit lasts only until the next is asked for. */
typedef struct outfit_table {
    group_table *groups;
    outfit *outfits; /* outfit 0 is none */
    worn_part *parts;
    swap_span *spans;    /* these two are by part */
    acp_sphere *spheres; /* the mesh's own, which chooses its lights */
    uint32_t outfit_capacity, part_capacity;
    uint32_t last_outfit, part_count;
    uint32_t buckets[OUTFIT_BUCKETS];
} outfit_table;

/* Must go with forget_groups. */
void forget_outfits(outfit_table *self);

/* The model has at most the table's part_capacity. */
outfit *find_outfit(outfit_table *self, uint32_t model_id, const setup_model *model,
                    const acp_appearance *appearance, shape_use use);

/* Keeps all its meshes in range, with all their levels, as a frame that draws them would. */
void keep_outfit(outfit_table *self, outfit *worn);

/* The group of one of its parts at the level whose shape has this number. 0 if the groups' table is full. */
uint32_t wear_shape(outfit_table *self, const outfit *worn, const acp_appearance *appearance, uint32_t part,
                    uint32_t number);

/* Finds its plain parts, and makes its group, which stays 0 if the groups' table is full. */
void gather_plain_parts(outfit_table *self, outfit *worn, const acp_appearance *appearance);

#endif
