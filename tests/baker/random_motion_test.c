/* Every field of a random world's animations, motion tables, clothing, scripts and Scenes comes back. */
#include "tests/support/lookups.h"
#include "tests/support/random_world.h"

#include <math.h>

enum { SEED_COUNT = 60 };

/* The words that follow a hook's direction in the DATs, for a type that the writer fills from `payload`. */
static uint32_t stored_words(const acp_hook *hook, uint32_t words[7]) {
    static const uint8_t counts[ACP_HOOK_TYPE_COUNT] = {0, 1, 1, 7, 0, 0, 1, 4, 3, 4, 3, 4, 2, 0,
                                                        1, 1, 1, 0, 1, 2, 3, 4, 3, 2, 3, 1, 0};
    uint32_t lead_count = 0;
    if (hook->id) words[lead_count++] = hook->id;
    if (hook->value) words[lead_count++] = hook->value;
    if (hook->part != -1) words[lead_count++] = (uint32_t)hook->part;
    REQUIRE(lead_count <= 1);
    const float *numbers = hook->type == ACP_HOOK_SCALE ? &hook->numbers.ramp.end : &hook->numbers.pause;
    memcpy(words + lead_count, numbers, (counts[hook->type] - lead_count) * sizeof *words);
    return counts[hook->type];
}

static void expect_hook(const acp_hook *hook, const hook_def *def) {
    REQUIRE(hook->type == def->type && hook->direction == def->direction);
    if (def->type == ACP_HOOK_START_EMITTER || def->type == ACP_HOOK_START_NEW_EMITTER) {
        REQUIRE(hook->id == def->emitter_id && hook->part == def->part && hook->value == def->instance);
        REQUIRE_SAME(hook->numbers.offset, def->frame);
    } else if (def->type == ACP_HOOK_SWAP_MESH) {
        REQUIRE(hook->part == (def->part & 0xFF) && hook->id == (0x01000000 | portal_key(def->emitter_id)));
    } else {
        uint32_t words[7], count = stored_words(hook, words);
        REQUIRE(same_bytes(words, def->payload, count * sizeof *words));
    }
}

static void expect_animation(const acp_pack *pack, uint32_t id, const animation_def *def) {
    acp_animation animation = must_find_animation(pack, id);
    REQUIRE(animation.part_count == def->part_count && animation.frame_count == def->frame_count);
    size_t track_size = def->frame_count * sizeof(acp_frame);
    REQUIRE(same_bytes(animation.part_frames, def->part_frames, def->part_count * track_size));
    REQUIRE(def->root_frames
                ? animation.root_frames && same_bytes(animation.root_frames, def->root_frames, track_size)
                : !animation.root_frames);
    uint32_t next = 0;
    for (uint32_t frame = 0; frame < def->frame_count; frame++) {
        REQUIRE(animation.hook_starts[frame] == next);
        for (uint32_t i = 0; i < def->hooks.count; i++)
            if (def->hooks.items[i].frame == frame)
                expect_hook(&animation.hooks[next++], &def->hooks.items[i].hook);
    }
    REQUIRE(animation.hook_count == next && next == def->hooks.count);
}

static double baked_time(const hook_def *def) {
    return isnan(def->start_time) ? 0 : def->start_time;
}

static void expect_script(const acp_pack *pack, uint32_t id, const script_def *def) {
    acp_script script = must_find_script(pack, id);
    REQUIRE(script.hook_count == def->hooks.count);
    for (uint32_t i = 0; i < script.hook_count; i++) {
        double time = baked_time(&def->hooks.items[i]);
        uint32_t place = 0;
        for (uint32_t j = 0; j < script.hook_count; j++) {
            double other = baked_time(&def->hooks.items[j]);
            place += other < time || (other == time && j < i);
        }
        REQUIRE(script.hooks[place].time == time && script.hooks[place].frame == 0);
        REQUIRE(place + 1 < script.hook_count || script.length == time);
        expect_hook(&script.hooks[place], &def->hooks.items[i]);
    }
}

