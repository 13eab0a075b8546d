#include "tests/support/random_world.h"

#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

/* ---- Values. One draw from the stream to a statement: C leaves the order within one open. ---- */

static void *take(random_world *world, size_t size) {
    void *block = calloc(1, size + 1);
    buffer_append(&world->blocks, &block, sizeof block);
    REQUIRE(block && !world->blocks.failed);
    return block;
}

static uint32_t below(random_world *world, uint32_t limit) {
    return random_below(&world->random, limit);
}

static uint32_t any_id(random_world *world, portal_type type) {
    return random_world_id(type, below(world, world->size));
}

static uint32_t any_model(random_world *world) {
    return any_id(world, below(world, 2) ? TYPE_MESH : TYPE_SETUP);
}

/* Fills every word with a float's bits, which serve as well for an integer. None is zero. */
static void *scramble(random_world *world, void *bytes, size_t size) {
    static const uint32_t wild[] = {0x7FC00000, 0xFFC12345, 0x7F800001, 0x7F800000,
                                    0xFF800000, 0x00000001, 0x7F7FFFFF, 0xCDCDCDCD};
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float tame = random_between(&world->random, -2, 2);
        const void *word = world->wild_floats && !below(world, 12) ? &wild[below(world, COUNT_OF(wild))]
                                                                   : (const void *)&tame;
        memcpy((uint8_t *)bytes + at, word, size - at < sizeof tame ? size - at : sizeof tame);
    }
    return bytes;
}

#define SCRAMBLE(world, value) scramble(world, &(value), sizeof(value))

/* Gives a list `length` items, zeroed or scrambled, and yields them for editing. */
#define NEW_LIST(world, list, length)                                                                        \
    ((list).count = (length), (void *)((list).items = take(world, (list).count * sizeof *(list).items)))
#define SCRAMBLED_LIST(world, list, length)                                                                  \
    (NEW_LIST(world, list, length),                                                                          \
     scramble(world, (void *)(list).items, (list).count * sizeof *(list).items))

/* ---- Materials and images ---- */

static void make_palette(random_world *world, uint32_t id, palette_def *def) {
    SCRAMBLED_LIST(world, def->colors, below(world, 2) ? 256 : 1 + below(world, 40));
    dat_add_palette(world->writer, id, def);
}

static void make_image(random_world *world, uint32_t id, render_surface_def *def) {
    static const uint32_t formats[] = {STORED_INDEX16,  STORED_DXT1,   STORED_A8R8G8B8, STORED_P8,
                                       STORED_DXT5,     STORED_R8G8B8, STORED_R5G6B5,   STORED_A8,
                                       STORED_A4R4G4B4, STORED_DXT3,   STORED_X8R8G8B8};
    enum { LONGEST_SIDE = 12 };
    uint32_t index = random_world_index(id);
    def->format = formats[index % COUNT_OF(formats)];
    def->width = 1 + (int32_t)below(world, LONGEST_SIDE);
    def->height = 1 + (int32_t)below(world, LONGEST_SIDE);
    def->palette_id = any_id(world, TYPE_PALETTE);
    def->high_res = index % 3 == 1;
    size_t size = LONGEST_SIDE * LONGEST_SIDE * sizeof(uint32_t);
    uint8_t *bytes = take(world, size);
    random_fill(&world->random, bytes, size);
    for (size_t i = 1; def->format == STORED_INDEX16 && i < size; i += 2) bytes[i] %= 9;
    def->bytes = bytes;
    dat_add_render_surface(world->writer, id, def);
    dat_add_surface_texture(world->writer, random_world_id(TYPE_TEXTURE, index),
                            &(surface_texture_def){LIST(uint32_t, 0x06FFFFFF, id)});
}

