/* A pack's references all point from the user to what it uses. Those among portal records are few, so they
 * are turned round and followed. Nothing uses a cell but its landblock, so one pass over the world ends the
 * search. */
#include "cli/commands/browse/users.h"

#include "cli/commands/browse/contents.h"
#include "cli/parallel.h"
#include "cli/scenery.h"
#include "format/ids.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { TYPE_COUNT = 256, KEY_COUNT = 1 << 24, LANDBLOCKS_IN_A_BATCH = 64 };

typedef struct reference {
    uint32_t used_id, user_id;
} reference;

typedef struct search {
    const acp_pack *pack;
    const acp_material *materials;
    uint32_t id;
    uint8_t *reached[TYPE_COUNT]; /* a bit for the id and for each of its users; NULL for a type with none */
    buffer references;
    uint32_t *ids[KIND_REGION + 1];
    uint8_t *uses[KIND_REGION + 1]; /* by the place in `ids` */
    acp_ground ground;
    bool reaches_ground, reaches_scenery;
    atomic_int result;
} search;

static bool check(search *state, acp_result result) {
    if (result != ACP_OK) state->result = result;
    return state->result == ACP_OK;
}

static bool is_in_the_world(acp_kind kind) {
    return kind == ACP_KIND_CELL || kind == ACP_KIND_LANDBLOCK;
}

static uint32_t count_of(const search *state, acp_kind kind) {
    if (!state->uses[kind]) return 0;
    return kind == KIND_REGION ? 1 : acp_count(state->pack, kind);
}

static void list_kind(search *state, acp_kind kind) {
    if (kind != KIND_REGION && !acp_has_kind(state->pack, kind)) return;
    if (kind != KIND_REGION && !check(state, list_ids(state->pack, kind, &state->ids[kind]))) return;
    state->uses[kind] = calloc((size_t)acp_count(state->pack, kind) + 1, 1);
    if (!state->uses[kind]) check(state, ACP_OUT_OF_MEMORY);
}

static asset asset_at(const search *state, acp_kind kind, uint32_t index) {
    return (asset){kind, kind == KIND_REGION ? REGION_ID : state->ids[kind][index]};
}

/* ---- What has been reached ---- */

static bool is_reached(const search *state, uint32_t id) {
    const uint8_t *bits = state->reached[type_of(id)];
    return bits && bits[portal_key(id) / 8] >> id % 8 & 1;
}

/* False if it was reached before. */
static bool reach(search *state, uint32_t id) {
    uint8_t **bits = &state->reached[type_of(id)];
    if (!*bits) *bits = calloc(KEY_COUNT / 8, 1);
    if (!*bits) return check(state, ACP_OUT_OF_MEMORY);
    if (is_reached(state, id)) return false;
    (*bits)[portal_key(id) / 8] |= (uint8_t)(1 << id % 8);
    return true;
}

static void note_use(const search *state, uint32_t used_id, use *how) {
    if (used_id && *how != USED_DIRECTLY && is_reached(state, used_id))
        *how = used_id == state->id ? USED_DIRECTLY : USED_INDIRECTLY;
}

/* ---- An asset's references ---- */

/* With `user_id` it keeps the reference for later, and with 0 it judges it now. */
static void take_reference(search *state, reference taken, use *how) {
    if (!taken.user_id) {
        note_use(state, taken.used_id, how);
    } else if (taken.used_id) {
        if (taken.used_id == state->id) *how = USED_DIRECTLY;
        buffer_append(&state->references, &taken, sizeof taken);
    }
}

static use take_references(search *state, asset user, contents *found) {
    use how = UNUSED;
    if (!check(state, get_contents(state->pack, user, found))) return how;
    uint32_t user_id = is_in_the_world(user.kind) ? 0 : user.id;
    for (uint32_t i = 0; i < found->draw_count; i++)
        take_reference(state, (reference){state->materials[found->draws[i].material_index].id, user_id},
                       &how);
    for (const content_array *array = found->arrays; array < found->arrays + found->array_count; array++)
        for (uint64_t fields = array->references; fields; fields &= fields - 1)
            for (uint32_t i = 0; i < array->count; i++)
                take_reference(state,
                               (reference){read_field(array, i, (uint32_t)__builtin_ctzll(fields)), user_id},
                               &how);
    return how;
}

