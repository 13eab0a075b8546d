#include "cli/commands/query_motion/query.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/words.h"
#include "frontend/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct order {
    uint32_t command;
    float speed;
    bool stops;
} order;

static bool parse_order(const char *text, order *parsed) {
    char digits[sizeof "0x00000000"] = "";
    size_t length = strcspn(text, ":");
    if (length >= sizeof digits) return false;
    memcpy(digits, text, length);
    const char *rest = text + length;
    *parsed = (order){.speed = 1, .stops = strcmp(rest, ":stop") == 0};
    return parse_hex(digits, &parsed->command) &&
           (!*rest || parsed->stops || parse_numbers(rest + 1, 1, &parsed->speed));
}

static int convert_order(argument *given, acp_error *error) {
    if (parse_order(given->text, &(order){0})) return EXIT_DONE;
    return MISUSE(error, "--do takes a command in hex, then perhaps :SPEED or :stop, not '%s'", given->text);
}

static const parameter setup_operand = {"the setup's id", "SETUP", .flags = OPERAND | REQUIRED, convert_id};
static const parameter table_option = {"motion-table", "ID", "use this motion table and not the setup's",
                                       .convert = convert_id};
static const parameter do_option = {"do", "C[:SPEED|:stop]", "give the command C, in hex, at time 0", REPEATS,
                                    convert_order};
static const parameter since_option = {"since", "T0", "list only the hooks after this many seconds",
                                       .convert = convert_seconds};
static const parameter time_option = {"time", "T", "the seconds to play, up to 3600 (default: 0)",
                                      .convert = convert_seconds};
static const parameter smooth_option = {"smooth", .help = "blend between frames"};

/* ---- Playing ---- */

typedef struct performance {
    acp_player ordered, player; /* after the commands, and as time goes on */
    uint32_t refused_count;
    acp_transform root;
    acp_hook_list fired;
    bool is_json;
} performance;

static acp_result give_orders(const arguments *given, performance *played) {
    for (const argument *each = find_argument(given, &do_option); each; each = next_argument(given, each)) {
        order next = {0};
        parse_order(each->text, &next);
        acp_result result = next.stops ? acp_stop_motion(&played->ordered, next.command)
                                       : acp_play_motion(&played->ordered, next.command, next.speed);
        if (result != ACP_OK && result != ACP_NOT_FOUND) return result;
        played->refused_count += result == ACP_NOT_FOUND;
    }
    played->player = played->ordered;
    return ACP_OK;
}

static uint32_t clips_played(const performance *played) {
    return played->ordered.clip_count - played->player.clip_count;
}

/* A step that finds the list of hooks too short is taken again with a longer one. */
static acp_result step_with_hooks(performance *played, double seconds, acp_transform *travel) {
    const acp_player before = played->player;
    acp_hook_list *fired = &played->fired;
    for (;;) {
        fired->count = fired->dropped_count = 0;
        acp_result result = acp_advance_player(&played->player, seconds, travel, fired);
        if (result != ACP_OK || !fired->dropped_count) return result;
        uint64_t needed = (uint64_t)fired->count + fired->dropped_count;
        free(fired->hooks);
        fired->hooks = needed < UINT32_MAX ? calloc((size_t)needed, sizeof *fired->hooks) : NULL;
        if (!fired->hooks) return ACP_OUT_OF_MEMORY;
        fired->capacity = (uint32_t)needed;
        played->player = before;
    }
}

static void show_hook(const performance *played, uint32_t clip, const acp_fired_hook *fired) {
    if (!played->is_json) {
        print("Clip %" PRIu32 ", frame %" PRIu32 ": a hook of type %" PRIu32 "\n", clip, fired->frame,
              fired->hook->type);
        return;
    }
    begin_array(NULL);
    put_integer(NULL, clip);
    put_integer(NULL, fired->frame);
    put_integer(NULL, fired->hook->type);
    end_array();
}

/* Hooks are shown as they fire, since an hour can hold millions. */
static acp_result play_for(performance *played, double seconds, bool shows_hooks) {
    for (int done = 0; done < seconds; done++) {
        uint32_t first_clip = clips_played(played);
        double step = fmin(seconds - done, 1);
        acp_transform travel;
        acp_result result = shows_hooks ? step_with_hooks(played, step, &travel)
                                        : acp_advance_player(&played->player, step, &travel, NULL);
        if (result != ACP_OK) return result;
        acp_multiply_transforms(&played->root, &travel, &played->root);
        for (uint32_t i = 0; i < played->fired.count; i++)
            show_hook(played, first_clip + played->fired.hooks[i].clip, &played->fired.hooks[i]);
    }
    return ACP_OK;
}

/* ---- Answering ---- */

