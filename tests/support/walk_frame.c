/* The walker's frames, from worlds that lie in its own memory. */
#include "tests/support/walk_questions.h"

enum { CAPACITY = 512 };

static void upload_changes(inquiry *asked, acp_world *world) {
    for (acp_change change; acp_next_change(world, 0, &change);) {
        NOTE(asked, change.texture);
        NOTE_VIEW(asked, change.geometry.vertices, change.geometry.vertex_count);
        NOTE_VIEW(asked, change.geometry.indices, change.geometry.index_count);
        if (change.patch) NOTE(asked, *change.patch);
        acp_upload upload = {
            change.texture.index, 0, {change.geometry.first_vertex, change.geometry.first_index}};
        acp_result result = acp_set_uploaded(world, change.resource, &upload);
        assert((result == ACP_OK) == change.arrived);
    }
}

static void note_frame(inquiry *asked, const acp_frame_data *frame) {
    for (const acp_frame_run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
        acp_frame_pipeline pipeline;
        acp_result result = acp_get_frame_pipeline(run->pipeline, &pipeline);
        assert(result == ACP_OK);
        assert_range(run->first_command, run->command_count, frame->command_count);
        for (uint32_t i = run->first_command; i < run->first_command + run->command_count; i++) {
            assert_range(frame->commands[i].first_instance, frame->commands[i].instance_count,
                         frame->instance_count);
            if (pipeline.program == ACP_PROGRAM_MESH) assert_command_fits(&frame->commands[i], &asked->pools);
        }
    }
    note_bytes(asked, frame->passes, frame->pass_count * sizeof *frame->passes);
    note_bytes(asked, frame->runs, frame->run_count * sizeof *frame->runs);
    note_bytes(asked, frame->commands, frame->command_count * sizeof *frame->commands);
    note_bytes(asked, frame->instances, frame->instance_count * sizeof *frame->instances);
    note_bytes(asked, frame->lights, frame->light_count * sizeof *frame->lights);
    NOTE(asked, frame->uniforms);
}

static acp_result look(inquiry *asked, acp_world *world, uint32_t cell_id, acp_vector eye, uint32_t flags) {
    acp_texture_swap swap = {ACP_NO_INDEX, 0x05000001, .new_texture_id = 0x05000002, .handle = 1};
    acp_actor actor = {.cell_id = cell_id};
    acp_init_instance(&actor.instance, ACP_INSTANCE_MODEL, 0x02000001);
    actor.instance.appearance = &(acp_appearance){.texture_swaps = &swap, .texture_swap_count = 1};
    acp_view view = {sizeof view,
                     flags,
                     cell_id,
                     .eye = eye,
                     .forward = {1, 1, -0.2f},
                     .field_of_view = 120,
                     .aspect = 1,
                     .sky_time.time = 0.4f,
                     .seconds = 3,
                     .shadow_sphere = {eye, 20}};
    acp_frame_data frame;
    RETURN_UNLESS_OK(acp_build_frame(world, &view, &actor, 1, &frame, NULL));
    upload_changes(asked, world);
    RETURN_UNLESS_OK(acp_build_frame(world, &view, &actor, 1, &frame, NULL));
    note_frame(asked, &frame);
    return ACP_OK;
}

/* From outdoors, from the first room, and from nowhere. */
static acp_result build_frames(inquiry *asked, uint32_t id) {
    acp_world_options options = {
        sizeof options,       .part_capacity = CAPACITY,  .instance_capacity = CAPACITY,
        .handle_capacity = 2, .room_cache_size = 1 << 17, .memory = asked->room};
    acp_world_sizes sizes;
    acp_landblock landblock;
    RETURN_UNLESS_OK(acp_prepare_landblock(asked->pack, id));
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_get_world_sizes(asked->pack, &options, &sizes));
    if (sizes.bytes > WALK_ROOM_SIZE) return ACP_TOO_SMALL;
    acp_error error;
    acp_world *world = acp_create_world(asked->pack, &options, &error);
    if (!world) return error.code;
    RETURN_UNLESS_OK(acp_set_handle_uploaded(world, 1, &(acp_upload){0}));
    RETURN_UNLESS_OK(look(asked, world, id, (acp_vector){60, 60, 40}, ACP_VIEW_DETAIL));
    acp_cell cell;
    if (landblock.cell_count) {
        RETURN_UNLESS_OK(acp_cell_at(asked->pack, &landblock, 0, &cell));
        RETURN_UNLESS_OK(look(asked, world, cell.id, cell.frame->origin, 0));
    }
    return look(asked, world, 0, (acp_vector){-3, -3, 1}, ACP_VIEW_UNBATCHED);
}

const question frame_questions[] = {QUESTION(ACP_KIND_LANDBLOCK, build_frames), {0}};