static void make_surface(random_world *world, uint32_t id, surface_def *def) {
    const uint32_t flags =
        ACP_SURFACE_TRANSLUCENT | ACP_SURFACE_ALPHA | ACP_SURFACE_INVERSE_ALPHA | ACP_SURFACE_ADDITIVE;
    SCRAMBLE(world, *def);
    def->type = below(world, 2) ? random_bits(&world->random) & flags : 0;
    if (random_world_index(id) % 3 == 1) {
        def->type |= ACP_SURFACE_SOLID;
        def->texture_id = 0;
    } else {
        def->type |= below(world, 3) ? ACP_SURFACE_IMAGE : ACP_SURFACE_CLIP_MAP;
        def->texture_id = any_id(world, TYPE_TEXTURE);
        def->color = 0;
    }
    dat_add_surface(world->writer, id, def);
}

/* ---- Geometry ---- */

enum { SLOT_COUNT = 3 };

static vertex_defs make_vertices(random_world *world) {
    vertex_defs list;
    vertex_def *vertices = NEW_LIST(world, list, 3 + below(world, 2 * world->size));
    for (uint32_t i = 0; i < list.count; i++) {
        vertices[i].key = random_world_key(i);
        SCRAMBLE(world, vertices[i].position);
        SCRAMBLE(world, vertices[i].normal);
        SCRAMBLE(world, vertices[i].uv);
        SCRAMBLED_LIST(world, vertices[i].more_uvs, below(world, 3));
        vertices[i].without_uvs = !below(world, 8);
    }
    return list;
}

static polygon_defs make_polygons(random_world *world, uint32_t vertex_count) {
    static const uint8_t stipplings[] = {0, 0, 0, 0, 1, 2, 4, 8, 12, 127, 128, 0x84};
    polygon_defs list;
    polygon_def *polygons = NEW_LIST(world, list, 1 + below(world, world->size));
    for (uint32_t i = 0; i < list.count; i++) {
        polygon_def *polygon = &polygons[i];
        polygon->key = random_world_key(i);
        polygon->corner_count = (uint8_t)(below(world, 10) ? 3 + below(world, 3) : below(world, 3));
        polygon->front_slot = (int16_t)below(world, SLOT_COUNT);
        polygon->back_slot = (int16_t)below(world, SLOT_COUNT);
        polygon->sides = (int32_t)below(world, 4);
        polygon->stippling = stipplings[below(world, COUNT_OF(stipplings))];
        for (uint32_t corner = 0; corner < polygon->corner_count; corner++) {
            polygon->corners[corner] = random_world_key(below(world, vertex_count));
            polygon->front_uvs[corner] = (int8_t)((int)below(world, 5) - 1);
            polygon->back_uvs[corner] = (int8_t)((int)below(world, 5) - 1);
        }
    }
    return list;
}

static tree_def make_tree(random_world *world, uint32_t polygon_count) {
    static const struct {
        const char *tag;
        uint32_t child_count;
    } kinds[] = {{"LEAF", 0}, {"LEAF", 0}, {"LEAF", 0}, {"BpIn", 0}, {"BPOL", 0}, {"BPnn", 1},
                 {"BPIn", 1}, {"BpIN", 1}, {"BpnN", 1}, {"BPIN", 2}, {"BPnN", 2}, {"PORT", 2}};
    enum { CHILDLESS_KINDS = 5 };
    tree_def tree;
    node_def *nodes = NEW_LIST(world, tree, 2 * world->size + 1);
    tree.count = 0;
    for (uint32_t wanted = 1; wanted; wanted--) {
        uint32_t kind = below(world, tree.count < world->size ? COUNT_OF(kinds) : CHILDLESS_KINDS);
        node_def *node = &nodes[tree.count++];
        node->tag = kinds[kind].tag;
        wanted += kinds[kind].child_count;
        SCRAMBLE(world, node->plane);
        SCRAMBLE(world, node->sphere);
        SCRAMBLE(world, node->leaf_index);
        SCRAMBLE(world, node->solid);
        node->portal_count = below(world, 3);
        uint16_t *keys = NEW_LIST(world, node->polygon_keys, below(world, 4));
        for (uint32_t i = 0; i < node->polygon_keys.count; i++)
            keys[i] = random_world_key(below(world, polygon_count));
    }
    return tree;
}

