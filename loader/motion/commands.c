/* Turns commands into clips, by a motion table. docs/motion.md has the rules. */
#include "loader/math/vectors.h"
#include "loader/motion/playback.h"
#include "loader/motion/poses.h"
#include "loader/motion/search.h"
#include "loader/pack/pack.h"

/* Bits of a cycle's flags. */
enum { CYCLE_WITHOUT_MODIFIERS = 0x1, CYCLE_ONLY_FROM_DEFAULT = 0x2 };

/* ---- The table ---- */

static uint32_t key_of(uint32_t style, uint32_t command) {
    return style << 16 | (command & 0xFFFFFF);
}

static const acp_motion_style *find_style(const acp_motion_table *table, uint32_t style) {
    return FIND_ROW(table->styles, table->style_count, style);
}

/* For a style that is known to have one. */
static uint32_t default_motion(const acp_motion_table *table, uint32_t style) {
    const acp_motion_style *found = find_style(table, style);
    return found ? found->default_motion : 0;
}

static const acp_motion_entry *find_cycle(const acp_motion_table *table, uint32_t style, uint32_t command) {
    return FIND_ROW(table->cycles, table->cycle_count, key_of(style, command));
}

static const acp_motion_entry *find_default_cycle(const acp_motion_table *table, uint32_t style) {
    const acp_motion_style *found = find_style(table, style);
    return found ? find_cycle(table, style, found->default_motion) : NULL;
}

static const acp_motion_entry *find_modifier(const acp_motion_table *table, uint32_t style,
                                             uint32_t command) {
    const acp_motion_entry *own = FIND_ROW(table->modifiers, table->modifier_count, key_of(style, command));
    return own ? own : FIND_ROW(table->modifiers, table->modifier_count, key_of(0, command));
}

static int compare_links(const void *a, const void *b) {
    const acp_motion_entry *left = a, *right = b;
    int order = compare_first_words(left, right);
    return order ? order : compare_first_words(&left->command, &right->command);
}

static const acp_motion_entry *stored_link(const acp_motion_table *table, uint32_t style, uint32_t from,
                                           uint32_t to) {
    acp_motion_entry wanted = {.key = key_of(style, from), .command = to};
    return bsearch(&wanted, table->links, table->link_count, sizeof wanted, compare_links);
}

/* A command at a speed. */
typedef acp_modifier order;

static order at_full_speed(uint32_t command) {
    return (order){command, 1};
}

static const acp_motion_entry *find_link(const acp_motion_table *table, uint32_t style, order from,
                                         order to) {
    bool backwards = from.speed < 0 || to.speed < 0;
    const acp_motion_entry *link = backwards ? stored_link(table, style, to.command, from.command)
                                             : stored_link(table, style, from.command, to.command);
    if (link) return link;
    return backwards ? stored_link(table, style, from.command, default_motion(table, style))
                     : stored_link(table, style, 0, to.command);
}

/* ---- The queue and the modifiers ---- */

typedef struct choice {
    acp_player *player;
    acp_motion_table table;
    bool has_played;
} choice;

static void begin_play(choice *work) {
    work->has_played = true;
    if (work->player->clip_count) work->player->clip_count--;
}

static void append(choice *work, const acp_motion_entry *entry, float speed) {
    acp_player *player = work->player;
    for (uint32_t i = 0; entry && i < entry->clip_count; i++) {
        bool is_full = player->clip_count == ACP_MAX_CLIPS;
        if (is_full) memmove(player->clips, player->clips + 1, --player->clip_count * sizeof *player->clips);
        acp_clip *clip = &player->clips[player->clip_count++];
        *clip = work->table.clips[entry->first_clip + i];
        clip->rate *= speed;
        if (is_full || player->clip_count == 1) rewind_player(player);
    }
}

static void append_cycle(choice *work, const acp_motion_entry *cycle, float speed) {
    append(work, cycle, speed);
    work->player->cycle = cycle;
}

static void enter_state(choice *work, const acp_motion_entry *cycle, order state) {
    append_cycle(work, cycle, state.speed);
    if (cycle->flags & CYCLE_WITHOUT_MODIFIERS) work->player->modifier_count = 0;
    work->player->motion = state.command;
    work->player->speed = state.speed;
}

