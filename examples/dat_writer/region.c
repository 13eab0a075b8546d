/* Region and Scene. */
#include "examples/dat_writer/pieces.h"

#include <string.h>

enum { REGION_RECORD_ID = 0x13000000 };
enum { HAS_SOUNDS = 0x1, HAS_SCENES = 0x2, HAS_SKY = 0x10, HAS_CLOSING_WORDS = 0x200 };

static const acp_calendar retail_calendar = {
    .zero_time_of_year = 3600, .zero_year = 10, .day_length = 7620, .days_per_year = 360};

static const keyframe_def clear_light = {.light = {.light_brightness = 0.7f,
                                                   .light_heading = 90,
                                                   .light_pitch = 60,
                                                   .light_color = 0xFFFFFFFF,
                                                   .ambient_brightness = 0.3f,
                                                   .ambient_color = 0xFFFFFFFF,
                                                   .fog_start = 500,
                                                   .fog_end = 2000,
                                                   .fog_color = 0xFFA0C0E0,
                                                   .fog_mode = 1}};

static const day_group_def clear_day = {.name = "Clear", .chance = 100, .keyframes = {&clear_light, 1}};

static void emit_text(buffer *out, const char *text) {
    uint32_t length = text ? (uint32_t)strlen(text) : 0;
    emit_u16(out, length < 0xFFFF ? length : 0xFFFF);
    if (length >= 0xFFFF) emit_u32(out, length);
    buffer_append(out, text, length);
    buffer_align(out, 4);
}

static void emit_land(buffer *out, const float *heights) {
    const struct {
        int32_t blocks[2];
        float square_size;
        int32_t squares_per_block, vertices_per_square;
        float max_object_height, sky_height, road_width;
    } land = {{255, 255}, 24, 8, 1, 200, 1000, 5};
    EMIT(out, land);
    for (uint32_t i = 0; i < ACP_HEIGHT_STEPS; i++) emit_f32(out, heights ? heights[i] : 2 * (float)i);
}

static void emit_calendar(buffer *out, const acp_calendar *calendar) {
    EMIT(out, calendar->zero_time_of_year);
    emit_u32(out, calendar->zero_year);
    EMIT(out, calendar->day_length);
    emit_u32(out, calendar->days_per_year);
    emit_text(out, "Year");
    /* One time of day, one weekday and one season. */
    emit_u32(out, 1);
    emit_zero_words(out, 2);
    emit_text(out, "Day");
    emit_u32(out, 1);
    emit_text(out, "Weekday");
    emit_u32(out, 1);
    emit_u32(out, 0);
    emit_text(out, "Summer");
}

/* The leading fields of an acp_ record, up to those that the baker works out. */
#define EMIT_UP_TO(out, type, value, field) buffer_append(out, &(value), offsetof(type, field))

static void emit_day_group(buffer *out, const day_group_def *group, bool without_scripts) {
    EMIT(out, group->chance);
    emit_text(out, group->name);
    emit_u32(out, group->objects.count);
    for (uint32_t i = 0; i < group->objects.count; i++) {
        const acp_sky_object *object = &group->objects.items[i];
        EMIT_UP_TO(out, acp_sky_object, *object, script_id);
        if (!without_scripts) emit_u32(out, object->script_id);
        emit_u32(out, object->properties);
    }
    emit_u32(out, group->keyframes.count);
    for (uint32_t i = 0; i < group->keyframes.count; i++) {
        const keyframe_def *keyframe = &group->keyframes.items[i];
        EMIT_UP_TO(out, acp_sky_keyframe, keyframe->light, first_replacement);
        emit_u32(out, keyframe->replacements.count);
        for (uint32_t j = 0; j < keyframe->replacements.count; j++)
            EMIT_UP_TO(out, acp_sky_replacement, keyframe->replacements.items[j], sort_center);
    }
}

