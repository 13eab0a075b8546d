#include "tests/support/frame_client.h"

#include "loader/cells/space.h"
#include "tests/support/draw_lists.h"
#include "tests/support/suite.h"

#include <stdlib.h>

enum { MOST_RESOURCES = 1 << 13, ARRAY_COUNT = 3, SHIFT_STEP = 1 << 19 };

frame_client client_open(const acp_pack *pack, acp_world_options options, texture_binding binding) {
    options.struct_size = sizeof options;
    acp_world_sizes sizes;
    REQUIRE(acp_get_world_sizes(pack, &options, &sizes) == ACP_OK);
    frame_client client = {.pack = pack,
                           .world = acp_create_world(pack, &options, NULL),
                           .options = options,
                           .binding = binding,
                           .held = calloc(MOST_RESOURCES, sizeof(acp_change)),
                           .patches = calloc(sizes.ground_patch_count, sizeof(acp_ground_patch))};
    REQUIRE(client.world && client.held && client.patches);
    return client;
}

void client_close(frame_client *client) {
    acp_destroy_world(client->world);
    free(client->held);
    free(client->patches);
    *client = (frame_client){0};
}

/* ---- Uploads. Each place can be worked back to what lies there. ---- */

acp_upload client_place_texture(const frame_client *client, uint32_t texture_key) {
    uint32_t code = (texture_key & ACP_TEXTURE_NUMBER) * 4 + (texture_key & ACP_TEXTURE_OWN ? 2 : 0) +
                    !!(texture_key & ACP_TEXTURE_CLIP_MAP);
    if (client->binding == BOUND_SINGLY) return (acp_upload){.binding = code};
    if (client->binding == BINDLESS) return (acp_upload){.layer = code};
    return (acp_upload){.binding = code % ARRAY_COUNT, .layer = code / ARRAY_COUNT};
}

static uint32_t texture_at(const frame_client *client, uint32_t binding, uint32_t layer) {
    uint32_t code = binding + layer * (client->binding == BOUND_IN_ARRAYS ? ARRAY_COUNT : 1);
    return ACP_TEXTURE_PRESENT | code / 4 | (code & 2 ? ACP_TEXTURE_OWN : 0) |
           (code & 1 ? ACP_TEXTURE_CLIP_MAP : 0);
}

bool client_take_change(frame_client *client, uint32_t flags, acp_change *change) {
    if (!acp_next_change(client->world, flags, change)) return false;
    REQUIRE(change->resource < MOST_RESOURCES);
    acp_change *held = &client->held[change->resource];
    REQUIRE(change->kind == ACP_CHANGE_GROUND ? change->arrived : held->arrived != change->arrived);
    *held = *change;
    if (change->resource >= client->held_count) client->held_count = change->resource + 1;
    if (!change->arrived) return true;

    acp_upload upload = {.base = {change->resource * SHIFT_STEP, change->resource * SHIFT_STEP}};
    if (change->kind == ACP_CHANGE_GEOMETRY) REQUIRE(change->geometry.index_count <= SHIFT_STEP);
    if (change->kind == ACP_CHANGE_GROUND) client->patches[change->patch_index] = *change->patch;
    if (change->kind == ACP_CHANGE_TEXTURE)
        upload = client_place_texture(client, change->texture.index |
                                                  (change->read_flags ? ACP_TEXTURE_CLIP_MAP : 0));
    REQUIRE(acp_set_uploaded(client->world, change->resource, &upload) == ACP_OK);
    return true;
}

static acp_frame_pipeline pipeline_of(const acp_frame_run *run) {
    acp_frame_pipeline pipeline;
    REQUIRE(acp_get_frame_pipeline(run->pipeline, &pipeline) == ACP_OK);
    return pipeline;
}

