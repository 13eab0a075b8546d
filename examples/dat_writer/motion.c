/* Animation, MotionTable, PhysicsScriptTable, PalSet and ClothingTable. */
#include "examples/dat_writer/pieces.h"

#include <string.h>

static void emit_hooks_of_frame(buffer *out, const animation_def *def, uint32_t frame) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < def->hooks.count; i++) count += def->hooks.items[i].frame == frame;
    emit_u32(out, count);
    for (uint32_t i = 0; i < def->hooks.count; i++)
        if (def->hooks.items[i].frame == frame) emit_hook(out, &def->hooks.items[i].hook);
}

void dat_add_animation(dat_writer *writer, uint32_t id, const animation_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out, def->root_frames != NULL);
    emit_u32(&out, def->part_count);
    emit_u32(&out, def->frame_count);
    for (uint32_t i = 0; def->root_frames && i < def->frame_count; i++) emit_frame(&out, def->root_frames[i]);
    for (uint32_t frame = 0; frame < def->frame_count; frame++) {
        for (size_t part = 0; part < def->part_count; part++)
            emit_frame(&out, def->part_frames ? def->part_frames[(size_t)frame * def->part_count + part]
                                              : (acp_frame){0});
        emit_hooks_of_frame(&out, def, frame);
    }
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

static bool has_bits(acp_vector vector) {
    uint32_t bits[3];
    memcpy(bits, &vector, sizeof bits);
    return bits[0] | bits[1] | bits[2];
}

static void emit_motions(buffer *out, const motion_def *motions, uint32_t count) {
    emit_u32(out, count);
    for (uint32_t i = 0; i < count; i++) {
        const motion_def *motion = &motions[i];
        emit_u32(out, motion->key);
        emit_u8(out, motion->clips.count);
        emit_u8(out, motion->flags);
        emit_u16(out, (has_bits(motion->velocity) ? 1u : 0) | (has_bits(motion->omega) ? 2u : 0));
        EMIT_ITEMS(out, motion->clips);
        if (has_bits(motion->velocity)) EMIT(out, motion->velocity);
        if (has_bits(motion->omega)) EMIT(out, motion->omega);
    }
}

void dat_add_motion_table(dat_writer *writer, uint32_t id, const motion_table_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out, def->default_style);
    EMIT_LIST(&out, def->styles);
    emit_motions(&out, def->cycles.items, def->cycles.count);
    emit_motions(&out, def->modifiers.items, def->modifiers.count);
    emit_u32(&out, def->links.count);
    for (uint32_t i = 0; i < def->links.count; i++) {
        emit_u32(&out, def->links.items[i].key);
        emit_motions(&out, def->links.items[i].motions.items, def->links.items[i].motions.count);
    }
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

void dat_add_script_table(dat_writer *writer, uint32_t id, const script_table_def *def) {
    buffer out = begin_record(id);
    emit_u32(&out, def->effects.count);
    for (uint32_t i = 0; i < def->effects.count; i++) {
        emit_u32(&out, def->effects.items[i].effect);
        EMIT_LIST(&out, def->effects.items[i].rows);
    }
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

void dat_add_palette_set(dat_writer *writer, uint32_t id, const palette_set_def *def) {
    buffer out = begin_record(id);
    EMIT_LIST(&out, def->palette_ids);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}

static void emit_body(buffer *out, const body_def *body) {
    emit_u32(out, body->setup_id);
    emit_u32(out, body->parts.count);
    for (uint32_t i = 0; i < body->parts.count; i++) {
        emit_u32(out, body->parts.items[i].part);
        emit_u32(out, body->parts.items[i].mesh_id);
        EMIT_LIST(out, body->parts.items[i].textures);
    }
}

static void emit_template(buffer *out, const template_def *def) {
    emit_u32(out, def->key);
    emit_u32(out, def->icon_id);
    emit_u32(out, def->dyes.count);
    for (uint32_t i = 0; i < def->dyes.count; i++) {
        EMIT_LIST(out, def->dyes.items[i].ranges);
        emit_u32(out, def->dyes.items[i].palette_set_id);
    }
}

void dat_add_clothing(dat_writer *writer, uint32_t id, const clothing_def *def) {
    buffer out = begin_record(id);
    emit_table_count(&out, def->bodies.count);
    for (uint32_t i = 0; i < def->bodies.count; i++) emit_body(&out, &def->bodies.items[i]);
    emit_table_count(&out, def->templates.count);
    for (uint32_t i = 0; i < def->templates.count; i++) emit_template(&out, &def->templates.items[i]);
    store_record(writer, ACP_DAT_PORTAL, id, out);
}
