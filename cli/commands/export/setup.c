/* A setup by itself, which can be dressed and can move. */
#include "cli/commands/export/parts.h"

#include <stdlib.h>

/* Release both arrays of the result with free. */
static acp_dressing dress(gltf *scene, uint32_t setup_id) {
    acp_dressing dressing = {.handle_for = keep_dye, .context = scene};
    const acp_outfit *outfit = scene->settings->outfit;
    acp_result result = outfit ? acp_dress(scene->pack, setup_id, outfit, &dressing) : ACP_OK;
    if (result == ACP_TOO_SMALL) {
        dressing.capacity = dressing.appearance.part_swap_count + dressing.appearance.texture_swap_count;
        dressing.part_swaps = calloc(dressing.capacity, sizeof *dressing.part_swaps);
        dressing.texture_swaps = calloc(dressing.capacity, sizeof *dressing.texture_swaps);
        result = dressing.part_swaps && dressing.texture_swaps
                     ? acp_dress(scene->pack, setup_id, outfit, &dressing)
                     : ACP_OUT_OF_MEMORY;
    }
    if (!gltf_check(scene, result)) dressing.appearance = (acp_appearance){0};
    return dressing;
}

static uint32_t mesh_of_part(const acp_setup *setup, const acp_appearance *appearance, uint32_t part) {
    uint32_t id = setup->parts[part].mesh_id;
    for (uint32_t i = 0; i < appearance->part_swap_count; i++)
        if (appearance->part_swaps[i].part == part) id = appearance->part_swaps[i].mesh_id;
    return id;
}

/* An animation replaces a node's translation and rotation, so nothing else may be folded into them. */
static int add_moving_part(gltf *scene, const acp_setup *setup, uint32_t part, const drawable *source) {
    acp_frame frame = {.rotation.w = 1};
    if (setup->rest_placement != ACP_NO_INDEX)
        frame = setup->placement_frames[(size_t)setup->rest_placement * setup->part_count + part];
    pose placed = pose_of_frame(&frame);
    acp_vector scale = setup->parts[part].scale;
    glm_vec3_copy((vec3){scale.x, scale.z, scale.y}, placed.scale);
    return all_finite(placed.scale, 3) ? add_posed(scene, "mesh", source, &placed) : GLTF_NONE;
}

/* Returns the setup's node. `nodes` is room for those of its parts. */
static int add_parts(gltf *scene, const acp_setup *setup, const acp_transform *rest_pose, int *nodes) {
    const export_settings *settings = scene->settings;
    bool moves = !settings->is_still &&
                 (settings->motion_table_id || setup->traits->motion_table_id || setup->traits->animation_id);
    acp_dressing dressing = dress(scene, setup->id);
    json_t *children = json_array();
    for (uint32_t part = 0; part < setup->part_count; part++) {
        drawable source;
        nodes[part] = GLTF_NONE;
        if (!find_nearest_level(scene, mesh_of_part(setup, &dressing.appearance, part), &source)) continue;
        source.appearance = dressing.appearance.texture_swap_count ? &dressing.appearance : NULL;
        source.part = part;
        nodes[part] = moves ? add_moving_part(scene, setup, part, &source)
                            : add_drawable(scene, "mesh", &source, &rest_pose[part]);
        children = with_child(children, nodes[part]);
    }
    free(dressing.part_swaps);
    free(dressing.texture_swaps);
    int root = add_group(scene, json_node("setup", setup->id), children);
    if (moves && root != GLTF_NONE)
        add_animations(scene, setup, &(moving_parts){nodes, setup->part_count, root});
    return root;
}

int add_setup_root(gltf *scene, uint32_t id) {
    acp_setup setup;
    if (!gltf_check(scene, acp_find_setup(scene->pack, id, &setup)) || !gltf_reserve(scene, setup.part_count))
        return GLTF_NONE;
    acp_transform *rest_pose = gltf_allocated(scene, calloc((size_t)setup.part_count + 1, sizeof *rest_pose));
    int *nodes = gltf_allocated(scene, calloc((size_t)setup.part_count + 1, sizeof *nodes));
    int root = GLTF_NONE;
    if (rest_pose && nodes) {
        acp_rest_pose(&setup, rest_pose);
        root = add_parts(scene, &setup, rest_pose, nodes);
    }
    free(rest_pose);
    free(nodes);
    return root;
}
