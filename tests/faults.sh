# shellcheck shell=bash
# The faults that scripts/mutation-witnesses plants, one for each main rule.
# fault NAME WITNESS FILE OLD NEW

# ---- Materials and draw lists ----

state=format/material_state.c
table=loader/render/pipelines.c
choice=loader/render/pipeline_choice.h
batches=loader/render/batches.c
formula=loader/render/shading.c
shader=loader/include/acpack/fragment.glsl

fault "raw additive given SRC_ALPHA" loader_pipelines_test $table \
    '"raw-additive", ONE,' '"raw-additive", SOURCE_ALPHA,'
fault "inverse additive treated as alpha additive" loader_pipelines_test $choice \
    '] = STEM_INVERSE_ADDITIVE' '] = STEM_ADDITIVE'
fault "inverse additive baked as alpha additive" format_material_state_test $state \
    '? ACP_BLEND_INVERSE_ADDITIVE' '? ACP_BLEND_ALPHA_ADDITIVE'
fault "depth-write twin collapsed" loader_pipelines_test $choice '(uint32_t)alpha_test' '0'
fault "depth-write twin forced" loader_pipelines_test $choice '(uint32_t)alpha_test' '1'

fault "Additive winning over Translucent with ClipMap" loader_draw_state_test $state \
    '(clip_map || blend' '((clip_map && !(type & ACP_SURFACE_ADDITIVE)) || blend'
fault "paletted alpha reference changed" loader_creature_test $state 'REFERENCE = 100' 'REFERENCE = 101'
fault "direct alpha reference changed" loader_draw_state_test $state 'REFERENCE = 200' 'REFERENCE = 199'
fault "alpha test lost on Alpha with ClipMap" loader_draw_state_test $state \
    'alpha_test = clip_map' 'alpha_test = clip_map && !(type & ACP_SURFACE_ALPHA)'
fault "fog on additive" loader_draw_state_test $state 'if (!(type & ACP_SURFACE_ADDITIVE))' 'if (true)'
fault "fog off on the rest" loader_draw_state_test $state 'if (!(type & ACP_SURFACE_ADDITIVE))' 'if (false)'
fault "opacity dropped from the pack" loader_draw_state_test baker/extract/materials.c \
    'material_opacity(material.type, material.translucency)' '1'
fault "opacity dropped from the draw" loader_draw_state_test $batches 'material->opacity * ' ''

fault "equality discarded" loader_shading_test $formula 'color->a <' 'color->a <='
fault "detail alpha not squared" loader_shading_test $formula 'weight * detail.a' 'weight'
fault "detail alpha multiplied by base alpha" loader_shading_test $formula \
    'weight * detail.a' 'weight * detail.a * base.a'

record='recorder_add(&builder->recorder, chosen.pass, command, &state, &data);'
fault "a second detail draw" loader_draw_state_test $batches \
    "$record" "$record if (chosen.armed) $record"
fault "stale detail state on the next draw" loader_draw_state_test loader/render/recorder.h \
    'list->runs[list->run_count++] =' 'if (list->run_count && constants.detail_tiling == 0) {
        constants.detail_texture = list->runs[list->run_count - 1].constants.detail_texture;
        constants.detail_tiling = list->runs[list->run_count - 1].constants.detail_tiling;
    }
    list->runs[list->run_count++] ='
fault "an allocation per frame" loader_draw_world_test loader/render/draw_list.c \
    'if (options) work' 'void *volatile block = __builtin_malloc(1); __builtin_free(block); if (options) work'
fault "the moons' priority swapped" loader_sky_bodies_test loader/sky/shadow.c \
    'source < other' '(source + other == ACP_SHADOW_DOMINANT_MOON + ACP_SHADOW_SECONDARY_MOON
        ? source > other : source < other)'

fault "shader: equality discarded" viewer_material_test $shader 'color.a <' 'color.a <='
fault "shader: fog on additive" viewer_material_test $shader 'constants.no_fog == 0u' 'true'
fault "shader: fog off on the rest" viewer_material_test $shader 'constants.no_fog == 0u' 'false'
fault "shader: detail alpha not squared" viewer_material_test $shader 'weight * fragment.detail.a' 'weight'
fault "shader: detail alpha multiplied by base alpha" viewer_material_test $shader \
    'weight * fragment.detail.a' 'weight * fragment.detail.a * fragment.base.a'
