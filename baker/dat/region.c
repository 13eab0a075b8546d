#include "baker/dat/region.h"

#include "baker/dat/limits.h"

#include <stddef.h>

enum { REGION_HAS_SOUNDS = 0x1, REGION_HAS_SCENES = 0x2, REGION_HAS_SKY = 0x10, REGION_HAS_MISC = 0x200 };

/* These three are stored as the leading fields of our records. */
enum {
    SKY_OBJECT_START = offsetof(acp_sky_object, script_id),
    KEYFRAME_SIZE = offsetof(acp_sky_keyframe, first_replacement),
    REPLACEMENT_SIZE = offsetof(acp_sky_replacement, sort_center),
    WORD = sizeof(uint32_t),
    LEAST_SKY_OBJECT_SIZE = SKY_OBJECT_START + WORD,
};

typedef struct text {
    const uint8_t *letters;
    uint32_t length;
} text;

static text read_text(cursor *in) {
    uint32_t length = read_u16(in);
    length = possible_count(in, length == 0xFFFF ? read_u32(in) : length, 1);
    const uint8_t *letters = skip(in, length);
    skip_padding(in);
    return (text){letters, length};
}

/* A list whose items are some words and then a text. */
static void skip_names(cursor *in, uint32_t word_count) {
    for (uint32_t count = read_count(in, WORD); count; count--) {
        skip(in, word_count * WORD);
        read_text(in);
    }
}

static void skip_sounds(cursor *in) {
    for (uint32_t count = read_count(in, 2 * WORD); count; count--) {
        read_u32(in);
        skip_list(in, 5 * WORD);
    }
}

static void read_calendar(cursor *in, acp_calendar *calendar) {
    READ(in, calendar->zero_time_of_year);
    READ(in, calendar->zero_year);
    READ(in, calendar->day_length);
    READ(in, calendar->days_per_year);
    read_text(in);     /* the era */
    skip_names(in, 2); /* times of day */
    skip_names(in, 0); /* days of the week */
    skip_names(in, 1); /* seasons */
}

static void read_keyframe(cursor *in, dat_region *region) {
    acp_sky_keyframe keyframe = {.first_replacement = region->replacement_count};
    read_bytes(in, &keyframe, KEYFRAME_SIZE);
    keyframe.replacement_count = read_limited_count(in, REPLACEMENT_SIZE, MAX_SKY_LIST);
    if (in->fault) return;
    region->keyframes[region->keyframe_count++] = keyframe;
    for (uint32_t i = 0; i < keyframe.replacement_count; i++) {
        acp_sky_replacement replacement = {0};
        read_bytes(in, &replacement, REPLACEMENT_SIZE);
        region->replacements[region->replacement_count++] = replacement;
    }
}

static void read_day_group(cursor *in, dat_region *region, bool has_scripts, acp_day_group *group) {
    READ(in, group->chance);
    text name = read_text(in);
    group->first_letter = region->letter_count;
    group->letter_count = name.length;
    if (name.letters && name.length)
        memcpy(region->letters + region->letter_count, name.letters, name.length);
    region->letter_count += name.length;

    group->first_object = region->sky_object_count;
    group->object_count = read_limited_count(in, LEAST_SKY_OBJECT_SIZE, MAX_SKY_LIST);
    for (uint32_t i = 0; i < group->object_count; i++) {
        acp_sky_object object = {0};
        read_bytes(in, &object, SKY_OBJECT_START);
        if (has_scripts) READ(in, object.script_id);
        READ(in, object.properties);
        if (in->fault) return;
        region->sky_objects[region->sky_object_count++] = object;
    }
    group->first_keyframe = region->keyframe_count;
    group->keyframe_count = read_limited_count(in, KEYFRAME_SIZE, MAX_SKY_LIST);
    for (uint32_t i = 0; i < group->keyframe_count; i++) read_keyframe(in, region);
}

static void read_sky(cursor *in, dat_region *region, bool has_scripts) {
    /* Room for as many as the record could hold. */
    uint32_t most_letters = in->size, most_objects = in->size / LEAST_SKY_OBJECT_SIZE;
    uint32_t most_keyframes = in->size / KEYFRAME_SIZE, most_replacements = in->size / REPLACEMENT_SIZE;
    ALLOCATE(in, region->letters, most_letters);
    ALLOCATE(in, region->sky_objects, most_objects);
    ALLOCATE(in, region->keyframes, most_keyframes);
    ALLOCATE(in, region->replacements, most_replacements);

    skip(in, 2 * sizeof(double)); /* tick sizes */
    region->day_group_count = read_count(in, 4 * WORD);
    ALLOCATE(in, region->day_groups, region->day_group_count);
    for (uint32_t i = 0; i < region->day_group_count; i++)
        read_day_group(in, region, has_scripts, &region->day_groups[i]);
}