static void fill_surface_ids(random_world *world, uint32_t *ids) {
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) ids[slot] = any_id(world, TYPE_MATERIAL);
}

static void make_degrade(random_world *world, uint32_t id, degrade_info_def *def) {
    acp_lod *levels = SCRAMBLED_LIST(world, def->levels, below(world, 4));
    for (uint32_t i = 0; i < def->levels.count; i++) levels[i].mesh_id = any_id(world, TYPE_MESH);
    dat_add_degrade_info(world->writer, id, def);
}

static void make_mesh(random_world *world, uint32_t id, gfx_obj_def *def) {
    uint32_t index = random_world_index(id);
    fill_surface_ids(world, NEW_LIST(world, def->surface_ids, SLOT_COUNT));
    def->vertices = make_vertices(world);
    if (index % 5 != 4) {
        def->polygons = make_polygons(world, def->vertices.count);
        def->drawing_tree = make_tree(world, def->polygons.count);
    }
    if (index % 3 != 2) {
        def->physics_polygons = make_polygons(world, def->vertices.count);
        def->physics_tree = make_tree(world, def->physics_polygons.count);
    }
    SCRAMBLE(world, def->sort_center);
    if (index % 2) def->degrade_id = any_id(world, TYPE_LODS);
    dat_add_gfx_obj(world->writer, id, def);
}

static void make_environment(random_world *world, uint32_t id, environment_def *def) {
    room_def *rooms = NEW_LIST(world, def->rooms, 1 + random_world_index(id) % 2);
    for (uint32_t i = 0; i < def->rooms.count; i++) {
        room_def *room = &rooms[i];
        room->key = random_world_key(i);
        room->vertices = make_vertices(world);
        room->polygons = make_polygons(world, room->vertices.count);
        room->physics_polygons = make_polygons(world, room->vertices.count);
        uint16_t *portals = NEW_LIST(world, room->portal_keys, 1 + below(world, room->polygons.count) / 2);
        for (uint32_t j = 0; j < room->portal_keys.count; j++) portals[j] = random_world_key(2 * j);
        room->cell_tree = make_tree(world, 1);
        room->physics_tree = make_tree(world, room->physics_polygons.count);
        if (below(world, 2)) room->drawing_tree = make_tree(world, room->polygons.count);
    }
    dat_add_environment(world->writer, id, def);
}

/* ---- Setups ---- */

static void make_emitter(random_world *world, uint32_t id, acp_particles *def) {
    dat_add_emitter(world->writer, id, SCRAMBLE(world, *def));
}

static void fill_hooks(random_world *world, hook_def *hooks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        hooks[i].type = below(world, 2) ? below(world, 27) : 13 + 13 * below(world, 2);
        if (hooks[i].type != 5) hooks[i].emitter_id = any_id(world, TYPE_EMITTER);
        if (hooks[i].type == 19) hooks[i].payload[0].whole = any_id(world, TYPE_SCRIPT);
    }
}

static void make_script(random_world *world, uint32_t id, script_def *def) {
    hook_def *hooks = SCRAMBLED_LIST(world, def->hooks, 1 + below(world, 2 * world->size));
    fill_hooks(world, hooks, def->hooks.count);
    dat_add_script(world->writer, id, def);
}

static void make_placements(random_world *world, setup_def *def) {
    static const uint32_t keys[] = {7, 0x65, 200, 0, 3};
    placement_def *placements = NEW_LIST(world, def->placements, below(world, 4));
    uint32_t first_key = below(world, COUNT_OF(keys));
    for (uint32_t i = 0; i < def->placements.count; i++) {
        placements[i].key = keys[(first_key + i) % COUNT_OF(keys)];
        SCRAMBLED_LIST(world, placements[i].frames, def->part_ids.count);
        hook_def *hooks = SCRAMBLED_LIST(world, placements[i].hooks, below(world, 3));
        fill_hooks(world, hooks, placements[i].hooks.count);
    }
}

