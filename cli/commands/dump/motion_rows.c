/* Animations, motion tables, clothing, scripts and emitters. Their hashes are of the words that the DATs
 * hold. */
#include "cli/commands/dump/rows.h"
#include "cli/output/json.h"

#include <string.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

typedef XXH3_state_t digest;

#define ADD(sum, value) XXH3_64bits_update(sum, &(value), sizeof(value))

static void start(digest *sum) {
    XXH3_INITSTATE(sum);
    XXH3_64bits_reset(sum);
}

/* A count, and then the items. */
#define ADD_LIST(sum, pool, first, count)                                                                    \
    (ADD(sum, count), XXH3_64bits_update(sum, (pool) + (first), (count) * sizeof *(pool)))

/* Leaves the digest ready for the next list. */
static void put_digest(const char *key, uint32_t count, digest *sum) {
    begin_object(key);
    put_integer("count", count);
    put_hash("hash", XXH3_64bits_digest(sum));
    end_object();
    XXH3_64bits_reset(sum);
}

static void add_hook(digest *sum, const acp_hook *hook) {
    /* By type, a letter for each word: its id, value or part, its next float, or a float that is not stored.
     */
    static const char payloads[ACP_HOOK_TYPE_COUNT][11] = {
        "",     "i",   "v",    "pffffff", "",           "pi", "v",   "pfff", "fff",
        "pfff", "fff", "pfff", "-ff",     "ipfffffffv", "v",  "v",   "v",    "",
        "p",    "if",  "fff",  "ifff",    "fff",        "ff", "pff", "v",    "ipfffffffv"};
    ADD(sum, hook->type);
    ADD(sum, hook->direction);
    const uint8_t *number = (const uint8_t *)&hook->numbers;
    for (const char *word = payloads[hook->type]; *word; word++) {
        if (*word == 'i') ADD(sum, hook->id);
        if (*word == 'v') ADD(sum, hook->value);
        if (*word == 'p') ADD(sum, hook->part);
        if (*word == 'f') XXH3_64bits_update(sum, number, sizeof(float));
        if (*word == 'f' || *word == '-') number += sizeof(float);
    }
}

acp_result dump_animation(dumper *dump, uint32_t id) {
    acp_animation animation;
    acp_result result = acp_find_animation(dump->pack, id, &animation);
    if (result != ACP_OK) return result;
    size_t track_size = animation.frame_count * sizeof(acp_frame);
    begin_row(dump, id);
    put_integer("frames", animation.frame_count);
    put_integer("parts", animation.part_count);
    put_hash("poses", XXH3_64bits(animation.part_frames, animation.part_count * track_size));
    if (animation.root_frames)
        put_hash("root", XXH3_64bits(animation.root_frames, track_size));
    else
        put_null("root");
    digest sum;
    start(&sum);
    for (uint32_t i = 0; i < animation.hook_count; i++) {
        ADD(&sum, animation.hooks[i].frame);
        add_hook(&sum, &animation.hooks[i]);
    }
    put_digest("hooks", animation.hook_count, &sum);
    end_line();
    return ACP_OK;
}

static void put_entries(const char *key, const acp_motion_entry *entries, uint32_t count,
                        const acp_clip *clips) {
    digest sum;
    start(&sum);
    for (uint32_t i = 0; i < count; i++) {
        XXH3_64bits_update(&sum, &entries[i], offsetof(acp_motion_entry, first_clip));
        ADD_LIST(&sum, clips, entries[i].first_clip, entries[i].clip_count);
    }
    put_digest(key, count, &sum);
}

acp_result dump_motion_table(dumper *dump, uint32_t id) {
    acp_motion_table table;
    acp_result result = acp_find_motion_table(dump->pack, id, &table);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    put_hex("default_style", table.default_style);
    begin_array("styles");
    for (uint32_t i = 0; i < table.style_count; i++) {
        begin_array(NULL);
        put_hex(NULL, table.styles[i].style);
        put_hex(NULL, table.styles[i].default_motion);
        end_array();
    }
    end_array();
    put_entries("cycles", table.cycles, table.cycle_count, table.clips);
    put_entries("modifiers", table.modifiers, table.modifier_count, table.clips);
    put_entries("links", table.links, table.link_count, table.clips);
    end_line();
    return ACP_OK;
}