/* Adds a list to a pool that has room for every word of the record, and gives the list's length. */
static uint32_t read_into_pool(cursor *in, uint32_t *pool, uint32_t *pool_count) {
    uint32_t count = read_count(in, WORD);
    if (count) read_bytes(in, pool + *pool_count, count * sizeof *pool);
    *pool_count += count;
    return count;
}

static void read_scene_types(cursor *in, dat_region *region) {
    uint32_t most_ids = in->size / WORD;
    ALLOCATE(in, region->scene_ids, most_ids);
    region->scene_type_count = read_count(in, 2 * WORD);
    ALLOCATE(in, region->scene_types, region->scene_type_count);
    for (uint32_t i = 0; i < region->scene_type_count; i++) {
        read_u32(in); /* its sounds */
        region->scene_types[i].first_choice = region->scene_id_count;
        region->scene_types[i].choice_count = read_into_pool(in, region->scene_ids, &region->scene_id_count);
    }
}

static void read_terrain(cursor *in, dat_region *region) {
    uint32_t most_slots = in->size / WORD;
    ALLOCATE(in, region->slots, most_slots);
    region->terrain_color_count = read_count(in, 3 * WORD);
    ALLOCATE(in, region->terrain_colors, region->terrain_color_count);
    ALLOCATE(in, region->terrain_slots, region->terrain_color_count);
    for (uint32_t i = 0; i < region->terrain_color_count; i++) {
        read_text(in);
        region->terrain_colors[i] = read_u32(in);
        region->terrain_slots[i].first_slot = region->slot_count;
        region->terrain_slots[i].slot_count = read_into_pool(in, region->slots, &region->slot_count);
    }
    skip(in, 2 * WORD);
    READ_LIST(in, region->corner_masks, region->corner_mask_count);
    READ_LIST(in, region->side_masks, region->side_mask_count);
    READ_LIST(in, region->road_masks, region->road_mask_count);
    READ_LIST(in, region->terrain_textures, region->terrain_texture_count);
}

static void read_layout(cursor *in, dat_region *region, bool has_sky_scripts) {
    *region = (dat_region){0};
    skip(in, 2 * WORD); /* number and version */
    read_text(in);      /* name */
    skip(in, 8 * WORD); /* the sizes of the land and its squares */
    READ(in, region->land_heights);
    read_calendar(in, &region->calendar);
    uint32_t parts = read_u32(in);
    if (parts & REGION_HAS_SKY) read_sky(in, region, has_sky_scripts);
    if (parts & REGION_HAS_SOUNDS) skip_sounds(in);
    if (parts & REGION_HAS_SCENES) read_scene_types(in, region);
    read_terrain(in, region);
    if (parts & REGION_HAS_MISC) skip(in, 6 * WORD);
}

static bool fills_record(const cursor *in) {
    return !in->fault && in->at == in->size;
}

/* Before July 2012 a sky object had no script, and only the record's length tells the two layouts apart. */
void read_region(cursor *in, dat_region *region) {
    cursor again = *in;
    read_layout(in, region, true);
    if (fills_record(in)) return;
    dat_region older;
    read_layout(&again, &older, false);
    if (!fills_record(&again)) return;
    *in = again;
    *region = older;
}

dat_scene read_scene(cursor *in) {
    enum { LEADING_SIZE = offsetof(acp_scene_object, align) };
    dat_scene scene = {.object_count =
                           read_limited_count(in, LEADING_SIZE + 3 * WORD, ACP_MAX_SCENE_OBJECTS)};
    ALLOCATE(in, scene.objects, scene.object_count);
    for (uint32_t i = 0; i < scene.object_count; i++) {
        read_bytes(in, &scene.objects[i], LEADING_SIZE);
        scene.objects[i].align = read_u32(in) != 0;
        read_u32(in); /* unused */
        scene.objects[i].server = read_u32(in) != 0;
    }
    return scene;
}