static void number_locations(acp_location *locations, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) locations[i].key = (int32_t)(3 * i);
}

static void make_setup(random_world *world, uint32_t id, setup_def *def) {
    uint32_t *parts = NEW_LIST(world, def->part_ids, 1 + below(world, world->size));
    for (uint32_t i = 0; i < def->part_ids.count; i++) parts[i] = any_id(world, TYPE_MESH);
    SCRAMBLE(world, def->traits);
    def->traits.flags = below(world, 16);
    def->traits.script_id = random_world_index(id) % 3 == 2 ? 0 : any_id(world, TYPE_SCRIPT);
    def->traits.animation_id = any_id(world, TYPE_ANIMATION);
    if (random_world_index(id) % 2) def->traits.motion_table_id = any_id(world, TYPE_MOTION_TABLE);
    def->traits.script_table_id = any_id(world, TYPE_SCRIPT_TABLE);
    if (def->traits.flags & 1) SCRAMBLED_LIST(world, def->parents, def->part_ids.count);
    if (def->traits.flags & 2) SCRAMBLED_LIST(world, def->scales, def->part_ids.count);
    acp_location *locations = SCRAMBLED_LIST(world, def->holding_locations, below(world, 3));
    number_locations(locations, def->holding_locations.count);
    locations = SCRAMBLED_LIST(world, def->connection_points, below(world, 3));
    number_locations(locations, def->connection_points.count);
    make_placements(world, def);
    SCRAMBLED_LIST(world, def->cylinders, below(world, 3));
    SCRAMBLED_LIST(world, def->spheres, below(world, 3));
    SCRAMBLED_LIST(world, def->lights, below(world, 3));
    dat_add_setup(world->writer, id, def);
}

/* ---- Motion ---- */

static void make_script_table(random_world *world, uint32_t id, script_table_def *def) {
    effect_def *effects = NEW_LIST(world, def->effects, 1 + below(world, 3));
    for (uint32_t i = 0; i < def->effects.count; i++) {
        effects[i].effect = def->effects.count - i;
        effect_row_def *rows = SCRAMBLED_LIST(world, effects[i].rows, below(world, 3));
        for (uint32_t j = 0; j < effects[i].rows.count; j++) rows[j].script_id = any_id(world, TYPE_SCRIPT);
    }
    dat_add_script_table(world->writer, id, def);
}

static acp_frame *make_frames(random_world *world, uint32_t count) {
    return scramble(world, take(world, count * sizeof(acp_frame)), count * sizeof(acp_frame));
}

static void make_animation(random_world *world, uint32_t id, animation_def *def) {
    def->part_count = below(world, world->size + 1);
    def->frame_count = 1 + below(world, 3);
    def->part_frames = make_frames(world, def->part_count * def->frame_count);
    if (below(world, 2)) def->root_frames = make_frames(world, def->frame_count);
    frame_hook_def *hooks = SCRAMBLED_LIST(world, def->hooks, below(world, 2 * world->size));
    for (uint32_t i = 0; i < def->hooks.count; i++) {
        hooks[i].frame = below(world, def->frame_count);
        hooks[i].hook.direction = (int32_t)below(world, 3) - 1;
        fill_hooks(world, &hooks[i].hook, 1);
    }
    dat_add_animation(world->writer, id, def);
}

/* Their keys descend to `last_key`. */
static void fill_motions(random_world *world, motion_def *motions, uint32_t count, uint32_t last_key) {
    for (uint32_t i = 0; i < count; i++) {
        motions[i].key = last_key + count - 1 - i;
        motions[i].flags = (uint8_t)below(world, 4);
        if (below(world, 2)) SCRAMBLE(world, motions[i].velocity);
        if (below(world, 2)) SCRAMBLE(world, motions[i].omega);
        clip_def *clips = SCRAMBLED_LIST(world, motions[i].clips, below(world, 3));
        for (uint32_t j = 0; j < motions[i].clips.count; j++) {
            clips[j].animation_id = any_id(world, TYPE_ANIMATION);
            clips[j].low = (int32_t)below(world, 5) - 1;
            clips[j].high = (int32_t)below(world, 5) - 1;
        }
    }
}

