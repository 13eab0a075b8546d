#include "loader/frames/batcher.h"

#include "loader/render/pipeline_choice.h"
#include "loader/render/radix.h"

/* ---- Where the client has put things ---- */

/* NULL if it is not uploaded. */
static inline const resource *use_texture(batcher *self, uint32_t number) {
    static const resource none = {.binding = NO_BINDING};
    if (number == ACP_NO_INDEX) return &none;
    resource *texture = &self->held->all[number];
    self->texture_count += texture->last_frame != self->held->frame && texture->flags & RESOURCE_UPLOADED;
    return use_resource(self->held, number);
}

static inline triangles shifted(triangles drawn, const resource *geometry) {
    return (triangles){drawn.index_count, drawn.first_index + geometry->shift.first_index,
                       (int32_t)((uint32_t)drawn.vertex_offset + geometry->shift.first_vertex)};
}

bool bind_batch(batcher *self, batch *bound, uint32_t texture_number) {
    const resource *geometry = use_resource(self->held, bound->shape);
    const resource *texture = use_texture(self, texture_number);
    if (!geometry || !texture) {
        self->missing_count++;
        return false;
    }
    bound->state |= STATE_FIELD(BINDING, texture->binding);
    bound->look.layer |= texture->layer;
    bound->drawn = shifted(bound->drawn, geometry);
    return true;
}

static bool bind_detail(batcher *self, detail_kind kind, const acp_detail *detail) {
    self->output->details[kind] = (bound_detail){.binding = ACP_NO_INDEX};
    if (!detail || !detail->texture_id) return false;
    const resource *texture = use_texture(self, texture_number(self->held, detail->texture_index));
    if (texture) self->output->details[kind] = (bound_detail){detail, texture->binding, texture->layer};
    self->missing_count += !texture;
    return texture;
}

batch_settings batcher_begin_frame(batcher *self, uint32_t target, const acp_region *detail) {
    self->blended_count = self->missing_count = self->texture_count = 0;
    batch_settings settings = {.target = target & ~(uint32_t)ACP_TARGET_CELL};
    bind_detail(self, DETAIL_NONE, NULL);
    settings.shells_have_detail = bind_detail(self, DETAIL_SHELL, detail ? &detail->building_detail : NULL);
    settings.rooms_have_detail = bind_detail(self, DETAIL_ROOM, detail ? &detail->cell_detail : NULL);
    return settings;
}

uint32_t begin_stage(batcher *self, bool casts) {
    self->table.casts = casts;
    self->stage++;
    self->copied_count = self->copy_count = self->outfit_count = self->solid_single_count = 0;
    return self->blended_count;
}

static inline void write_instance(acp_frame_instance *instance, const shape_copy *copy, batch_look look) {
    const transform_row east = {0, 0, 0, copy->east}, north = {0, 0, 0, copy->north};
    /* Row by row, or the compiler takes them through the stack. */
    transform_row x, y;
    memcpy(&x, copy->transform->rows[0], sizeof x);
    memcpy(&y, copy->transform->rows[1], sizeof y);
    x += east;
    y += north;
    memcpy(instance->transform.rows[0], &x, sizeof x);
    memcpy(instance->transform.rows[1], &y, sizeof y);
    memcpy(instance->transform.rows[2], copy->transform->rows[2], sizeof x);
    write_look(instance, look, copy->light_key, copy->user_data);
}

/* ---- Single draws ---- */