static void check_ranges(const acp_frame_data *frame) {
    uint32_t runs = 0, commands = 0, instances = 0;
    for (const acp_frame_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        REQUIRE(pass->first_run == runs);
        for (; runs < pass->first_run + pass->run_count; runs++) {
            const acp_frame_run *run = &frame->runs[runs];
            acp_frame_pipeline pipeline = pipeline_of(run);
            REQUIRE(run->first_command == commands && run->command_count > 0);
            REQUIRE(pipeline.casts_shadow == (pass->flags & ACP_PASS_SHADOW_MAP));
            for (; commands < run->first_command + run->command_count; commands++) {
                const acp_draw_command *command = &frame->commands[commands];
                REQUIRE(command->first_instance == instances && command->instance_count > 0);
                REQUIRE(pipeline.program == ACP_PROGRAM_MESH ||
                        (!command->first_index && command->vertex_offset == (int32_t)instances));
                instances += command->instance_count;
            }
        }
    }
    REQUIRE(runs == frame->run_count && commands == frame->command_count &&
            instances == frame->instance_count);
    for (uint32_t i = 0; i < instances; i++) {
        uint32_t key = frame->instances[i].light_key;
        REQUIRE((key & ACP_LIGHT_FIRST) + (key >> ACP_LIGHT_COUNT_SHIFT & ACP_LIGHT_COUNT) <=
                frame->light_count);
    }
}

void client_build(frame_client *client, const acp_view *view, const acp_actor *actors, uint32_t actor_count) {
    for (bool uploaded = true; uploaded;) {
        acp_error error;
        if (acp_build_frame(client->world, view, actors, actor_count, &client->frame, &error) != ACP_OK)
            ck_abort_msg("%s", error.message);
        check_ranges(&client->frame);
        uploaded = false;
        for (acp_change change; client_take_change(client, ACP_ONLY_MISSED, &change);)
            uploaded |= change.arrived != 0;
    }
}

acp_view view_towards(uint32_t cell_id, acp_vector eye, acp_vector forward, uint32_t flags) {
    return (acp_view){.struct_size = sizeof(acp_view),
                      .flags = flags,
                      .cell_id = cell_id,
                      .eye = eye,
                      .forward = forward,
                      .field_of_view = 60,
                      .aspect = 1,
                      .sky_time.time = 0.5f};
}

/* ---- Draws ---- */

/* Adding 0 turns a negative zero into the positive one. */
static acp_transform comparable(acp_transform transform) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++) transform.rows[row][column] += 0.0f;
    return transform;
}

static frame_draw read_draw(const frame_client *client, const acp_frame_run *run,
                            const acp_draw_command *command, const acp_frame_instance *instance) {
    frame_draw draw = {command->first_index,
                       command->index_count,
                       (uint32_t)command->vertex_offset,
                       run->pipeline,
                       .constants = run->constants,
                       .opacity = instance->opacity,
                       .user_data = instance->user_data,
                       .transform = comparable(instance->transform),
                       .instance = *instance};
    if (!(client->options.flags & ACP_WORLD_WHOLE_POOLS)) {
        const acp_change *held = &client->held[draw.first_index / SHIFT_STEP];
        REQUIRE(held->arrived && held->kind == ACP_CHANGE_GEOMETRY);
        draw.first_index += held->geometry.first_index - held->resource * SHIFT_STEP;
        draw.first_vertex += held->geometry.first_vertex - held->resource * SHIFT_STEP;
    }
    if (client->options.flags & ACP_WORLD_ANY_REFERENCE) {
        REQUIRE(draw.constants.alpha_reference == 0);
        draw.constants.alpha_reference = (float)(instance->layer >> 24) / 255;
    }
    bool repeats = instance->style & ACP_STYLE_REPEAT;
    REQUIRE(run->repeat == (repeats && !(client->options.flags & ACP_WORLD_ANY_WRAP)));
    REQUIRE(!(instance->style & ACP_STYLE_TEXTURED) == (run->binding == ACP_NO_INDEX));
    if (instance->style & ACP_STYLE_TEXTURED)
        draw.texture_key = texture_at(client, run->binding, instance->layer & ACP_MAX_LAYER) |
                           (repeats ? ACP_TEXTURE_REPEAT : 0);
    if (run->constants.detail_texture != ACP_NO_INDEX)
        REQUIRE(texture_at(client, run->detail_binding, run->detail_layer) ==
                (ACP_TEXTURE_PRESENT | run->constants.detail_texture));
    return draw;
}