static void emit_sky(buffer *out, const region_def *def) {
    const double tick_sizes[] = {0.8, 15};
    EMIT(out, tick_sizes);
    emit_u32(out, def->day_groups.count ? def->day_groups.count : 1);
    if (!def->day_groups.count) emit_day_group(out, &clear_day, false);
    for (uint32_t i = 0; i < def->day_groups.count; i++)
        emit_day_group(out, &def->day_groups.items[i], def->without_sky_scripts);
}

static void emit_sounds(buffer *out) {
    const uint32_t one_sound[] = {1, 0x20000001, 1, 70, 0, 0, 0, 0};
    EMIT(out, one_sound);
}

static void emit_scene_types(buffer *out, const region_def *def) {
    emit_u32(out, def->scene_types.count);
    for (uint32_t i = 0; i < def->scene_types.count; i++) {
        emit_u32(out, 0); /* its sounds */
        EMIT_LIST(out, def->scene_types.items[i]);
    }
}

static void emit_terrain_textures(buffer *out, const region_def *def) {
    const acp_detail details[] = {{0}, def->building_detail, def->cell_detail};
    uint32_t count = def->terrain_textures.count;
    for (uint32_t i = count; i < 3; i++)
        if (details[i].texture_id) count = i + 1;
    emit_u32(out, count);
    for (uint32_t i = 0; i < count; i++) {
        acp_terrain_texture texture = {.terrain_type = i};
        if (i < def->terrain_textures.count) texture = def->terrain_textures.items[i];
        if (i < 3 && details[i].texture_id) {
            texture.detail_texture_id = details[i].texture_id;
            texture.detail_tiling = details[i].tiling;
        }
        EMIT(out, texture);
    }
}

static void emit_terrain(buffer *out, const region_def *def) {
    emit_u32(out, def->terrain_colors.count);
    for (uint32_t i = 0; i < def->terrain_colors.count; i++) {
        word_list slots = i < def->terrain_slots.count ? def->terrain_slots.items[i] : (word_list){0};
        emit_text(out, "Ground");
        emit_u32(out, def->terrain_colors.items[i]);
        EMIT_LIST(out, slots);
    }
    const uint32_t kind_and_size[] = {0, 1024};
    EMIT(out, kind_and_size);
    EMIT_LIST(out, def->corner_masks);
    EMIT_LIST(out, def->side_masks);
    EMIT_LIST(out, def->road_masks);
    emit_terrain_textures(out, def);
}

void dat_add_region(dat_writer *writer, const region_def *def) {
    const uint32_t number_and_version[] = {1, 3}, unused_parts = HAS_SOUNDS | HAS_CLOSING_WORDS;
    bool has_scenes = def->with_unused_parts || def->scene_types.count;
    buffer out = begin_record(REGION_RECORD_ID);
    EMIT(&out, number_and_version);
    emit_text(&out, "World");
    emit_land(&out, def->land_heights);
    emit_calendar(&out, def->calendar.day_length != 0 ? &def->calendar : &retail_calendar);
    emit_u32(&out, (def->without_sky ? 0u : HAS_SKY) | (def->with_unused_parts ? unused_parts : 0) |
                       (has_scenes ? HAS_SCENES : 0u));
    if (!def->without_sky) emit_sky(&out, def);
    if (def->with_unused_parts) emit_sounds(&out);
    if (has_scenes) emit_scene_types(&out, def);
    emit_terrain(&out, def);
    if (def->with_unused_parts) emit_zero_words(&out, 6);
    store_record(writer, ACP_DAT_PORTAL, REGION_RECORD_ID, out);
}

void dat_add_scene(dat_writer *writer, uint32_t id, const scene_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out, def->objects.count);
    for (uint32_t i = 0; i < def->objects.count; i++) {
        const scene_object_def *object = &def->objects.items[i];
        emit_u32(&out, object->model_id);
        emit_frame(&out, object->frame);
        buffer_append(&out, (const uint8_t *)object + offsetof(scene_object_def, frequency),
                      sizeof *object - offsetof(scene_object_def, frequency));
    }
    store_record(writer, ACP_DAT_PORTAL, id, out);
}