fault "shader: no detail under shadows" viewer_material_test viewer/shaders/surface.glsl \
    'acp_is_armed(constants) ?' 'acp_is_armed(constants) && !receives_shadows ?'

# ---- Motion, the outdoors, portals and light ----

fault "a placed object ignores called scripts" loader_effects_test loader/motion/script_plan.c \
    'return add_script(work, id, start, caller);' 'return ACP_OK;'
fault "a smooth pose blends the long way round" loader_player_test loader/motion/pose_loops.h \
    '(lane_bits)(ones * share) ^ sign' '(lane_bits)(ones * share)'
fault "hooks fire against the clip's direction" loader_player_test loader/motion/playback.c \
    'hook->direction == direction' 'hook->direction * hook->direction == direction * direction'
fault "short ranges dye after a whole palette" loader_dressing_test loader/motion/clothing.c \
    'shortest = ALL_COLORS;' 'shortest = RANGE_UNIT;'
fault "scenery grows under buildings" loader_scenery_test loader/world/scenery.c \
    '>> (x * SQUARES + y) & 1' '>> (y * SQUARES + x) & 1'
fault "a ground mask is turned the wrong way" loader_ground_test loader/world/ground_blend.c \
    '{t, s, 1 - t, 1 - s, t}' '{t, s, t, 1 - s, 1 - t}'
fault "a sky replacement does not fade" loader_sky_bodies_test loader/sky/bodies.c \
    'seconds, true, body' 'seconds, false, body'
fault "a cell whose view grows is not walked again" loader_portal_walk_test loader/cells/walk.c \
    'if (view_holds(cell->route_view, view)) return;' 'if (!view_is_empty(cell->route_view)) return;'
fault "a stab list permits every cell" loader_portal_walk_test loader/cells/walk.c \
    'stab_list[i] == number' 'stab_list[i] != 0'
fault "burnt light is dropped beyond the falloff" loader_cell_light_test loader/cells/lights.c \
    'reach_in_falloffs = 1.3f' 'reach_in_falloffs = 1'
fault "a part takes the lights near the last" loader_cell_light_test loader/cells/lights.c \
    'outer.radius - inner.radius - rounding' 'outer.radius + 9 * inner.radius - rounding'
fault "a group of cells is boxed by its objects' origins" loader_portal_walk_test loader/cells/survey.c \
    'reach *= rounding * (squared + fabsf(1 - squared));' 'reach *= 0 * rounding * squared;'
fault "a setup's spheres collide beside its cylinders" loader_cell_queries_test loader/cells/solids.h \
    'setup->cylinder_count ? 0 : setup->sphere_count' 'setup->sphere_count'
fault "an open cell tree is boxed as if closed" loader_cell_queries_test loader/cells/locate.c \
    'is_in_range(box.min) && is_in_range(box.max)' 'count > BOX_SIDES'

# ---- Frames ----

fault "glass not seen through a building" loader_frame_passes_test loader/frames/indoors.c \
    'repeat_blended(&world->draws, i);' '(void)i;'
fault "glass before a building drawn beyond it too" loader_frame_passes_test loader/frames/openings.c \
    'volume_meets_sphere(beyond, sphere) && far_distance_of(beyond, sphere.center) > 0' 'sphere.radius > 0'
fault "an actor near an opening drawn on both sides" loader_frame_passes_test loader/frames/openings.c \
    ' && reaches_past(box, times(normal, -1), center)' ''
fault "an actor's reach ignores its pose" loader_frame_passes_test loader/frames/actors.c \
    'box_around(&own, &dressed.pose[i])' 'own'
fault "stab lists cost a walk nothing" loader_frame_passes_test loader/cells/walk.c \
    'state->steps += path->doorway->stab_count;' 'state->steps += 0;'
fault "depth kept within a doorway" loader_frame_passes_test loader/frames/indoors.c \
    'PIPELINE_SET_DEPTH, ACP_STYLE_FARTHEST' 'PIPELINE_SEAL, ACP_STYLE_FARTHEST'