static void remove_modifier(acp_player *player, uint32_t command) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < player->modifier_count; i++)
        if (player->modifiers[i].command != command) player->modifiers[kept++] = player->modifiers[i];
    player->modifier_count = kept;
}

static void add_modifier(acp_player *player, order modifier) {
    remove_modifier(player, modifier.command);
    if (player->modifier_count < ACP_MAX_MODIFIERS) player->modifier_count++;
    memmove(player->modifiers + 1, player->modifiers, (player->modifier_count - 1) * sizeof modifier);
    player->modifiers[0] = modifier;
}

/* ---- A rule for each class. Each returns false, with nothing changed, if it cannot apply. ---- */

static order present_state(const choice *work) {
    return (order){work->player->motion, work->player->speed};
}

static order default_state(const choice *work) {
    return at_full_speed(default_motion(&work->table, work->player->style));
}

static const acp_motion_entry *link_between(const choice *work, order from, order to) {
    return find_link(&work->table, work->player->style, from, to);
}

static bool change_style(choice *work, order style) {
    const acp_motion_table *table = &work->table;
    const acp_motion_entry *cycle = find_default_cycle(table, style.command);
    if (!cycle) return false;
    order now = present_state(work), idle = default_state(work);

    begin_play(work);
    if (now.command != idle.command)
        append(work, link_between(work, now, (order){idle.command, style.speed}), style.speed);
    const acp_motion_entry *link = link_between(work, (order){idle.command, now.speed}, style);
    if (!link) {
        uint32_t usual = table->default_style;
        append(work, link_between(work, idle, at_full_speed(usual)), style.speed);
        link = find_link(table, usual, at_full_speed(default_motion(table, usual)),
                         at_full_speed(style.command));
    }
    append(work, link, style.speed);
    enter_state(work, cycle, (order){default_motion(table, style.command), style.speed});
    work->player->style = style.command;
    return true;
}

static bool change_state(choice *work, order state) {
    acp_player *player = work->player;
    order now = present_state(work), idle = default_state(work);
    const acp_motion_entry *cycle = find_cycle(&work->table, player->style, state.command);
    if (!cycle) cycle = find_cycle(&work->table, work->table.default_style, state.command);
    bool is_same = state.command == now.command, reverses = (state.speed < 0) != (now.speed < 0);
    if (!cycle || (cycle->flags & CYCLE_ONLY_FROM_DEFAULT && !is_same && now.command != idle.command))
        return false;
    if (is_same && !reverses && player->clip_count) {
        if (fabsf(now.speed) > NEGLIGIBLE)
            player->clips[player->clip_count - 1].rate *= state.speed / now.speed;
        player->speed = state.speed;
        return true;
    }

    const acp_motion_entry *first = link_between(work, now, state), *second = NULL;
    if (!first || reverses) {
        first = link_between(work, now, idle);
        second = link_between(work, idle, state);
    }
    begin_play(work);
    append(work, first, second ? now.speed : reverses && now.speed < 0 ? -state.speed : state.speed);
    append(work, second, state.speed);
    enter_state(work, cycle, state);
    if (now.command & ACP_COMMAND_MODIFIER && !is_same && state.command != idle.command)
        add_modifier(player, now);
    return true;
}

static bool act(choice *work, order action) {
    order now = present_state(work), idle = default_state(work);
    const acp_motion_entry *cycle = find_cycle(&work->table, work->player->style, now.command);
    const acp_motion_entry *link = link_between(work, now, action), *before = NULL, *after = NULL;
    if (!link) {
        before = link_between(work, now, idle);
        link = before ? link_between(work, idle, action) : NULL;
        after = link_between(work, idle, now);
    }
    if (!cycle || !link) return false;
    begin_play(work);
    append(work, before, 1);
    append(work, link, action.speed);
    append(work, after, 1);
    append_cycle(work, cycle, now.speed);
    return true;
}

static bool modify(choice *work, order modifier) {
    acp_player *player = work->player;
    const acp_motion_entry *cycle = find_cycle(&work->table, player->style, player->motion);
    if (!cycle || cycle->flags & CYCLE_WITHOUT_MODIFIERS ||
        !find_modifier(&work->table, player->style, modifier.command))
        return false;
    add_modifier(player, modifier);
    return true;
}

