#include "baker/dat/region.h"

#include "baker/dat/limits.h"

#include <stddef.h>

enum { REGION_HAS_SOUNDS = 0x1, REGION_HAS_SCENES = 0x2, REGION_HAS_SKY = 0x10, REGION_HAS_MISC = 0x200 };

/* These three are stored as the leading fields of our records. */
enum {
    SKY_OBJECT_SIZE = offsetof(acp_sky_object, sort_center),
    KEYFRAME_SIZE = offsetof(acp_sky_keyframe, first_replacement),
    REPLACEMENT_SIZE = offsetof(acp_sky_replacement, sort_center),
    WORD = sizeof(uint32_t),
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

/* A list whose items are a word and then a list. */
static void skip_tables(cursor *in, uint32_t row_size) {
    for (uint32_t count = read_count(in, 2 * WORD); count; count--) {
        read_u32(in);
        skip_list(in, row_size);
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

static uint32_t read_sky_count(cursor *in, uint32_t least_size) {
    uint32_t count = read_count(in, least_size);
    if (count > MAX_SKY_LIST) cursor_fail(in, ACP_CAUSE_PAST_LIMIT);
    return in->fault ? 0 : count;
}

static void read_keyframe(cursor *in, dat_region *region) {
    acp_sky_keyframe keyframe = {.first_replacement = region->replacement_count};
    read_bytes(in, &keyframe, KEYFRAME_SIZE);
    keyframe.replacement_count = read_sky_count(in, REPLACEMENT_SIZE);
    if (in->fault) return;
    region->keyframes[region->keyframe_count++] = keyframe;
    for (uint32_t i = 0; i < keyframe.replacement_count; i++) {
        acp_sky_replacement replacement = {0};
        read_bytes(in, &replacement, REPLACEMENT_SIZE);
        region->replacements[region->replacement_count++] = replacement;
    }
}

static void read_day_group(cursor *in, dat_region *region, acp_day_group *group) {
    READ(in, group->chance);
    text name = read_text(in);
    group->first_letter = region->letter_count;
    group->letter_count = name.length;
    if (name.letters && name.length)
        memcpy(region->letters + region->letter_count, name.letters, name.length);
    region->letter_count += name.length;

    group->first_object = region->sky_object_count;
    group->object_count = read_sky_count(in, SKY_OBJECT_SIZE);
    for (uint32_t i = 0; i < group->object_count; i++) {
        acp_sky_object object = {0};
        read_bytes(in, &object, SKY_OBJECT_SIZE);
        region->sky_objects[region->sky_object_count++] = object;
    }
    group->first_keyframe = region->keyframe_count;
    group->keyframe_count = read_sky_count(in, KEYFRAME_SIZE);
    for (uint32_t i = 0; i < group->keyframe_count; i++) read_keyframe(in, region);
}

static void read_sky(cursor *in, dat_region *region) {
    /* Room for as many as the record could hold. */
    uint32_t most_letters = in->size, most_objects = in->size / SKY_OBJECT_SIZE;
    uint32_t most_keyframes = in->size / KEYFRAME_SIZE, most_replacements = in->size / REPLACEMENT_SIZE;
    ALLOCATE(in, region->letters, most_letters);
    ALLOCATE(in, region->sky_objects, most_objects);
    ALLOCATE(in, region->keyframes, most_keyframes);
    ALLOCATE(in, region->replacements, most_replacements);

    skip(in, 2 * sizeof(double)); /* tick sizes */
    region->day_group_count = read_count(in, 4 * WORD);
    ALLOCATE(in, region->day_groups, region->day_group_count);
    for (uint32_t i = 0; i < region->day_group_count; i++) read_day_group(in, region, &region->day_groups[i]);
}

static void read_terrain(cursor *in, dat_region *region) {
    region->terrain_color_count = read_count(in, 3 * WORD);
    ALLOCATE(in, region->terrain_colors, region->terrain_color_count);
    for (uint32_t i = 0; i < region->terrain_color_count; i++) {
        read_text(in);
        region->terrain_colors[i] = read_u32(in);
        skip_list(in, WORD); /* scenery */
    }
    skip(in, 2 * WORD);
    READ_LIST(in, region->corner_masks, region->corner_mask_count);
    READ_LIST(in, region->side_masks, region->side_mask_count);
    READ_LIST(in, region->road_masks, region->road_mask_count);
    READ_LIST(in, region->terrain_textures, region->terrain_texture_count);
}

void read_region(cursor *in, dat_region *region) {
    *region = (dat_region){0};
    skip(in, 2 * WORD); /* number and version */
    read_text(in);      /* name */
    skip(in, 8 * WORD); /* the sizes of the land and its squares */
    READ(in, region->land_heights);
    read_calendar(in, &region->calendar);
    uint32_t parts = read_u32(in);
    if (parts & REGION_HAS_SKY) read_sky(in, region);
    if (parts & REGION_HAS_SOUNDS) skip_tables(in, 5 * WORD);
    if (parts & REGION_HAS_SCENES) skip_tables(in, WORD);
    read_terrain(in, region);
    if (parts & REGION_HAS_MISC) skip(in, 6 * WORD);
}