fault "a doorway's depth not written back" loader_frame_passes_test loader/frames/indoors.c \
    'add_doorways(world, layer, PIPELINE_SET_DEPTH, 0);' ''
fault "exits not written to depth" loader_frame_passes_test loader/frames/indoors.c \
    'add_portals(world, seen->exits, seen->exit_count, stage, PIPELINE_SEAL);' ''
fault "the outdoors' depth kept for the eye's rooms" loader_frame_passes_test loader/frames/frame.c \
    'frame->outside ? ACP_PASS_CLEAR_DEPTH : 0' '0'
fault "rain falls through doorways" loader_frame_passes_test loader/frames/pipelines.c \
    '.stencil_compare = ACP_COMPARE_EQUAL' '.stencil_compare = ACP_COMPARE_LESS_OR_EQUAL'
fault "all doorways share a layer" loader_frame_passes_test loader/frames/openings.c \
    'seen->doorway_count > 1 && seen->exit_count' 'seen->doorway_count > 9999'
fault "landblocks leave at their radius" loader_frame_streaming_test loader/frames/range.c \
    'distance <= self->radius + 1' 'distance <= self->radius'
fault "blended draws left unsorted" loader_frame_draws_test loader/frames/batcher.c \
    'far_to_near_key(distance)' 'far_to_near_key(0 * distance)'
fault "an outfit is known by its part swaps alone" loader_frame_crowd_test loader/frames/outfits.c \
    'appearance->texture_swap_count * sizeof(acp_texture_swap)' '0'
fault "an outfit is shared by models and buildings" loader_frame_crowd_test loader/frames/outfits.c \
    '.use = use' '.use = 0 * use'
fault "an outfit is shared with its shadow" loader_frame_draws_test loader/frames/outfits.c \
    'self->groups->casts}' '0}'
fault "batches outlive their target" loader_frame_crowd_test loader/frames/frame.c \
    'wanted.target != kept->target' 'false'
fault "what is kept makes a frame fail" loader_frame_crowd_test loader/frames/frame.c \
    'if (groups->is_full) {' 'if (false) {'
fault "a far part stays in its outfit" loader_frame_crowd_test loader/frames/actors.c \
    'scale.most / scale.least;' '1;'
fault "a swap keeps a cut-out's reference" loader_frame_draws_test loader/frames/groups.c \
    'draw->batch = find_variant(self, draw->batch, &wanted);' 'find_variant(self, draw->batch, &wanted);'
fault "an actor relies on a landblock's hold" loader_frame_streaming_test loader/frames/resources.c \
    '!(self->all[number].flags & RESOURCE_BORROWED)' '!self->all[number].holds'
fault "closed portals left open" loader_frame_passes_test loader/frames/indoors.c \
    'add_portals(world, seen->closed, seen->closed_count, stage, PIPELINE_CLOSED);' ''
fault "a part that turns reaches only as it stands" loader_frame_passes_test loader/frames/actors.c \
    'if (part->nearest.shape == ACP_NO_INDEX)' 'if (part->reach < 0)'

# ---- Portals' properties, and what frames keep ----

fault "a cell is walked again though its view has not grown" loader_portal_walk_test loader/cells/walk.c \
    'if (view_holds(cell->route_view, view)) return;' 'if (view_is_empty(view)) return;'
fault "a portal's missing polygon is read" loader_portal_walk_test loader/cells/cache.c \
    'if (!polygon || polygon->corner_count < 3)' 'if (polygon->corner_count < 3)'
fault "a doorway's missing cell is read" loader_frame_passes_test loader/cells/cache.c \
    'if (!entry || stored->other_portal' 'if (stored->other_portal'
fault "a NaN counts as in a portal's plane" loader_portal_walk_test loader/cells/walk.c \
    'height >= -behind && height <= PLANE_TOLERANCE' '!(height < -behind || height > PLANE_TOLERANCE)'
fault "an actor between two buildings is only in its own" loader_frame_passes_test loader/frames/indoors.c \
    'where.cell_id ? !world->draws.table.casts' 'where.cell_id ? false'
