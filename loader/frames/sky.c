/* The sky's objects, in list order. */
#include "loader/frames/pipelines.h"
#include "loader/frames/world.h"

static void add_sky_draw(acp_world *world, const acp_sky_body *body, const group_draw *draw,
                         const acp_transform *transform) {
    const group_table *table = &world->draws.table;
    batch made = table->batches[draw->batch];
    acp_material material;
    acp_sky_material(body, baked_material(table, &made), &material);
    uint32_t scroll = pack_scroll(body->u_offset, body->v_offset);
    made.look = (batch_look){made.look.style | (scroll && material.texture_id ? ACP_STYLE_REPEAT : 0),
                             .opacity = material.opacity, .luminosity = material.luminosity};
    bool is_additive = material.blend == ACP_BLEND_ALPHA_ADDITIVE;
    made.state = STATE_FIELD(BLENDED, 1) | STATE_FIELD(NO_FOG, 1) |
                 STATE_FIELD(PIPELINE, is_additive ? PIPELINE_SKY_ADDITIVE : PIPELINE_SKY) |
                 STATE_FIELD(REPEAT, made.look.style & ACP_STYLE_REPEAT && !table->any_wrap);
    if (!bind_batch(&world->draws, &made, draw->texture) || !promise_draws(&world->output, 1)) return;

    acp_frame_instance instance = {.transform = *transform};
    write_look(&instance, made.look, 0, 0);
    instance.sun_share = body->diffuse > 0 ? body->diffuse : 1;
    instance.scroll = scroll;
    add_draw(&world->output, made.state, &made.drawn, &instance);
}

static void add_sky_mesh(acp_world *world, const acp_sky_body *body, uint32_t mesh_id,
                         const acp_transform *transform) {
    group_table *table = &world->draws.table;
    uint32_t number = find_part(&world->held, mesh_id);
    uint32_t index = number == ACP_NO_INDEX ? 0 : group_of(table, number, USE_OBJECT);
    if (!index) return;

    /* All are blended here, so the solid and the blended ones are merged back into stored order. */
    const group *drawn = &table->groups[index];
    const group_draw *solid = &table->draws[drawn->first], *solid_end = solid + drawn->solid_count;
    const group_draw *blended = solid_end, *blended_end = blended + drawn->blended_count;
    while (solid < solid_end || blended < blended_end) {
        bool takes_solid =
            blended == blended_end ||
            (solid < solid_end && table->batches[solid->batch].draw < table->batches[blended->batch].draw);
        add_sky_draw(world, body, takes_solid ? solid++ : blended++, transform);
    }
}

static void add_body(acp_world *world, const acp_sky_body *body) {
    acp_transform whole;
    acp_place_sky_body(body, &world->view.eye, &whole);
    if (type_of(body->model_id) != TYPE_SETUP) {
        add_sky_mesh(world, body, body->model_id, &whole);
        return;
    }
    uint32_t index = find_setup(&world->held, body->model_id);
    for (uint32_t i = 0;
         index != ACP_NO_INDEX && i < world->held.setups[index].part_count && !has_failed(world); i++) {
        const setup_model *setup = &world->held.setups[index];
        acp_transform rest = rest_transform(setup, i), transform = transform_multiply(&whole, &rest);
        add_sky_mesh(world, body, setup->parts[i].mesh_id, &transform);
    }
}

void add_sky(acp_world *world, bool after_scene) {
    const acp_region *region = &world->region;
    const acp_view *view = &world->view;
    if (view->flags & ACP_VIEW_WITHOUT_SKY || !region->day_group_count) return;
    const acp_day_group *day = &region->day_groups[view->sky_time.day_group];
    for (uint32_t i = 0; i < day->object_count; i++) {
        if (!(region->sky_objects[day->first_object + i].properties & ACP_SKY_AFTER_SCENE) == after_scene)
            continue;
        acp_sky_body body;
        if (acp_get_sky_body(region, &view->sky_time, i, view->seconds, &body) == ACP_OK && body.visible &&
            body.opacity > 0)
            add_body(world, &body);
    }
}