/* It can be played: its default style's default motion has a cycle. */
static void make_motion_table(random_world *world, uint32_t id, motion_table_def *def) {
    const uint32_t style = 0x8000003D, ready = 0x41000003, ready_key = MOTION_KEY_DEF(style, ready);
    def->default_style = style;
    style_def *styles = NEW_LIST(world, def->styles, 1 + below(world, 2));
    for (uint32_t i = 0; i < def->styles.count; i++) styles[i] = (style_def){style - i, ready};
    motion_def *motions = NEW_LIST(world, def->cycles, 1 + below(world, world->size));
    fill_motions(world, motions, def->cycles.count, ready_key);
    motions = NEW_LIST(world, def->modifiers, below(world, 2));
    fill_motions(world, motions, def->modifiers.count, ready_key);
    links_def *links = NEW_LIST(world, def->links, 1 + below(world, 2));
    for (uint32_t i = 0; i < def->links.count; i++) {
        links[i].key = ready_key + def->links.count - 1 - i;
        motions = NEW_LIST(world, links[i].motions, below(world, 3));
        fill_motions(world, motions, links[i].motions.count, ready);
    }
    dat_add_motion_table(world->writer, id, def);
}

/* ---- Clothing ---- */

static void make_palette_set(random_world *world, uint32_t id, palette_set_def *def) {
    uint32_t *ids = NEW_LIST(world, def->palette_ids, below(world, 4));
    for (uint32_t i = 0; i < def->palette_ids.count; i++) ids[i] = any_id(world, TYPE_PALETTE);
    dat_add_palette_set(world->writer, id, def);
}

static void make_body(random_world *world, body_def *def) {
    worn_part_def *parts = NEW_LIST(world, def->parts, below(world, 3));
    for (uint32_t i = 0; i < def->parts.count; i++) {
        parts[i].part = below(world, world->size + 1);
        parts[i].mesh_id = any_id(world, TYPE_MESH);
        texture_swap_def *swaps = NEW_LIST(world, parts[i].textures, below(world, 3));
        for (uint32_t j = 0; j < parts[i].textures.count; j++) {
            swaps[j].old_id = any_id(world, TYPE_TEXTURE);
            swaps[j].new_id = any_id(world, TYPE_TEXTURE);
        }
    }
}

static void make_template(random_world *world, template_def *def) {
    SCRAMBLE(world, def->icon_id);
    dye_def *dyes = NEW_LIST(world, def->dyes, below(world, 3));
    for (uint32_t i = 0; i < def->dyes.count; i++) {
        dyes[i].palette_set_id = any_id(world, TYPE_PALETTE_SET);
        color_range_def *ranges = NEW_LIST(world, dyes[i].ranges, below(world, 3));
        for (uint32_t j = 0; j < dyes[i].ranges.count; j++) {
            ranges[j].start = below(world, 1500);
            ranges[j].length = below(world, 1500);
        }
    }
}

static void make_clothing(random_world *world, uint32_t id, clothing_def *def) {
    body_def *bodies = NEW_LIST(world, def->bodies, 1 + below(world, 2));
    for (uint32_t i = 0; i < def->bodies.count; i++) {
        bodies[i].setup_id = random_world_id(TYPE_SETUP, def->bodies.count - 1 - i);
        make_body(world, &bodies[i]);
    }
    template_def *templates = NEW_LIST(world, def->templates, 1 + below(world, 2));
    for (uint32_t i = 0; i < def->templates.count; i++) {
        templates[i].key = def->templates.count - i;
        make_template(world, &templates[i]);
    }
    dat_add_clothing(world->writer, id, def);
}

/* ---- The world ---- */

