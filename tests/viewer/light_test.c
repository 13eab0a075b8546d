/* The light that the shaders give a pixel, against acp_vertex_light over the triangle that is there. */
#include "tests/viewer/cell_stage.h"
#include "viewer/vectors.h"

#include <string.h>

typedef struct probe {
    vec3 place; /* on the screen, with a third coordinate of 1 */
    float distance;
    float margin; /* the least weight of a corner: near 0, the pixel may be the next triangle's */
    acp_vector light;
    uint32_t key;
} probe;

static acp_vector light_of(const acp_frame_data *frame, const acp_frame_instance *instance,
                           const acp_vertex *vertex) {
    /* These worlds scale nothing. */
    acp_vector point = transformed(&instance->transform, vertex->position),
               normal = moved(transformed(&instance->transform, vertex->normal),
                              transformed(&instance->transform, (acp_vector){0}), -1);
    acp_rgb light;
    acp_vertex_light(&frame->uniforms.lighting, frame->lights, instance->light_key, &point, &normal,
                     instance->luminosity, &light);
    return (acp_vector){light.r, light.g, light.b};
}

/* The weights that put a triangle's corners on the probe are the solution of three equations in clip space.
 */
static void try_triangle(probe *at, const acp_frame_data *frame, const acp_frame_instance *instance,
                         const acp_vertex *corners[3]) {
    mat4 projection;
    memcpy(projection, frame->uniforms.view_projection, sizeof projection);
    mat3 clip;
    for (int i = 0; i < 3; i++) {
        acp_vector point = transformed(&instance->transform, corners[i]->position);
        vec4 projected;
        glm_mat4_mulv(projection, (vec4){point.x, point.y, point.z, 1}, projected);
        glm_vec3_copy((vec3){projected[0], projected[1], projected[3]}, clip[i]);
    }
    if (!(glm_mat3_det(clip) > 0)) return;
    vec3 weights;
    glm_mat3_inv(clip, clip);
    glm_mat3_mulv(clip, at->place, weights);
    float distance = 1 / (weights[0] + weights[1] + weights[2]);
    if (glm_vec3_min(weights) < 0 || distance < 0.1f || distance >= at->distance) return;
    at->distance = distance;
    at->margin = glm_vec3_min(weights) * distance;
    at->key = instance->light_key;
    at->light = (acp_vector){0};
    for (int i = 0; i < 3; i++)
        at->light = moved(at->light, light_of(frame, instance, corners[i]), weights[i] * distance);
}

static probe trace(const stage *board, int row, int column) {
    const acp_frame_data *frame = &board->frame;
    const acp_vertex *vertices;
    const uint16_t *indices;
    uint32_t count;
    acp_get_vertices(board->baked.pack, &vertices, &count);
    acp_get_indices(board->baked.pack, &indices, &count);
    probe at = {
        {((float)column + 0.5f) * 2 / BOARD_PIXELS - 1, 1 - ((float)row + 0.5f) * 2 / BOARD_PIXELS, 1},
        .distance = FLT_MAX};
    for (const acp_frame_run *run = frame->runs; run < frame->runs + frame->run_count; run++)
        for (uint32_t i = 0; run->pipeline < ACP_PIPELINE_COUNT && i < run->command_count; i++) {
            const acp_draw_command *command = &frame->commands[run->first_command + i];
            const acp_vertex *base = vertices + command->vertex_offset;
            for (uint32_t n = 0; n < command->index_count * command->instance_count; n += 3) {
                const uint16_t *three = indices + command->first_index + n % command->index_count;
                try_triangle(&at, frame,
                             &frame->instances[command->first_instance + n / command->index_count],
                             (const acp_vertex *[]){base + three[0], base + three[1], base + three[2]});
            }
        }
    return at;
}

START_TEST(lights_rooms_and_their_objects_as_the_loader_does) {
    cell_stage scene = open_cell_stage(create_stage(), (cell_world_def){(uint64_t)_i, .is_turned = _i & 1});
    stage *board = scene.board;
    random_stream random = {(uint64_t)_i};
    int lamp_lit[2] = {0}; /* pixels of rooms, and of objects */
    for (int i = 0; i < 16; i++) {
        shot camera = random_shot(&random, &scene.world);
        board->adjust = light_evenly;
        draw_shot(board, camera);
        stage unlit = *board;
        board->adjust = NULL;
        draw_shot(board, camera);
        for (int pixel = 0; pixel < BOARD_PIXELS * BOARD_PIXELS; pixel += 23) {
            int row = pixel / BOARD_PIXELS, column = pixel % BOARD_PIXELS;
            probe at = trace(board, row, column);
            if (at.margin < 0.01f) continue;
            acp_rgba base = color_of(color_at(&unlit, row, column));
            acp_rgba expected = {base.r * at.light.x, base.g * at.light.y, base.b * at.light.z, 0};
            if (!looks_like(color_of(color_at(board, row, column)), expected))
                ck_abort_msg("shot %d, pixel %d, key %08X", i, pixel, at.key);
            lamp_lit[(at.key & ACP_LIT_MASK) != ACP_LIT_ROOM] +=
                (at.key >> ACP_LIGHT_COUNT_SHIFT & ACP_LIGHT_COUNT) > 0;
        }
    }
    ck_assert(lamp_lit[0] > 1000 && lamp_lit[1] > 10);
    destroy_stage(board);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, lights_rooms_and_their_objects_as_the_loader_does, 0, 2);
}