acp_result dump_palette_set(dumper *dump, uint32_t id) {
    acp_palette_set set;
    acp_result result = acp_find_palette_set(dump->pack, id, &set);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    begin_array("palettes");
    for (uint32_t i = 0; i < set.palette_count; i++) put_id(NULL, set.palette_ids[i]);
    end_array();
    end_line();
    return ACP_OK;
}

static void add_body(digest *sum, const acp_clothing *clothing, const acp_clothing_body *body) {
    ADD(sum, body->setup_id);
    ADD(sum, body->part_count);
    for (uint32_t i = 0; i < body->part_count; i++) {
        const acp_clothing_part *part = &clothing->parts[body->first_part + i];
        ADD(sum, part->part);
        ADD(sum, part->mesh_id);
        ADD_LIST(sum, clothing->swaps, part->first_swap, part->swap_count);
    }
}

static void add_template(digest *sum, const acp_clothing *clothing, const acp_clothing_template *scheme) {
    ADD(sum, scheme->key);
    ADD(sum, scheme->icon_id);
    ADD(sum, scheme->dye_count);
    for (uint32_t i = 0; i < scheme->dye_count; i++) {
        const acp_dye *dye = &clothing->dyes[scheme->first_dye + i];
        ADD_LIST(sum, clothing->ranges, dye->first_range, dye->range_count);
        ADD(sum, dye->palette_set_id);
    }
}

acp_result dump_clothing(dumper *dump, uint32_t id) {
    acp_clothing clothing;
    acp_result result = acp_find_clothing(dump->pack, id, &clothing);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    digest sum;
    start(&sum);
    for (uint32_t i = 0; i < clothing.body_count; i++) add_body(&sum, &clothing, &clothing.bodies[i]);
    put_digest("bodies", clothing.body_count, &sum);
    for (uint32_t i = 0; i < clothing.template_count; i++)
        add_template(&sum, &clothing, &clothing.templates[i]);
    put_digest("templates", clothing.template_count, &sum);
    end_line();
    return ACP_OK;
}

acp_result dump_script(dumper *dump, uint32_t id) {
    acp_script script;
    acp_result result = acp_find_script(dump->pack, id, &script);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    put_double("length", script.length);
    digest sum;
    start(&sum);
    for (uint32_t i = 0; i < script.hook_count; i++) {
        ADD(&sum, script.hooks[i].time);
        add_hook(&sum, &script.hooks[i]);
    }
    put_digest("hooks", script.hook_count, &sum);
    end_line();
    return ACP_OK;
}

acp_result dump_script_table(dumper *dump, uint32_t id) {
    acp_script_table table;
    acp_result result = acp_find_script_table(dump->pack, id, &table);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    digest sum;
    start(&sum);
    for (uint32_t i = 0; i < table.effect_count; i++) {
        ADD(&sum, table.effects[i].type);
        ADD_LIST(&sum, table.choices, table.effects[i].first_choice, table.effects[i].choice_count);
    }
    put_digest("effects", table.effect_count, &sum);
    end_line();
    return ACP_OK;
}

/* The record has its three counts before its last three doubles, where they would leave padding. */
static uint64_t hash_as_stored(const acp_particles *particles) {
    enum {
        DOUBLES = offsetof(acp_particles, total_seconds),
        COUNTS = offsetof(acp_particles, max_particles),
        REST = offsetof(acp_particles, offset),
    };
    uint8_t stored[sizeof *particles];
    memcpy(stored, particles, sizeof stored);
    memcpy(stored + DOUBLES, (const uint8_t *)particles + COUNTS, REST - COUNTS);
    memcpy(stored + DOUBLES + (REST - COUNTS), (const uint8_t *)particles + DOUBLES, COUNTS - DOUBLES);
    return XXH3_64bits(stored, sizeof stored);
}

acp_result dump_emitter(dumper *dump, uint32_t id) {
    const acp_particles *particles;
    acp_result result = acp_find_emitter(dump->pack, id, &particles);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    put_id("mesh", particles->hardware_mesh_id);
    put_hash("fields", hash_as_stored(particles));
    end_line();
    return ACP_OK;
}