static void add_single(batcher *self, const shape_copy *copy, batch *made, uint32_t texture, uint32_t scroll,
                       float distance) {
    if (!bind_batch(self, made, texture) || !promise_draws(self->output, 1)) return;
    bool is_blended = made->state >> STATE_BLENDED_SHIFT;
    single_draw *single = !is_blended && self->output->merges
                              ? &self->singles[self->output->capacity - ++self->solid_single_count]
                              : &self->singles[self->blended_count++];
    write_instance(&single->instance, copy, made->look);
    single->instance.scroll = scroll;
    single->state = made->state;
    single->drawn = made->drawn;
    single->shape = made->shape;
    single->sort_key = is_blended ? far_to_near_key(distance) : 0;

    /* Without merging, what is opaque is drawn as it comes, and rooms' cut-outs ahead of what is blended. */
    uint32_t pipeline = single->state >> STATE_PIPELINE_SHIFT & 0x7F;
    if (self->output->merges || is_blended || pipeline == SET_CELL * STEM_COUNT + STEM_CUT_OUT) return;
    add_draw(self->output, single->state, &single->drawn, &single->instance);
    self->blended_count--;
}

void add_singles(batcher *self, const shape_copy *copy, uint32_t first, uint32_t count, float distance) {
    for (const group_draw *draw = &self->table.draws[first], *end = draw + count; draw < end; draw++) {
        batch made = self->table.batches[draw->batch];
        add_single(self, copy, &made, draw->texture, 0, distance);
    }
}

uint32_t pack_scroll(float u, float v) {
    if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) {
        u = isfinite(u) ? u - floorf(u) : 0;
        v = isfinite(v) ? v - floorf(v) : 0;
    }
    return ((uint32_t)(u * 65536 + 0.5f) & 0xFFFF) | (uint32_t)(v * 65536 + 0.5f) << 16;
}

/* Returns the instance's scroll. */
static uint32_t apply_look(const group_table *table, batch *changed, shape_use use,
                           const acp_part_look *look) {
    if (look->opacity < 1) {
        fade_batch(table, changed, use);
        changed->look.opacity *= look->opacity;
    }
    if (look->luminosity >= 0) changed->look.luminosity = look->luminosity;
    if ((look->u == 0 && look->v == 0) || !(changed->look.style & ACP_STYLE_TEXTURED)) return 0;
    /* A texture that scrolls has to repeat. */
    changed->look.style |= ACP_STYLE_REPEAT;
    changed->state |= STATE_FIELD(REPEAT, !table->any_wrap);
    return pack_scroll(look->u, look->v);
}

void add_restyled_copy(batcher *self, const shape_copy *copy, shape_use use, const acp_part_look *look,
                       float distance) {
    const group_table *table = &self->table;
    if (!copy->group) return;
    const group *copied = &table->groups[copy->group];
    self->missing_count += copied->lacking_count;
    for (uint32_t i = 0; i < copied->solid_count + copied->blended_count; i++) {
        const group_draw *draw = &table->draws[copied->first + i];
        batch changed = table->batches[draw->batch];
        uint32_t scroll = apply_look(table, &changed, use, look);
        add_single(self, copy, &changed, draw->texture, scroll, distance);
    }
}

/* ---- Solids: each joins a command, the commands are written, and then their instances ---- */

/* The command's own slot, or the empty one where it would go. */
static uint32_t *slot_of(const batcher *self, run_state state, triangles drawn) {
    uint64_t hash = ((state ^ state >> 32) + drawn.first_index * UINT64_C(0x85EBCA6B)) * 0x9E3779B97F4A7C15u;
    for (uint32_t place = (uint32_t)(hash >> 40);; place++) {
        uint32_t *slot = &self->command_slots[place & self->slot_mask];
        if (*slot == ACP_NO_INDEX) return slot;
        const solid_command *known = &self->commands[*slot];
        if (known->state == state && are_same_triangles(known->drawn, drawn)) return slot;
    }
}

/* Leaves the table less than a quarter full with so many commands. */
static void size_slots(batcher *self, uint32_t count) {
    self->slot_mask = UINT32_MAX >> (__builtin_clz(count) - 2);
    memset(self->command_slots, 0xFF, (self->slot_mask + (size_t)1) * sizeof *self->command_slots);
    for (uint32_t i = 0; i < self->command_count; i++)
        *slot_of(self, self->commands[i].state, self->commands[i].drawn) = i;
}

