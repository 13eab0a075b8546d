/* Tells the client what came and went, and hears where it has put things. */
#include "loader/frames/world.h"
#include "loader/render/radix.h"
#include "loader/world/cells.h"
#include "loader/world/pieces.h"
#include "loader/world/prefetch.h"

static const pack_shape *stored_shape(const resources *held, uint32_t number) {
    const pack_reader *reader = &held->pack->reader;
    uint32_t first_room = held->firsts[RESOURCE_ROOM];
    if (number < first_room) return &stored_mesh(held, number)->shape;
    return (const pack_shape *)reader_unchecked(reader, SECTION_SHAPES) + (number - first_room);
}

/* From a cold disk, each of these would otherwise be waited for in turn, along with its neighbours. Textures
 * are large, so they are asked for only by a client that is completing a frame. */
static void prefetch_missed(acp_world *world, bool with_textures) {
    const resources *held = &world->held;
    uint64_t *words = world->draws.words;
    uint32_t count = 0;
    for (uint32_t i = 0; i < held->missed.count && count < world->output.capacity; i++) {
        uint32_t number = *queue_place(held, &held->missed, i);
        bool is_wanted = number < held->firsts[RESOURCE_TEXTURE]
                             ? !once_done(held->pack->valid_geometry, number)
                             : with_textures && number < held->firsts[RESOURCE_GROUND];
        if (is_wanted && !(held->all[number].flags & RESOURCE_ANNOUNCED))
            words[count++] = (uint64_t)number << 32;
    }
    /* The order of their numbers is nearly that of the file. */
    const uint64_t *sorted = sort_words(words, words + count, count, 32);
    hint_queue *hints = begin_hints(held->pack);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)(sorted[i] >> 32);
        if (number < held->firsts[RESOURCE_TEXTURE])
            hint_geometry_at(hints, number);
        else
            hint_texture_at(hints, (number - held->firsts[RESOURCE_TEXTURE]) / 2);
    }
    hint_queue_send(hints);
}

static acp_result describe_geometry(const resources *held, uint32_t number, acp_change *change) {
    change->kind = ACP_CHANGE_GEOMETRY;
    return shape_geometry(held->pack, stored_shape(held, number), number, &change->geometry) ? ACP_OK
                                                                                             : ACP_DAMAGED;
}

static acp_result describe_texture(const acp_pack *pack, uint32_t variant, acp_change *change) {
    uint32_t id;
    change->kind = ACP_CHANGE_TEXTURE;
    change->read_flags = variant % 2 ? ACP_READ_CLIP_MAP : 0;
    acp_result result = acp_id_at(pack, ACP_KIND_TEXTURE, variant / 2, &id);
    return result == ACP_OK ? acp_find_texture(pack, id, &change->texture) : result;
}

static acp_result describe_ground(acp_world *world, uint32_t index, acp_change *change) {
    acp_ground_patch *patch = &world->patch;
    change->kind = ACP_CHANGE_GROUND;
    change->patch = patch;
    change->patch_index = index;
    acp_landblock landblock;
    float heights[ACP_TERRAIN_VERTICES];
    acp_vector normals[ACP_TERRAIN_VERTICES];
    acp_result result = acp_find_landblock(world->held.pack, world->around.slots[index].id, &landblock);
    if (result == ACP_OK) result = acp_terrain_heights(&world->region, &landblock, heights);
    if (result == ACP_OK)
        result = acp_terrain_normals(world->held.pack, &world->region, &landblock, 0, normals);
    if (result == ACP_OK) result = acp_ground_squares(&world->ground, &landblock, patch->squares);
    if (result != ACP_OK) return result;
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        memcpy(patch->vertices[i], &normals[i], sizeof normals[i]);
        patch->vertices[i][3] = heights[i];
    }
    uint64_t diagonals = acp_terrain_diagonals(landblock.id);
    patch->diagonals[0] = (uint32_t)diagonals;
    patch->diagonals[1] = (uint32_t)(diagonals >> 32);
    return ACP_OK;
}

uint32_t acp_next_change(acp_world *world, uint32_t flags, acp_change *change) {
    resources *held = &world->held;
    if (held->missed.count && world->prefetched_frame != held->frame)
        prefetch_missed(world, flags & ACP_ONLY_MISSED);
    world->prefetched_frame = held->frame;
    uint32_t number =
        held->failure == ACP_OK ? next_changed_resource(held, flags & ACP_ONLY_MISSED) : ACP_NO_INDEX;
    if (number == ACP_NO_INDEX) return 0;
    *change = (acp_change){.resource = number, .arrived = held->all[number].holds > 0};
    acp_result result;
    if (number < held->firsts[RESOURCE_TEXTURE])
        result = describe_geometry(held, number, change);
    else if (number < held->firsts[RESOURCE_GROUND])
        result = describe_texture(held->pack, number - held->firsts[RESOURCE_TEXTURE], change);
    else
        result = describe_ground(world, number - held->firsts[RESOURCE_GROUND], change);
    /* The next frame reports it. */
    if (result != ACP_OK) held->failure = ACP_DAMAGED;
    return result == ACP_OK;
}

static acp_result place_texture(resource *texture, const acp_upload *upload) {
    if (upload->binding > ACP_MAX_BINDING || upload->layer > ACP_MAX_LAYER) return ACP_BAD_ARGUMENT;
    texture->binding = upload->binding;
    texture->layer = upload->layer;
    return ACP_OK;
}

static acp_result set_uploaded(resources *held, uint32_t number, const acp_upload *upload) {
    resource *placed = &held->all[number];
    if (!upload) {
        placed->flags &= ~(uint32_t)RESOURCE_UPLOADED;
        return ACP_OK;
    }
    if (number < held->firsts[RESOURCE_TEXTURE]) {
        const pack_shape *stored = stored_shape(held, number);
        placed->shift = (acp_geometry_base){upload->base.first_vertex - stored->first_vertex,
                                            upload->base.first_index - stored->first_index};
    } else if (place_texture(placed, upload) != ACP_OK) {
        return ACP_BAD_ARGUMENT;
    }
    placed->flags |= RESOURCE_UPLOADED;
    return ACP_OK;
}

acp_result acp_set_uploaded(acp_world *world, uint32_t number, const acp_upload *upload) {
    resources *held = &world->held;
    if (number >= held->firsts[RESOURCE_HANDLE]) return ACP_BAD_ARGUMENT;
    return held->all[number].flags & RESOURCE_ANNOUNCED ? set_uploaded(held, number, upload) : ACP_NOT_FOUND;
}

acp_result acp_set_handle_uploaded(acp_world *world, uint32_t handle, const acp_upload *upload) {
    resources *held = &world->held;
    if (!handle || handle >= resource_count(held, RESOURCE_HANDLE)) return ACP_BAD_ARGUMENT;
    return set_uploaded(held, resource_number(held, RESOURCE_HANDLE, handle), upload);
}

/* Listing what a landblock needs reads and checks all of it, whether or not the lists have room. */
acp_result acp_prepare_landblock(const acp_pack *pack, uint32_t id) {
    acp_landblock landblock;
    read_landblock_ahead(pack, id);
    acp_result result = acp_find_landblock(pack, id, &landblock);
    if (result == ACP_OK) result = acp_list_needs(pack, &landblock, ACP_WITH_SCENERY, &(acp_needs){0});
    return result == ACP_TOO_SMALL ? ACP_OK : result;
}