/* ---- Portal records ---- */

static int compare_used_ids(const void *left, const void *right) {
    uint32_t a = ((const reference *)left)->used_id, b = ((const reference *)right)->used_id;
    return (a > b) - (a < b);
}

static void follow_references(search *state) {
    reference *all = BUFFER_ITEMS(state->references, reference);
    uint32_t count = BUFFER_COUNT(state->references, reference);
    if (!reach(state, state->id) || !count) return;
    qsort(all, count, sizeof *all, compare_used_ids);
    buffer queue = {0};
    buffer_append(&queue, &state->id, sizeof state->id);
    for (uint32_t next = 0; next < BUFFER_COUNT(queue, uint32_t); next++) {
        reference key = {.used_id = BUFFER_ITEMS(queue, uint32_t)[next]};
        const reference *each = bsearch(&key, all, count, sizeof *all, compare_used_ids);
        while (each && each > all && each[-1].used_id == key.used_id) each--;
        for (; each && each < all + count && each->used_id == key.used_id; each++)
            if (reach(state, each->user_id)) buffer_append(&queue, &each->user_id, sizeof each->user_id);
    }
    if (queue.failed || state->references.failed) check(state, ACP_OUT_OF_MEMORY);
    buffer_free(&queue);
}

static void search_portal_records(search *state) {
    for (acp_kind kind = 0; kind <= KIND_REGION; kind++) {
        if (!is_in_the_world(kind)) list_kind(state, kind);
        for (uint32_t i = 0; i < count_of(state, kind) && state->result == ACP_OK; i++) {
            contents found;
            state->uses[kind][i] = (uint8_t)take_references(state, asset_at(state, kind, i), &found);
        }
    }
    follow_references(state);
    for (acp_kind kind = 0; kind <= KIND_REGION; kind++) {
        for (uint32_t i = 0; i < count_of(state, kind) && state->result == ACP_OK; i++) {
            uint32_t id = asset_at(state, kind, i).id;
            /* A mesh is one of its own levels of detail, and a script may play itself. */
            if (id == state->id)
                state->uses[kind][i] = UNUSED;
            else if (!state->uses[kind][i] && is_reached(state, id))
                state->uses[kind][i] = USED_INDIRECTLY;
        }
    }
}

/* ---- The world ---- */

static void note_ground(search *state, const acp_landblock *landblock, use *how) {
    const acp_ground *ground = &state->ground;
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    if (!check(state, acp_ground_squares(ground, landblock, squares))) return;
    for (const acp_ground_square *square = squares; square < squares + ACP_TERRAIN_SQUARES; square++) {
        note_use(state, ground->color_ids[square->colors[0] & ACP_GROUND_LAYER_BITS], how);
        for (int overlay = 0; overlay < ACP_GROUND_OVERLAYS; overlay++) {
            if (!(square->drawn >> overlay & 1)) continue;
            int color =
                overlay + 1 < ACP_GROUND_OVERLAYS ? overlay + 1 : overlay; /* both roads have the last */
            note_use(state, ground->color_ids[square->colors[color] & ACP_GROUND_LAYER_BITS], how);
            note_use(state, ground->mask_ids[square->masks[overlay]], how);
        }
    }
}

static void note_scenery(search *state, const acp_landblock *landblock, buffer *objects, use *how) {
    if (!check(state, list_scenery(state->pack, landblock, objects))) return;
    for (uint32_t i = 0; i < BUFFER_COUNT(*objects, acp_scenery_object); i++)
        note_use(state, BUFFER_ITEMS(*objects, acp_scenery_object)[i].model_id, how);
}