/* Shapes share their vertices, so draws of different shapes may differ only in their instances. */
static uint32_t find_command(batcher *self, run_state state, triangles drawn) {
    if (self->command_count > self->slot_mask / 2) size_slots(self, self->command_count);
    uint32_t *slot = slot_of(self, state, drawn);
    if (*slot != ACP_NO_INDEX) return *slot;
    self->commands[self->command_count] = (solid_command){state, drawn, 0};
    return *slot = self->command_count++;
}

static inline uint64_t joining(const batcher *self, const resource *texture) {
    return self->stage << STATE_BINDING_BITS | texture->binding;
}

/* False if the geometry or the texture is not uploaded. Apart, so that the loops that seldom call it stay
 * small. */
__attribute__((noinline)) static bool join_batch(batcher *self, batch *made, const resource *texture) {
    /* Batches are mostly met in the order in which they were made. */
    enum { AHEAD = 8 };
    if (self->table.batches + self->table.batch_count - made > AHEAD)
        __builtin_prefetch(&self->held->all[made[AHEAD].shape]);
    const resource *geometry = use_resource(self->held, made->shape);
    if (!geometry || !texture) return false;
    made->command = find_command(self, made->state | STATE_FIELD(BINDING, texture->binding),
                                 shifted(made->drawn, geometry));
    made->joined_in = joining(self, texture);
    return true;
}

/* Gives the draw a command and a layer, and counts its copies towards that command. */
SPECIALIZED void join_draw(batcher *self, group_draw *draw, uint32_t copy_count) {
    const resource *texture = use_texture(self, draw->texture);
    batch *made = &self->table.batches[draw->batch];
    if ((texture && made->joined_in == joining(self, texture)) || join_batch(self, made, texture)) {
        draw->command = made->command;
        draw->layer = made->look.layer | texture->layer;
        self->commands[made->command].count += copy_count;
    } else {
        draw->command = ACP_NO_INDEX;
        self->missing_count += copy_count;
    }
}

static inline group_draw *solids_of(const batcher *self, uint32_t index, const group_draw **end) {
    const group *drawn = &self->table.groups[index];
    *end = &self->table.draws[drawn->first + drawn->solid_count];
    return &self->table.draws[drawn->first];
}

/* An outfit's draws and pose are too short for the processor to learn that they are read in order. */
SPECIALIZED void prefetch_outfit_after(const batcher *self, const outfit_copy *copy, bool with_pose) {
    enum { DRAWS_IN_A_LINE = 64 / sizeof(group_draw) };
    ptrdiff_t left = self->outfits + self->outfit_count - copy;
    if (left > 2) __builtin_prefetch(&self->table.groups[copy[2].group]);
    if (left < 2) return;
    const group *drawn = &self->table.groups[copy[1].group];
    for (uint32_t i = 0; i < drawn->solid_count; i += DRAWS_IN_A_LINE)
        __builtin_prefetch(&self->table.draws[drawn->first + i]);
    const acp_transform *pose = copy[1].pose;
    for (uint64_t parts = with_pose ? copy[1].parts : 0; parts; parts >>= 1) __builtin_prefetch(pose++);
}

static void join_copies(batcher *self) {
    const group_draw *end;
    for (uint32_t i = 0; i < self->copied_count; i++) {
        group *copied = &self->table.groups[self->copied_groups[i]];
        for (group_draw *draw = solids_of(self, self->copied_groups[i], &end); draw < end; draw++)
            join_draw(self, draw, copied->copy_count);
        copied->copy_count = 0;
    }
    for (const outfit_copy *copy = self->outfits; copy < self->outfits + self->outfit_count; copy++) {
        prefetch_outfit_after(self, copy, false);
        uint64_t parts = copy->parts;
        for (group_draw *draw = solids_of(self, copy->group, &end); draw < end; draw++)
            if (parts >> draw->part & 1) join_draw(self, draw, 1);
    }
}