/* Scrambled numbers alone almost never pass all the tests of scale, slope and place. */
static void let_grow(random_world *world, scene_object_def *object) {
    object->frequency = random_between(&world->random, 0.1f, 0.4f);
    object->spread_x = random_between(&world->random, 0, 20);
    object->min_scale = random_between(&world->random, 0.5f, 1);
    object->max_scale = below(world, 2) ? object->min_scale : 2;
    object->min_slope = 0;
    object->max_slope = 1;
    object->server = 0;
}

static void make_scene(random_world *world, uint32_t id, scene_def *def) {
    scene_object_def *objects = SCRAMBLED_LIST(world, def->objects, 1 + below(world, world->size));
    for (uint32_t i = 0; i < def->objects.count; i++) {
        objects[i].model_id = any_model(world);
        if (below(world, 2)) objects[i].align = 0;
        if (below(world, 4)) objects[i].server = 0;
        if (i % 2 == 0) let_grow(world, &objects[i]);
    }
    dat_add_scene(world->writer, id, def);
}

static void make_scene_tables(random_world *world, region_def *def) {
    word_list *types = NEW_LIST(world, def->scene_types, 1 + below(world, 3));
    for (uint32_t i = 0; i < def->scene_types.count; i++) {
        uint32_t *ids = NEW_LIST(world, types[i], i ? below(world, 4) : 1 + below(world, 3));
        for (uint32_t j = 0; j < types[i].count; j++) ids[j] = any_id(world, TYPE_SCENE);
    }
    word_list *terrains = NEW_LIST(world, def->terrain_slots, def->terrain_colors.count);
    for (uint32_t i = 0; i < def->terrain_slots.count; i++) {
        uint32_t *slots = NEW_LIST(world, terrains[i], i ? below(world, 33) : 32);
        for (uint32_t j = 0; j < terrains[i].count; j++)
            slots[j] = below(world, def->scene_types.count + 1) - 1;
    }
}

static void name_models(random_world *world, acp_placed *placed, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) placed[i].model_id = any_model(world);
}

static void make_cell(random_world *world, uint32_t id, env_cell_def *def) {
    def->environment_id = any_id(world, TYPE_ENVIRONMENT);
    uint32_t room_count = world->environments[random_world_index(def->environment_id)].rooms.count;
    def->room_key = random_world_key(below(world, room_count));
    fill_surface_ids(world, NEW_LIST(world, def->surface_ids, SLOT_COUNT));
    SCRAMBLE(world, def->frame);
    SCRAMBLED_LIST(world, def->portals, below(world, 3));
    uint16_t *visible = NEW_LIST(world, def->visible_cells, below(world, 10 * world->size));
    uint32_t spread = 2u << below(world, 16);
    for (uint32_t i = 0; i < def->visible_cells.count; i++)
        visible[i] = (uint16_t)(NUMBER_FIRST_CELL + below(world, spread));
    acp_placed *placed = SCRAMBLED_LIST(world, def->placed, below(world, 3));
    name_models(world, placed, def->placed.count);
    if (below(world, 2)) SCRAMBLE(world, def->restriction_id);
    def->seen_outside = below(world, 2);
    dat_add_env_cell(world->writer, id, def);
}

static void make_building(random_world *world, building_def *def) {
    name_models(world, SCRAMBLE(world, def->placed), 1);
    SCRAMBLE(world, def->leaf_count);
    building_portal_def *portals = SCRAMBLED_LIST(world, def->portals, below(world, 3));
    for (uint32_t i = 0; i < def->portals.count; i++)
        SCRAMBLED_LIST(world, portals[i].cells, below(world, 4));
}