frame_draws client_draws(const frame_client *client) {
    const acp_frame_data *frame = &client->frame;
    frame_draws draws = {calloc(frame->instance_count + 1, sizeof(frame_draw)), 0};
    for (uint32_t i = 0; i < frame->run_count; i++) {
        const acp_frame_run *run = &frame->runs[i];
        if (pipeline_of(run).program != ACP_PROGRAM_MESH) continue;
        for (uint32_t k = run->first_command; k < run->first_command + run->command_count; k++)
            for (uint32_t copy = 0; copy < frame->commands[k].instance_count; copy++) {
                frame_draw *draw = &draws.items[draws.count++];
                *draw = read_draw(client, run, &frame->commands[k],
                                  &frame->instances[frame->commands[k].first_instance + copy]);
                draw->run = i;
            }
    }
    return draws;
}

frame_draws draws_of_list(const acp_draw_list *list) {
    frame_draws draws = {calloc(list->draw_count + 1, sizeof(frame_draw)), list->draw_count};
    for (uint32_t i = 0; i < draws.count; i++) {
        listed_draw listed = list_draw(list, i);
        uint32_t key = listed.data.texture_key;
        /* A handle stands for both forms of its texture, and wrapping means nothing without one. */
        if (key & ACP_TEXTURE_OWN) key &= ~(uint32_t)ACP_TEXTURE_CLIP_MAP;
        draws.items[i] = (frame_draw){listed.command.first_index,
                                      listed.command.index_count,
                                      (uint32_t)listed.command.vertex_offset,
                                      listed.run.pipeline,
                                      key & ACP_TEXTURE_PRESENT ? key : 0,
                                      listed.run.constants,
                                      listed.data.opacity,
                                      listed.data.user_data,
                                      .transform = comparable(listed.data.transform)};
    }
    return draws;
}

int compare_draws(const void *a, const void *b) {
    return memcmp(a, b, offsetof(frame_draw, instance));
}

void sort_draws(frame_draws *draws) {
    qsort(draws->items, draws->count, sizeof *draws->items, compare_draws);
}

void expect_same_draws(frame_draws actual, frame_draws expected) {
    ck_assert_uint_eq(actual.count, expected.count);
    sort_draws(&actual);
    sort_draws(&expected);
    for (uint32_t i = 0; i < actual.count; i++)
        REQUIRE(compare_draws(&actual.items[i], &expected.items[i]) == 0);
    free(actual.items);
    free(expected.items);
}

/* ---- Pixels ---- */

typedef struct sample {
    const frame_client *client;
    acp_vector direction;
    acp_frame_pipeline pipeline;
    uint32_t reference;
    double depth;
    frame_pixel pixel;
} sample;

static bool passes_test(uint32_t compare, double offered, double stored) {
    if (compare == ACP_COMPARE_ALWAYS) return true;
    return (compare != ACP_COMPARE_EQUAL && offered < stored) ||
           (compare != ACP_COMPARE_LESS && offered == stored);
}