static void write_commands(batcher *self) {
    uint32_t count = self->command_count;
    for (uint32_t i = 0; i < count; i++) self->words[i] = self->commands[i].state | i;
    const uint64_t *sorted = sort_words(self->words, self->words + count, count, STATE_INDEX_BITS);
    for (uint32_t i = 0; i < count; i++) {
        solid_command *next = &self->commands[sorted[i] & ((1u << STATE_INDEX_BITS) - 1)];
        next->count = add_command(self->output, next->state, &next->drawn, next->count);
    }
}

static inline batch_look look_of(const batch *batches, const group_draw *draw) {
    batch_look look = batches[draw->batch].look;
    look.layer = draw->layer;
    return look;
}

static void write_copies(const batcher *self) {
    acp_frame_instance *instances = self->output->instances;
    solid_command *commands = self->commands;
    const batch *batches = self->table.batches;
    const group_draw *end;
    for (const shape_copy *copy = self->copies, *last = copy + self->copy_count; copy < last; copy++)
        for (const group_draw *draw = solids_of(self, copy->group, &end); draw < end; draw++)
            if (draw->command != ACP_NO_INDEX)
                write_instance(&instances[commands[draw->command].count++], copy, look_of(batches, draw));

    for (const outfit_copy *next = self->outfits; next < self->outfits + self->outfit_count; next++) {
        prefetch_outfit_after(self, next, true);
        const outfit_copy copy = *next;
        const spread_transform whole = spread_out(&copy.whole);
        for (const group_draw *draw = solids_of(self, copy.group, &end); draw < end; draw++) {
            if (!(copy.parts >> draw->part & 1) || draw->command == ACP_NO_INDEX) continue;
            acp_frame_instance *instance = &instances[commands[draw->command].count++];
            instance->transform = spread_multiply(&whole, &copy.pose[draw->part]);
            write_look(instance, look_of(batches, draw), 0, copy.user_data);
        }
    }
}

void write_solids(batcher *self) {
    enum { NEW_COMMANDS_IN_AN_OUTFIT = 4 };
    uint32_t guess =
        self->copied_count + self->solid_single_count + NEW_COMMANDS_IN_AN_OUTFIT * self->outfit_count;
    if (!guess) return;
    self->command_count = 0;
    size_slots(self, guess < self->output->capacity ? guess : self->output->capacity);

    single_draw *singles_end = self->singles + self->output->capacity;
    single_draw *singles = singles_end - self->solid_single_count;
    join_copies(self);
    for (single_draw *single = singles; single < singles_end; single++) {
        single->sort_key = find_command(self, single->state, single->drawn);
        self->commands[single->sort_key].count++;
    }
    write_commands(self);
    write_copies(self);
    for (const single_draw *single = singles_end; single-- > singles;)
        self->output->instances[self->commands[single->sort_key].count++] = single->instance;
}

/* ---- Blended draws ---- */

placed_box box_of_blended(const batcher *self, uint32_t index) {
    const single_draw *single = &self->singles[index];
    return (placed_box){stored_mesh(self->held, single->shape)->shape.bounds, single->instance.transform};
}

void drop_blended(batcher *self, uint32_t index) {
    memmove(&self->singles[index], &self->singles[index + 1],
            (--self->blended_count - index) * sizeof *self->singles);
    self->output->promised_count--;
}

void repeat_blended(batcher *self, uint32_t index) {
    if (promise_draws(self->output, 1)) self->singles[self->blended_count++] = self->singles[index];
}

void write_blended(batcher *self, uint32_t mark) {
    uint32_t count = self->blended_count - mark;
    for (uint32_t i = 0; i < count; i++)
        self->words[i] = (uint64_t)self->singles[mark + i].sort_key << 32 | (mark + i);
    const uint64_t *sorted = sort_words(self->words, self->words + count, count, 32);
    for (uint32_t i = 0; i < count; i++) {
        const single_draw *single = &self->singles[(uint32_t)sorted[i]];
        add_draw(self->output, single->state, &single->drawn, &single->instance);
    }
    self->blended_count = mark;
}