static void make_outdoors(random_world *world, uint32_t id, land_block_info_def *def) {
    def->cell_count = below(world, world->size + 1);
    acp_placed *placed = SCRAMBLED_LIST(world, def->placed, below(world, 4));
    name_models(world, placed, def->placed.count);
    building_def *buildings = NEW_LIST(world, def->buildings, 1 + below(world, 2));
    for (uint32_t i = 0; i < def->buildings.count; i++) make_building(world, &buildings[i]);
    acp_restriction *restrictions = SCRAMBLED_LIST(world, def->restrictions, below(world, 3));
    for (uint32_t i = 0; i < def->restrictions.count; i++)
        restrictions[i].cell_id = with_number(id, 0x100 + i);
    dat_add_land_block_info(world->writer, id, def);
}

/* Most vertices have one of the few types that the Region describes, and no road. */
static void make_terrain(random_world *world, acp_terrain *terrain) {
    const uint16_t road_and_high_types = 0x73;
    random_fill(&world->random, terrain, offsetof(acp_terrain, reserved));
    for (uint32_t i = 0; i < ACP_TERRAIN_VERTICES; i++)
        if (below(world, 4)) terrain->words[i] &= (uint16_t)~road_and_high_types;
}

static void make_landblocks(random_world *world) {
    uint32_t size = world->size;
    land_block_def *terrains = take(world, size * sizeof *terrains);
    land_block_info_def *outdoors = take(world, size * sizeof *outdoors);
    env_cell_def *cells = take(world, size * size * sizeof *cells);
    for (uint32_t block = 0; block < size; block++) {
        uint32_t id = random_world_landblock(block);
        for (uint32_t i = 0; i < size; i++)
            make_cell(world, random_world_cell(block, i), &cells[block * size + i]);
        make_outdoors(world, with_number(id, NUMBER_LANDBLOCK_INFO), &outdoors[block]);
        make_terrain(world, &terrains[block].terrain);
        terrains[block].has_info = below(world, 2);
        dat_add_land_block(world->writer, id, &terrains[block]);
    }
    world->terrains = terrains;
    world->outdoors = outdoors;
    world->cells = cells;
}

static void make_day_group(random_world *world, day_group_def *def) {
    static const char names[] = "Caf\xE9 weather";
    def->name = names + below(world, sizeof names);
    SCRAMBLE(world, def->chance);
    acp_sky_object *objects = SCRAMBLED_LIST(world, def->objects, 1 + below(world, 2));
    for (uint32_t i = 0; i < def->objects.count; i++) objects[i].model_id = any_model(world);
    keyframe_def *keyframes = NEW_LIST(world, def->keyframes, 1 + below(world, 2));
    for (keyframe_def *keyframe = keyframes; keyframe != keyframes + def->keyframes.count; keyframe++) {
        SCRAMBLE(world, keyframe->light);
        acp_sky_replacement *replacements = SCRAMBLED_LIST(world, keyframe->replacements, below(world, 3));
        for (uint32_t i = 0; i < keyframe->replacements.count; i++) {
            replacements[i].object_index = below(world, 3);
            replacements[i].mesh_id = below(world, 2) ? any_id(world, TYPE_MESH) : 0;
        }
    }
}

/* The first is usable, and of the others about half. */
static void fit_masks(random_world *world, acp_blend_mask *masks, uint32_t count, uint32_t corners) {
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || below(world, 2)) masks[i].texture_id = any_id(world, TYPE_TEXTURE);
        masks[i].code = i == 0 ? corners : below(world, 20);
    }
}

static void make_ground(random_world *world, region_def *def) {
    enum { ONE_CORNER = 8, ONE_SIDE = 9, ROAD_TYPE = 32 };
    acp_blend_mask *masks = SCRAMBLED_LIST(world, def->corner_masks, 1 + below(world, 2));
    fit_masks(world, masks, def->corner_masks.count, ONE_CORNER);
    masks = SCRAMBLED_LIST(world, def->side_masks, below(world, 3));
    fit_masks(world, masks, def->side_masks.count, ONE_SIDE);
    masks = SCRAMBLED_LIST(world, def->road_masks, below(world, 4));
    fit_masks(world, masks, def->road_masks.count, ONE_CORNER);

    /* The last names no texture that exists. */
    static const uint32_t types[] = {0, ROAD_TYPE, 1, 2};
    acp_terrain_texture *textures = SCRAMBLED_LIST(world, def->terrain_textures, COUNT_OF(types));
    for (uint32_t i = 0; i < COUNT_OF(types); i++) {
        textures[i].terrain_type = types[i];
        if (i + 1 < COUNT_OF(types)) textures[i].texture_id = any_id(world, TYPE_TEXTURE);
        if (below(world, 4)) textures[i].tiling = below(world, 4);
        textures[i].detail_texture_id = any_id(world, TYPE_TEXTURE);
    }
}