static void draw_triangle(sample *at, const acp_vector *corners, uint32_t style) {
    const double nearest = 0.1;
    acp_vector side = minus(corners[1], corners[0]), other = minus(corners[2], corners[0]);
    acp_vector start = minus(at->client->frame.uniforms.eye, corners[0]);
    acp_vector across = cross(at->direction, other), along = cross(start, side);
    double facing = vector_dot(side, across), distance = vector_dot(other, along) / facing;
    double u = vector_dot(start, across) / facing, v = vector_dot(at->direction, along) / facing;
    if (!(u >= 0 && v >= 0 && u + v <= 1 && distance > (at->pipeline.depth_clamp ? 0 : nearest)) ||
        (facing < 0 && at->pipeline.cull_back_faces))
        return;
    double depth = style & ACP_STYLE_FARTHEST ? INFINITY : fmax(distance, nearest);
    if (!passes_test(at->pipeline.stencil_compare, at->reference, at->pixel.stencil) ||
        !passes_test(at->pipeline.depth_compare, depth, at->depth))
        return;
    if (at->pipeline.stencil_write) at->pixel.stencil = at->reference;
    if (at->pipeline.base.depth_write) at->depth = depth;
    if (at->pipeline.color_write)
        at->pixel = (frame_pixel){at->pipeline.base.index, distance, at->pixel.stencil,
                                  at->pipeline.base.blend_enabled ? at->pixel.blend_count + 1 : 0};
}

/* As acpack/frame_vertex.glsl has it. */
static acp_vector ground_vertex(const acp_ground_patch *patch, uint32_t index) {
    static const uint32_t steps[2][6] = {{0, 2, 1, 3, 1, 2}, {0, 2, 3, 0, 3, 1}};
    uint32_t square = index / 6, step = steps[patch->diagonals[square / 32] >> square % 32 & 1][index % 6];
    uint32_t x = square / 8 + step / 2, y = square % 8 + step % 2;
    return (acp_vector){24 * (float)x, 24 * (float)y, patch->vertices[9 * x + y][3] - 0.01f};
}

static void draw_instance(sample *at, const acp_frame_run *run, const acp_draw_command *command,
                          const acp_frame_instance *instance) {
    const acp_vertex *vertices;
    const uint16_t *indices;
    uint32_t count;
    REQUIRE(acp_get_vertices(at->client->pack, &vertices, &count) == ACP_OK &&
            acp_get_indices(at->client->pack, &indices, &count) == ACP_OK);
    frame_draw draw = {0};
    if (at->pipeline.program == ACP_PROGRAM_MESH) draw = read_draw(at->client, run, command, instance);
    acp_vector corners[3];
    for (uint32_t i = 0; i < command->index_count; i++) {
        if (at->pipeline.program == ACP_PROGRAM_PORTAL)
            corners[i % 3] = column_of(&instance->transform, i);
        else if (at->pipeline.program == ACP_PROGRAM_GROUND)
            corners[i % 3] = transform_point(&instance->transform,
                                             ground_vertex(&at->client->patches[instance->layer], i));
        else
            corners[i % 3] = transform_point(
                &instance->transform, vertices[draw.first_vertex + indices[draw.first_index + i]].position);
        if (i % 3 == 2) draw_triangle(at, corners, instance->style);
    }
}

frame_pixel client_pixel(const frame_client *client, acp_vector direction) {
    const acp_frame_data *frame = &client->frame;
    sample at = {client, direction, .depth = INFINITY, .pixel.pipeline = ACP_NO_INDEX};
    for (const acp_frame_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        if (pass->flags & ACP_PASS_SHADOW_MAP) continue;
        if (pass->flags & ACP_PASS_CLEAR_DEPTH) at.depth = INFINITY;
        at.reference = pass->stencil_reference;
        for (const acp_frame_run *run = &frame->runs[pass->first_run], *end = run + pass->run_count;
             run < end; run++) {
            at.pipeline = pipeline_of(run);
            for (uint32_t i = run->first_command; i < run->first_command + run->command_count; i++)
                for (uint32_t k = 0; k < frame->commands[i].instance_count; k++)
                    draw_instance(&at, run, &frame->commands[i],
                                  &frame->instances[frame->commands[i].first_instance + k]);
        }
    }
    return at.pixel;
}