static void expect_script_table(const acp_pack *pack, uint32_t id, const script_table_def *def) {
    acp_script_table found = must_find_script_table(pack, id);
    REQUIRE(found.effect_count == def->effects.count);
    for (uint32_t i = 0; i < found.effect_count; i++) {
        const effect_def *wanted = &def->effects.items[found.effect_count - 1 - i];
        REQUIRE(found.effects[i].type == wanted->effect);
        REQUIRE_LIST(found.choices + found.effects[i].first_choice, found.effects[i].choice_count,
                     wanted->rows);
    }
}

static void expect_clip(const random_world *world, acp_clip clip, const clip_def *def) {
    int32_t last = (int32_t)world->animations[random_world_index(def->animation_id)].frame_count - 1;
    int32_t low = def->low < 0 ? 0 : def->low > last ? last : def->low;
    int32_t high = def->high < 0 || def->high > last ? last : def->high < low ? low : def->high;
    REQUIRE(clip.animation_id == def->animation_id && clip.low == (uint32_t)low &&
            clip.high == (uint32_t)high);
    REQUIRE_SAME(clip.rate, def->rate);
}

/* `links` is NULL for cycles and modifiers. Returns the entry after these. */
static const acp_motion_entry *expect_entries(const random_world *world, const acp_clip *clips,
                                              const acp_motion_entry *entry, const motion_def *defs,
                                              uint32_t count, const links_def *links) {
    for (; count--; entry++) {
        const motion_def *def = &defs[count];
        REQUIRE(entry->key == (links ? links->key : def->key) && entry->command == (links ? def->key : 0));
        REQUIRE(entry->flags == def->flags && entry->clip_count == def->clips.count);
        REQUIRE_SAME(entry->velocity, def->velocity);
        REQUIRE_SAME(entry->omega, def->omega);
        for (uint32_t i = 0; i < entry->clip_count; i++)
            expect_clip(world, clips[entry->first_clip + i], &def->clips.items[i]);
    }
    return entry;
}

static void expect_motion_table(const acp_pack *pack, const random_world *world, uint32_t index) {
    const motion_table_def *def = &world->motion_tables[index];
    acp_motion_table found = must_find_motion_table(pack, random_world_id(TYPE_MOTION_TABLE, index));
    REQUIRE(found.default_style == def->default_style && found.style_count == def->styles.count);
    for (uint32_t i = 0; i < found.style_count; i++)
        REQUIRE_SAME(found.styles[i], def->styles.items[found.style_count - 1 - i]);
    REQUIRE(found.cycle_count == def->cycles.count && found.modifier_count == def->modifiers.count);
    expect_entries(world, found.clips, found.cycles, def->cycles.items, def->cycles.count, NULL);
    expect_entries(world, found.clips, found.modifiers, def->modifiers.items, def->modifiers.count, NULL);
    const acp_motion_entry *link = found.links;
    for (uint32_t i = def->links.count; i-- > 0;) {
        const links_def *links = &def->links.items[i];
        link = expect_entries(world, found.clips, link, links->motions.items, links->motions.count, links);
    }
    REQUIRE(link == found.links + found.link_count);
}

static void expect_body(const acp_clothing *clothing, const acp_clothing_body *body, const body_def *def) {
    REQUIRE(body->setup_id == def->setup_id && body->part_count == def->parts.count);
    for (uint32_t i = 0; i < body->part_count; i++) {
        const acp_clothing_part *part = &clothing->parts[body->first_part + i];
        REQUIRE(part->part == def->parts.items[i].part && part->mesh_id == def->parts.items[i].mesh_id);
        REQUIRE_LIST(clothing->swaps + part->first_swap, part->swap_count, def->parts.items[i].textures);
    }
}

static void expect_template(const acp_clothing *clothing, const acp_clothing_template *scheme,
                            const template_def *def) {
    REQUIRE(scheme->key == def->key && scheme->icon_id == def->icon_id &&
            scheme->dye_count == def->dyes.count);
    for (uint32_t i = 0; i < scheme->dye_count; i++) {
        const acp_dye *dye = &clothing->dyes[scheme->first_dye + i];
        REQUIRE(dye->palette_set_id == def->dyes.items[i].palette_set_id);
        REQUIRE_LIST(clothing->ranges + dye->first_range, dye->range_count, def->dyes.items[i].ranges);
    }
}