static void make_region(random_world *world, region_def *def) {
    size_t heights_size = ACP_HEIGHT_STEPS * sizeof(float);
    def->land_heights = scramble(world, take(world, heights_size), heights_size);
    scramble(world, &def->calendar, offsetof(acp_calendar, reserved));
    day_group_def *groups = NEW_LIST(world, def->day_groups, 2);
    for (uint32_t i = 0; i < def->day_groups.count; i++) make_day_group(world, &groups[i]);
    def->with_unused_parts = below(world, 2);
    SCRAMBLED_LIST(world, def->terrain_colors, 1 + below(world, 4));
    make_ground(world, def);
    make_scene_tables(world, def);
    dat_add_region(world->writer, def);
}

#define MAKE_EACH(world, field, type, make)                                                                  \
    do {                                                                                                     \
        (world)->field = take(world, (world)->size * sizeof *(world)->field);                                \
        for (uint32_t i = 0; i < (world)->size; i++)                                                         \
            make(world, random_world_id(type, i), (void *)&(world)->field[i]);                               \
    } while (0)

random_world random_world_create(random_world_def def) {
    random_world world = {.writer = test_world_create(),
                          .size = def.size,
                          .random = {def.seed},
                          .wild_floats = def.wild_floats};
    MAKE_EACH(&world, palettes, TYPE_PALETTE, make_palette);
    MAKE_EACH(&world, images, TYPE_IMAGE, make_image);
    MAKE_EACH(&world, surfaces, TYPE_MATERIAL, make_surface);
    MAKE_EACH(&world, degrades, TYPE_LODS, make_degrade);
    MAKE_EACH(&world, meshes, TYPE_MESH, make_mesh);
    MAKE_EACH(&world, emitters, TYPE_EMITTER, make_emitter);
    MAKE_EACH(&world, scripts, TYPE_SCRIPT, make_script);
    MAKE_EACH(&world, setups, TYPE_SETUP, make_setup);
    MAKE_EACH(&world, environments, TYPE_ENVIRONMENT, make_environment);
    make_landblocks(&world);
    MAKE_EACH(&world, script_tables, TYPE_SCRIPT_TABLE, make_script_table);
    MAKE_EACH(&world, animations, TYPE_ANIMATION, make_animation);
    MAKE_EACH(&world, motion_tables, TYPE_MOTION_TABLE, make_motion_table);
    MAKE_EACH(&world, palette_sets, TYPE_PALETTE_SET, make_palette_set);
    MAKE_EACH(&world, clothing, TYPE_CLOTHING, make_clothing);
    MAKE_EACH(&world, scenes, TYPE_SCENE, make_scene);
    make_region(&world, &world.region);
    return world;
}

void random_world_destroy(random_world *world) {
    dat_writer_destroy(world->writer);
    for (uint32_t i = 0; i < BUFFER_COUNT(world->blocks, void *); i++)
        free(BUFFER_ITEMS(world->blocks, void *)[i]);
    buffer_free(&world->blocks);
}

test_dats random_dats(random_world_def def, const container_def *container) {
    random_world world = random_world_create(def);
    test_dats dats = test_dats_build(world.writer, container);
    random_world_destroy(&world);
    return dats;
}

test_pack random_pack(random_world_def def) {
    random_world world = random_world_create(def);
    test_pack baked = test_world_open(world.writer);
    random_world_destroy(&world);
    return baked;
}