static use search_landblock(search *state, uint32_t index, buffer *scenery) {
    contents found, room;
    use how = take_references(state, asset_at(state, ACP_KIND_LANDBLOCK, index), &found);
    const acp_landblock *landblock = &found.landblock;
    if (state->result != ACP_OK) return how;
    if ((uint64_t)landblock->first_cell + landblock->cell_count > count_of(state, ACP_KIND_CELL)) {
        check(state, ACP_DAMAGED);
        return how;
    }
    for (uint32_t i = landblock->first_cell; i < landblock->first_cell + landblock->cell_count; i++) {
        asset cell = asset_at(state, ACP_KIND_CELL, i);
        state->uses[ACP_KIND_CELL][i] = (uint8_t)take_references(state, cell, &room);
        if (cell.id == state->id) how = USED_DIRECTLY;
        if (state->uses[ACP_KIND_CELL][i] && !how) how = USED_INDIRECTLY;
    }
    if (landblock->terrain && state->reaches_ground) note_ground(state, landblock, &how);
    if (landblock->terrain && state->reaches_scenery) note_scenery(state, landblock, scenery, &how);
    return how;
}

static bool search_landblocks(void *user, uint32_t batch) {
    search *state = user;
    buffer scenery = {0};
    for (uint32_t i = batch * LANDBLOCKS_IN_A_BATCH;
         i < count_of(state, ACP_KIND_LANDBLOCK) && i / LANDBLOCKS_IN_A_BATCH == batch; i++)
        state->uses[ACP_KIND_LANDBLOCK][i] = (uint8_t)search_landblock(state, i, &scenery);
    buffer_free(&scenery);
    return state->result == ACP_OK;
}

static bool reaches_any(const search *state, const uint32_t *ids, uint32_t count) {
    use how = UNUSED;
    for (uint32_t i = 0; i < count; i++) note_use(state, ids[i], &how);
    return how != UNUSED;
}

static void search_world(search *state) {
    list_kind(state, ACP_KIND_LANDBLOCK);
    list_kind(state, ACP_KIND_CELL);
    /* A Region with too many masks has no ground to draw. */
    acp_result result = acp_get_ground(state->pack, &state->ground);
    if (!check(state, result == ACP_BAD_DATS ? ACP_OK : result)) return;
    state->reaches_ground =
        result == ACP_OK && (reaches_any(state, state->ground.color_ids, state->ground.colors.layer_count) ||
                             reaches_any(state, state->ground.mask_ids, state->ground.masks.layer_count));
    for (uint32_t i = 0; i < count_of(state, ACP_KIND_SCENE); i++)
        if (state->uses[ACP_KIND_SCENE][i]) state->reaches_scenery = true;
    uint32_t batch_count = count_of(state, ACP_KIND_LANDBLOCK) / LANDBLOCKS_IN_A_BATCH + 1;
    work_in_parallel(&(parallel_work){.work = search_landblocks, .user = state, .item_count = batch_count});
}

acp_result find_users(const acp_pack *pack, uint32_t id, uint32_t kinds, buffer *users) {
    search state = {.pack = pack, .id = id};
    if (check(&state, acp_get_materials(pack, &state.materials, &(uint32_t){0})))
        search_portal_records(&state);
    if (state.result == ACP_OK && kinds & (KIND_BIT(ACP_KIND_CELL) | KIND_BIT(ACP_KIND_LANDBLOCK)))
        search_world(&state);
    for (acp_kind kind = 0; kind <= KIND_REGION; kind++) {
        for (uint32_t i = 0; i < count_of(&state, kind) && state.result == ACP_OK; i++)
            if (state.uses[kind][i])
                buffer_append(users, &(found_user){asset_at(&state, kind, i), state.uses[kind][i]},
                              sizeof(found_user));
        free(state.ids[kind]);
        free(state.uses[kind]);
    }
    for (size_t type = 0; type < TYPE_COUNT; type++) free(state.reached[type]);
    buffer_free(&state.references);
    return users->failed ? ACP_OUT_OF_MEMORY : state.result;
}