static bool apply_rules(choice *work, order given) {
    return (given.command & ACP_COMMAND_STYLE && change_style(work, given)) ||
           (given.command & ACP_COMMAND_STATE && change_state(work, given)) ||
           (given.command & ACP_COMMAND_ACTION && act(work, given)) ||
           (given.command & ACP_COMMAND_MODIFIER && modify(work, given));
}

static bool issue(choice *work, order given) {
    const acp_player *player = work->player;
    bool does_nothing = given.command == player->style || (given.command == default_state(work).command &&
                                                           player->motion & ACP_COMMAND_MODIFIER);
    return does_nothing || apply_rules(work, given);
}

/* ---- The calls ---- */

static void reissue_modifiers(choice *work) {
    order held[ACP_MAX_MODIFIERS];
    uint32_t count = work->player->modifier_count;
    memcpy(held, work->player->modifiers, count * sizeof *held);
    work->player->modifier_count = 0;
    while (count) issue(work, held[--count]);
}

static void sum_velocities(const choice *work) {
    acp_player *player = work->player;
    player->velocity = times(player->cycle->velocity, player->speed);
    player->omega = times(player->cycle->omega, player->speed);
    for (const order *each = player->modifiers; each < player->modifiers + player->modifier_count; each++) {
        const acp_motion_entry *entry = find_modifier(&work->table, player->style, each->command);
        if (!entry) continue;
        player->velocity = vector_moved(player->velocity, entry->velocity, each->speed);
        player->omega = vector_moved(player->omega, entry->omega, each->speed);
    }
}

static acp_result begin_choice(acp_player *player, uint32_t table_id, choice *work) {
    *work = (choice){.player = player};
    return table_id ? acp_find_motion_table(player->pack, table_id, &work->table) : ACP_NOT_FOUND;
}

static acp_result end_choice(choice *work) {
    if (work->has_played) reissue_modifiers(work);
    sum_velocities(work);
    return show_frames(work->player);
}

acp_result acp_play_motion(acp_player *player, uint32_t command, float speed) {
    if (!isfinite(speed)) return ACP_BAD_ARGUMENT;
    choice work;
    acp_result result = begin_choice(player, player->motion_table_id, &work);
    if (result != ACP_OK) return result;
    return issue(&work, (order){command, speed}) ? end_choice(&work) : ACP_NOT_FOUND;
}

acp_result acp_stop_motion(acp_player *player, uint32_t command) {
    choice work;
    acp_result result = begin_choice(player, player->motion_table_id, &work);
    if (result != ACP_OK) return result;
    if (!(command & ACP_COMMAND_STATE) || command != player->motion)
        remove_modifier(player, command);
    else if (!apply_rules(&work, default_state(&work)))
        return ACP_NOT_FOUND;
    return end_choice(&work);
}

static acp_result loop_animation(acp_player *player, uint32_t id) {
    acp_animation animation;
    acp_result result = acp_find_animation(player->pack, id, &animation);
    if (result != ACP_OK || !animation.frame_count) return ignore_absence(result);
    player->clips[player->clip_count++] = (acp_clip){id, 0, animation.frame_count - 1, DEFAULT_RATE};
    return show_frames(player);
}

acp_result acp_start_player(const acp_pack *pack, uint32_t setup_id, uint32_t motion_table_id,
                            acp_player *player) {
    acp_setup setup;
    acp_result result = acp_find_setup(pack, setup_id, &setup);
    if (result != ACP_OK) return result;
    *player = (acp_player){.pack = pack,
                           .parts = setup.parts,
                           .rest_frames = rest_frames_of(&setup),
                           .part_count = setup.part_count,
                           .speed = 1};

    choice work;
    result = begin_choice(player, motion_table_id ? motion_table_id : setup.traits->motion_table_id, &work);
    if (ignore_absence(result) != ACP_OK) return result;
    const acp_motion_entry *cycle =
        result == ACP_OK ? find_default_cycle(&work.table, work.table.default_style) : NULL;
    if (!cycle) return loop_animation(player, setup.traits->animation_id);
    player->motion_table_id = work.table.id;
    player->style = work.table.default_style;
    enter_state(&work, cycle, default_state(&work));
    return end_choice(&work);
}