fault "a frame draws the whole visible set" loader_frame_passes_test loader/frames/frame.c \
    'world->camera.culls ? ACP_OK : see_all(world)' 'see_all(world)'
fault "a doorway is marked through what stands before it" loader_frame_passes_test loader/frames/pipelines.c \
    'UNBLENDED, .depth_compare = ACP_COMPARE_LESS,' 'UNBLENDED, .depth_compare = ACP_COMPARE_ALWAYS,'
fault "an object is only in the cell that lists it" loader_frame_passes_test loader/cells/objects.c \
    'if (i != cell->index && self->result == ACP_OK)' 'if (i == ACP_NO_INDEX)'
fault "glass before an opening is drawn behind it too" loader_frame_passes_test loader/frames/indoors.c \
    'drop_blended(&world->draws, i);' '(void)i;'
fault "glass within a doorway's bias is lost" loader_frame_passes_test loader/frames/openings.c \
    'gaze, -nearer' 'gaze, 0 * nearer'
fault "groups with no draws take room" loader_frame_crowd_test loader/frames/groups.c \
    'if (made.first == self->draw_count) return EMPTY_GROUP;' 'if (self->last_group > self->capacity) return self->is_full = true, 0;'
fault "a fading part is dressed for the shadow map" loader_frame_crowd_test loader/frames/parts.h \
    'look->opacity < 1 && world->draws.table.casts' 'false'

# ---- Baking and updating ----

fault "decoded JPEGs not counted" baker_mods_test baker/extract/textures.c 'decoded_bytes += 3 *' 'decoded_bytes += 0 *'
fault "a JPEG decoded before the limit is checked" baker_mods_test baker/extract/textures.c 'item, true);' 'item, false);'
fault "a zeroed root read as an empty file" baker_container_test baker/dat/container.c \
    'result == ACP_OK && walk->dat->block_size' 'result == ACP_OK && walk->depth > 1 && walk->dat->block_size'
fault "a record may inflate short of its size" baker_problems_test baker/dat/record_reader.c 'size == plain_size' 'size <= plain_size'
fault "a record may inflate past its size" baker_problems_test baker/dat/record_reader.c 'size == plain_size' 'size >= plain_size'
fault "a room's last slot not checked for a material" baker_problems_test baker/extract/rooms.c 'slot + 1u' 'slot + 0u'
fault "a motion table as large as a model" baker_limits_test baker/dat/record_types.c \
    'MAX_MOTION_TABLE_SIZE, parse' 'MAX_MODEL_RECORD_SIZE, parse'
fault "a shared chunk checksummed by each thread" baker_courier_test format/writer.c \
    'if (chunk >= first_whole)' 'if (chunk + 1 >= first_whole)'
fault "a pack's hook may have any type" loader_crafted_test loader/assets/motion_assets.c \
    'hook->type >= ACP_HOOK_TYPE_COUNT || ' ''
fault "a clip may run backwards through its bounds" loader_crafted_test loader/assets/motion_assets.c \
    'table->clips[i].low > table->clips[i].high' 'false'
fault "a clothing table's ranges unchecked" loader_damage_test loader/assets/motion_assets.c \
    'return valid && parts' 'return (valid || parts) && parts'
fault "a missing animation's clip is no problem" baker_motion_rules_test baker/extract/motion.c \
    'worker_report(self, out.problem);' ''
fault "an old loss counted again" migrations_losses_test baker/output/losses.c \
    '(!earlier || (problem->left_out && !earlier->left_out))' '(!earlier || problem->left_out)'
fault "a removed record counted as a loss" migrations_losses_test baker/output/losses.c \
    'default: return IN_A_REFERENCE;' 'default: return IN_THE_RECORD;'
fault "a stamp vouches on FAT" migrations_systems_test files/stamp.c \
    '!file_system_lacks_change_time(path)' 'path'
fault "no room for the host's thread-local data" migrations_systems_test files/threads.c \
    'stack_size + host_thread_local_size()' 'stack_size'
fault "a DAT under another name replaced" cli_outputs_test files/contents.c 'is_dat || has' 'is_dat && has'