static void put_choices(const acp_player *player, uint32_t refused_count) {
    begin_line();
    put_id("style", player->style);
    put_id("motion", player->motion);
    put_float("speed", player->speed);
    begin_array("modifiers");
    for (uint32_t i = 0; i < player->modifier_count; i++) {
        begin_array(NULL);
        put_id(NULL, player->modifiers[i].command);
        put_float(NULL, player->modifiers[i].speed);
        end_array();
    }
    end_array();
    put_integer("refused", refused_count);
    PUT_FLOATS("velocity", player->velocity);
    PUT_FLOATS("omega", player->omega);
    begin_array("clips");
    for (const acp_clip *clip = player->clips; clip < player->clips + player->clip_count; clip++) {
        begin_array(NULL);
        put_id(NULL, clip->animation_id);
        put_integer(NULL, clip->low);
        put_integer(NULL, clip->high);
        put_float(NULL, clip->rate);
        end_array();
    }
    end_array();
    begin_array("hooks");
}

static void put_outcome(const performance *played, const acp_transform *parts) {
    end_array();
    if (played->player.clip_count) {
        put_integer("clip", clips_played(played));
        put_integer("frame", played->player.frame);
    } else {
        put_null("clip");
        put_null("frame");
    }
    PUT_FLOATS("root", played->root);
    begin_array("parts");
    for (uint32_t i = 0; i < played->player.part_count; i++) PUT_FLOATS(NULL, parts[i]);
    end_array();
    end_line();
}

static void print_choices(const acp_player *player, uint32_t refused_count) {
    if (player->motion_table_id)
        print("Style %s, motion %s at speed %g\n", spell_id(player->style).text,
              spell_id(player->motion).text, player->speed);
    else
        print("No motion table that can be played\n");
    for (uint32_t i = 0; i < player->modifier_count; i++)
        print("Modifier %s at speed %g\n", spell_id(player->modifiers[i].command).text,
              player->modifiers[i].speed);
    if (refused_count) print("%" PRIu32 " command%s refused\n", refused_count, plural(refused_count));
    acp_vector velocity = player->velocity, omega = player->omega;
    print("Velocity %g, %g, %g; omega %g, %g, %g\n", velocity.x, velocity.y, velocity.z, omega.x, omega.y,
          omega.z);
    for (uint32_t i = 0; i < player->clip_count; i++) {
        acp_clip clip = player->clips[i];
        print("Clip %" PRIu32 ": %s, frames %" PRIu32 " to %" PRIu32 " at %g a second\n", i,
              spell_id(clip.animation_id).text, clip.low, clip.high, clip.rate);
    }
}

static void print_outcome(const performance *played, const acp_transform *parts) {
    if (played->player.clip_count)
        print("Showing frame %" PRIu32 " of clip %" PRIu32 "\n", played->player.frame, clips_played(played));
    else
        print("At rest\n");
    print_transform("Root", &played->root);
    for (uint32_t i = 0; i < played->player.part_count; i++) {
        char label[sizeof "Part 4294967295"];
        snprintf(label, sizeof label, "Part %" PRIu32, i);
        print_transform(label, &parts[i]);
    }
}

static acp_result perform(const arguments *given, performance *played, acp_transform *parts) {
    double time = given_real(given, &time_option), since = fmin(given_real(given, &since_option), time);
    acp_result result = give_orders(given, played);
    if (result == ACP_OK) result = play_for(played, since, false);
    if (result != ACP_OK) return result;
    (played->is_json ? put_choices : print_choices)(&played->ordered, played->refused_count);
    result = play_for(played, time - since, true);
    if (result != ACP_OK) return result;
    acp_get_pose(&played->player, is_given(given, &smooth_option) ? ACP_POSE_SMOOTH : 0, parts);
    (played->is_json ? put_outcome : print_outcome)(played, parts);
    return ACP_OK;
}

static int run_pose(const arguments *given, const acp_pack *pack, acp_error *error) {
    performance played = {.is_json = is_given(given, &json_option)};
    acp_frame_transform(&(acp_frame){.rotation.w = 1}, &played.root);
    uint32_t id = given_number(given, &setup_operand);
    acp_result result = acp_start_player(pack, id, given_number(given, &table_option), &played.ordered);
    if (result != ACP_OK) return check_found(result, given, pack, id, " as a setup", error);
    if (!acp_has_kind(pack, ACP_KIND_ANIMATION))
        say("%s was baked without animations; an update with the DATs adds them", given->pack);
    else if (is_given(given, &table_option) &&
             played.ordered.motion_table_id != given_number(given, &table_option))
        say("%s is not a motion table that can be played", given_text(given, &table_option));

    acp_transform *parts = calloc(played.ordered.part_count + (size_t)1, sizeof *parts);
    result = parts ? perform(given, &played, parts) : ACP_OUT_OF_MEMORY;
    free(parts);
    free(played.fired.hooks);
    return check_read(result, given->pack, error);
}

const command pose_command = {
    .name = "query pose",
    .summary = "Play commands on a setup, and show its clips, hooks and pose",
    .details = "Without a motion table that can be played, the setup loops its default animation.",
    .takes = {&pack_operand, &setup_operand, &table_option, &do_option, &since_option, &time_option,
              &smooth_option, &json_option},
    .run_on_pack = run_pose,
};