static void expect_clothing(const acp_pack *pack, uint32_t id, const clothing_def *def) {
    acp_clothing clothing = must_find_clothing(pack, id);
    REQUIRE(clothing.body_count == def->bodies.count && clothing.template_count == def->templates.count);
    for (uint32_t i = 0; i < clothing.body_count; i++)
        expect_body(&clothing, &clothing.bodies[i], &def->bodies.items[clothing.body_count - 1 - i]);
    for (uint32_t i = 0; i < clothing.template_count; i++)
        expect_template(&clothing, &clothing.templates[i],
                        &def->templates.items[clothing.template_count - 1 - i]);
}

static void expect_scene(const acp_pack *pack, uint32_t id, const scene_def *def) {
    acp_scene scene = must_find_scene(pack, id);
    REQUIRE(scene.object_count == def->objects.count);
    for (uint32_t i = 0; i < scene.object_count; i++) {
        const scene_object_def *wanted = &def->objects.items[i];
        REQUIRE(same_bytes(&scene.objects[i], wanted, offsetof(acp_scene_object, align)));
        REQUIRE(scene.objects[i].align == !!wanted->align && scene.objects[i].server == !!wanted->server);
    }
}

static void expect_choice(const acp_pack *pack, const acp_scene_tables *tables, acp_scene_choice choice,
                          uint32_t id) {
    acp_scene scene = must_find_scene(pack, id);
    REQUIRE(choice.scene_id == id && choice.object_count == scene.object_count);
    for (uint32_t i = 0; i < scene.object_count; i++) {
        REQUIRE(tables->sources[choice.first_object + i].has_model);
        REQUIRE_SAME(tables->sources[choice.first_object + i].object, scene.objects[i]);
        const float *frequency = scene.objects[i].server ? &(float){0} : &scene.objects[i].frequency;
        REQUIRE_SAME(tables->frequencies[choice.first_object + i], *frequency);
    }
}

static void expect_scene_tables(const acp_pack *pack, const region_def *def) {
    acp_scene_tables tables;
    REQUIRE(acp_get_scene_tables(pack, &tables) == ACP_OK);
    REQUIRE(tables.terrain_type_count == def->terrain_slots.count &&
            tables.scene_type_count == def->scene_types.count);
    for (uint32_t i = 0; i < tables.terrain_type_count; i++)
        REQUIRE_LIST(tables.slots + tables.terrain_types[i].first_slot, tables.terrain_types[i].slot_count,
                     def->terrain_slots.items[i]);
    for (uint32_t i = 0; i < tables.scene_type_count; i++) {
        word_list ids = def->scene_types.items[i];
        REQUIRE(tables.scene_types[i].choice_count == ids.count);
        for (uint32_t j = 0; j < ids.count; j++)
            expect_choice(pack, &tables, tables.choices[tables.scene_types[i].first_choice + j],
                          ids.items[j]);
    }
}

START_TEST(records_come_back_exactly) {
    random_world world =
        random_world_create((random_world_def){3000 + (uint64_t)_i, 2 + (uint32_t)_i % 17, _i % 2});
    test_pack baked = test_world_open(world.writer);
    expect_problems(baked.pack, NULL, 0);
    for (uint32_t i = 0; i < world.size; i++) {
        expect_animation(baked.pack, random_world_id(TYPE_ANIMATION, i), &world.animations[i]);
        expect_motion_table(baked.pack, &world, i);
        acp_palette_set set = must_find_palette_set(baked.pack, random_world_id(TYPE_PALETTE_SET, i));
        REQUIRE_LIST(set.palette_ids, set.palette_count, world.palette_sets[i].palette_ids);
        expect_clothing(baked.pack, random_world_id(TYPE_CLOTHING, i), &world.clothing[i]);
        expect_script(baked.pack, random_world_id(TYPE_SCRIPT, i), &world.scripts[i]);
        expect_script_table(baked.pack, random_world_id(TYPE_SCRIPT_TABLE, i), &world.script_tables[i]);
        expect_scene(baked.pack, random_world_id(TYPE_SCENE, i), &world.scenes[i]);
    }
    expect_scene_tables(baked.pack, &world.region);
    test_pack_close(&baked);
    random_world_destroy(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, records_come_back_exactly, 0, SEED_COUNT);
}