# ---- The modder's commands ----

fault "a missing mesh is taken for a square" cli_browse_test frontend/values.c \
    'type_of(id) <= LAST_TYPE &&' 'type_of(id) > LAST_TYPE &&'
fault "diff compares only how many cells are seen" cli_browse_test cli/commands/browse/likeness.c \
    'acp_list_visible(right, numbers[1]);' 'acp_list_visible(left, numbers[1]);'
fault "diff takes a place in the pack for content" cli_browse_test cli/commands/browse/likeness.c \
    'draw.command.first_index -= owner->geometry->first_index;' ''
fault "uses passes over scenery" cli_browse_test cli/commands/browse/users.c \
    'state->reaches_scenery = true;' 'state->reaches_scenery = false;'
fault "root motion ignores the turns so far" cli_export_model_test cli/commands/export/space.c \
    'glm_quat_rotatev(start.rotation, moved.translation, moved.translation);' ''
fault "an exported glow is not in linear light" cli_export_model_test cli/commands/export/picture.c \
    'lights[i] = linear_from_shown((float)i / UINT8_MAX);' 'lights[i] = (float)i / UINT8_MAX;'
fault "the map has south up" cli_map_test cli/commands/map/painter.c \
    '((top - y) * map->columns' '((top - (top - y)) * map->columns'
fault "extract prefers the low-res image" cli_extract_test baker/records.c \
    'is_image_id(id) ? image_order : usual_order' 'is_image_id(id) ? usual_order : image_order'
fault "a BC1 block has no cut-out" cli_export_file_test loader/textures/blocks.c \
    'is_bc1 && first <= second' 'is_bc1 && first > second'
fault "an export replaces a DAT" cli_export_file_test frontend/output.c \
    'if (found == CONTENTS_DAT) return fail_as_kept(path, "a DAT file", error);' ''

# ---- The viewer ----

fault "viewer: depth not cleared between passes" viewer_portal_test viewer/render/passes.c \
    'has_drawn && (' 'false && has_drawn && ('
fault "viewer: textures that left are kept" viewer_memory_test viewer/render/streaming.c \
    '--slot->user_count == 0' 'slot->user_count-- == 0'
fault "viewer: an image for each texture" viewer_memory_test viewer/render/textures.c \
    '2 * cache->first_sharers[texture->index]' '2 * (cache ? texture->index : 0)'
fault "viewer: shares of memory overlap" viewer_memory_test viewer/gpu/memory.c \
    'start + needs.size > block->taken' 'start + needs.size / 2 > block->taken'
fault "viewer: a walker passes through trees" viewer_traveller_test viewer/window/traveller.c \
    'ACP_HIT_ANYTHING | ACP' '(ACP_HIT_ANYTHING ^ ACP_HIT_SCENERY) | ACP'
fault "viewer: a walker grazes walls" viewer_traveller_test viewer/window/traveller.c 'shift != 0' 'shift > 1'
fault "viewer: a jump ignores rooms" viewer_traveller_test viewer/window/traveller.c \
    'move_eye(body, eye)' 'body->eye = eye'

# ---- Hints ----

fault "a hint followed on the caller's thread" loader_prefetch_test loader/world/prefetch.c \
    'add_hint(queue, HINT_LANDBLOCK, id);' 'read_landblock_ahead(pack, id);'
fault "a hint reads an index that may be on the disk" loader_prefetch_test loader/world/prefetch.c \
    'once_done(reader->valid_chunks, chunk) &&' '(once_done(reader->valid_chunks, chunk) || chunk) &&'
fault "closing works through the hints" loader_prefetch_test loader/world/prefetch.c \
    'if (self->queue && hint_queue_is_closing(self->queue)) return;' ''
fault "the thread for hints takes signals" loader_prefetch_test platform/posix/sleeper.c \
    'sigfillset(&blocked);' 'sigemptyset(&blocked);'
fault "an id of another kind listed" loader_crafted_test loader/pack/catalog.c \
    '== ACP_NO_INDEX ? ACP_DAMAGED : ACP_OK' '== ACP_NO_INDEX ? ACP_OK : ACP_OK'
