/* Culls the ground and the objects of the landblocks in range. */
#include "loader/frames/parts.h"
#include "loader/frames/pipelines.h"

void add_ground(acp_world *world, const volume *seen) {
    if (world->view.flags & ACP_VIEW_WITHOUT_GROUND) return;
    uint32_t pipeline =
        world->view.target & ACP_TARGET_ATMOSPHERIC ? PIPELINE_GROUND_ATMOSPHERIC : PIPELINE_GROUND;
    acp_frame_instance instance = {.transform = transform_identity(), .opacity = 1, .sun_share = 1};
    if (world->draws.table.casts) {
        pipeline = PIPELINE_GROUND_CASTER;
        instance.style = ACP_STYLE_CASTER;
    }
    const range *around = &world->around;
    for (const near_slot *each = around->near; each < around->near + around->near_count; each++) {
        const slot *landblock = each->landblock;
        if (!landblock->has_terrain ||
            !volume_meets_box(seen, plus(landblock->ground.center, each->offset), landblock->ground.half))
            continue;
        instance.layer = (uint32_t)(landblock - around->slots);
        set_column(&instance.transform, 3, each->offset);
        if (use_resource(&world->held, resource_number(&world->held, RESOURCE_GROUND, instance.layer)))
            add_bare_draw(&world->output, pipeline, ACP_TERRAIN_INDICES, &instance);
        else
            world->draws.missing_count++;
    }
}

/* A bit for each part that the volume may hold. */
static uint32_t cull_page(const part_page *page, const volume *seen) {
    uint32_t outside = 0;
    acp_vector depth = seen->far_plane.normal;
    for (int i = 0; i < PAGE_VECTORS; i++) {
        float4 x = page->x[i], y = page->y[i], z = page->z[i], least = -page->radius[i];
        mask4 out = x * depth.x + y * depth.y + z * depth.z + seen->far_plane.offset < least;
        for (int side = 0; side < 4; side++)
            out |= x * seen->x[side] + y * seen->y[side] + z * seen->z[side] + seen->offset[side] < least;
        outside |= lanes_of(out) << 4 * i;
    }
    return ~outside & ((1u << page->count) - 1);
}

static void add_still_parts(acp_world *world, const part_page *page, uint32_t shown, const placing *where) {
    acp_vector eye = minus(world->view.eye, where->offset);
    for (; shown; shown &= shown - 1) {
        const placed_part *part = &page->parts[__builtin_ctz(shown)];
        acp_vector gaze = minus(part->sort_center, eye);
        shape_copy copy = {.transform = &part->transform, .east = where->offset.x, .north = where->offset.y};
        if (choose_group(world, part->index, where->use, gaze, &copy))
            add_copy(&world->draws, copy, vector_dot(gaze, gaze));
    }
}

static void add_playing_objects(acp_world *world, const part_page *page, uint32_t shown,
                                const placing *where) {
    for (; shown && !has_failed(world); shown &= shown - 1) {
        const placed_part *object = &page->parts[__builtin_ctz(shown)];
        add_playing_object(world, where, &world->held.setups[object->index], &object->transform);
    }
}

void add_outdoor_objects(acp_world *world, const volume *seen) {
    const range *around = &world->around;
    part_list list_count = world->view.flags & ACP_VIEW_WITHOUT_OBJECTS ? LIST_SHELLS + 1 : LIST_COUNT;
    for (const near_slot *each = around->near; each < around->near + around->near_count; each++) {
        const slot *landblock = each->landblock;
        if (!each->shows_objects ||
            !volume_meets_box(seen, plus(landblock->objects.center, each->offset), landblock->objects.half))
            continue;
        volume local = volume_from(seen, each->offset);
        for (part_list list = 0; list < list_count; list++) {
            placing where = {
                .seen = seen, .offset = each->offset, .use = list == LIST_SHELLS ? USE_SHELL : USE_OBJECT};
            for (uint32_t number = landblock->pages[list]; number; number = around->pages[number].next) {
                const part_page *page = &around->pages[number];
                if (list == LIST_PLAYING)
                    add_playing_objects(world, page, cull_page(page, &local), &where);
                else
                    add_still_parts(world, page, cull_page(page, &local), &where);
            }
        }
    }
}
