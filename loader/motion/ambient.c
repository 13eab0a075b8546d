#include "loader/motion/ambient.h"

#include "loader/assets/models.h"
#include "loader/math/vectors.h"
#include "loader/motion/clock.h"
#include "loader/motion/emission.h"
#include "loader/motion/looks.h"
#include "loader/motion/poses.h"
#include "loader/pack/pack.h"

/* An endless emitter has already run for between this long and twice as long at time 0. */
static const double head_start = 60;

/* From 0 up to the period, whatever the time. */
static double place_in_period(double time, double period) {
    double place = time - floor(time / period) * period;
    return place >= 0 && place < period ? place : 0;
}

/* ---- When an emitter's particles are born ---- */

/* Each of `slots` places holds one particle after another, a cycle apart. That keeps the rate of births and
 * the number alive close to a running emitter's, and gives the particles at any time without a history. */
typedef struct schedule {
    uint32_t slots, initial;
    double interval, cycle;
    double birth_limit, last_birth; /* a count and a time; both are infinite for an endless emitter */
    double period;                  /* after which one that ends is started again, or 0 */
    uint32_t run_count;             /* how many of its runs can have particles at once */
} schedule;

static bool is_endless(const schedule *births) {
    return isinf(births->birth_limit) && isinf(births->last_birth);
}

static bool replaces_itself(const planned_emitter *emitter) {
    return emitter->hook->value && emitter->hook->type == ACP_HOOK_START_EMITTER;
}

/* A script that repeats starts an emitter again: in place of the last run, once that has ended, or, with no
 * instance, beside it. Then as many starts are skipped as leaves two runs at once. */
static void plan_restarts(const planned_emitter *emitter, double repeat, double life, schedule *births) {
    double last = (births->birth_limit - births->initial) * births->cycle / births->slots;
    double seconds = fmin(births->last_birth, last) + life;
    births->run_count = emitter->hook->value ? 1 : 2;
    births->period = repeat * (replaces_itself(emitter) ? 1 : ceil(seconds / (births->run_count * repeat)));
    if (!isfinite(births->period)) births->period = 0;
}

static schedule schedule_of(const ambient *object, const planned_emitter *emitter) {
    const acp_particles *settings = emitter->settings;
    double repeat = object->plan.scripts[emitter->script].repeat;
    uint32_t most = count_within(settings->max_particles, AMBIENT_PARTICLE_ROOM);
    double life = longest_lifespan(settings);
    schedule births = {
        .initial = count_within(settings->initial_particles, most),
        .interval =
            (floor(never_negative(settings->birth_rate) / UPDATE_SECONDS + SAME_TIME) + 1) * UPDATE_SECONDS,
        .birth_limit = settings->total_particles ? (double)settings->total_particles : INFINITY,
        .last_birth = emitter->seconds,
        .run_count = 1,
    };
    if (!(life > 0)) return (schedule){0};
    if (repeat > 0 && replaces_itself(emitter)) births.last_birth = fmin(births.last_birth, repeat);
    if (settings->total_seconds > 0) births.last_birth = fmin(births.last_birth, settings->total_seconds);
    if (!(settings->emitter_type & BIRTHS_BY_TIME) || !isfinite(births.interval)) {
        births.birth_limit = 0;
        births.interval = UPDATE_SECONDS;
    }
    births.birth_limit = fmax(births.birth_limit, births.initial);

    if (is_endless(&births)) births.initial = 0;
    double needed = fmin(ceil(life / births.interval) + births.initial, births.birth_limit);
    births.slots = needed < most ? (uint32_t)needed : most;
    if (!births.slots) return births;
    births.cycle = fmax(life, (births.slots - births.initial) * births.interval);
    /* Uneven lifespans break up the bursts of an emitter that has to wait for room. */
    if (is_endless(&births) && settings->lifespan_spread != 0 && births.cycle < head_start)
        births.interval = births.cycle / births.slots;
    if (!is_endless(&births) && repeat > 0) plan_restarts(emitter, repeat, life, &births);
    return births;
}

/* ---- Reading a setup ---- */

static float furthest_origin(const acp_frame *frames, size_t count) {
    float squared = 0;
    for (size_t i = 0; frames && i < count; i++)
        squared = fmaxf(squared, vector_dot(frames[i].origin, frames[i].origin));
    return sqrtf(squared);
}

static void note_movement(ambient *found, const acp_hook *hooks, uint32_t count) {
    for (const acp_hook *hook = hooks; hook < hooks + count; hook++) {
        if (hook->type == ACP_HOOK_OMEGA && isfinite(vector_size_of(hook->numbers.omega)))
            found->omega = hook->numbers.omega;
        if (hook->type == ACP_HOOK_SCALE && isfinite(hook->numbers.ramp.end))
            found->scale = hook->numbers.ramp.end;
    }
}

static acp_result read_animation(const acp_pack *pack, uint32_t id, ambient *found) {
    acp_animation animation;
    acp_result result = acp_find_animation(pack, id, &animation);
    if (result != ACP_OK || !animation.frame_count) return ignore_absence(result);
    found->animation_frames = animation.part_frames;
    found->animated_count = animation.part_count;
    found->frame_count = animation.frame_count;
    if (animation.part_count) found->does |= AMBIENT_POSES;
    found->reach = fmaxf(found->reach, furthest_origin(animation.part_frames,
                                                       (size_t)animation.part_count * animation.frame_count));
    note_movement(found, animation.hooks, animation.hook_count);
    return ACP_OK;
}

static void read_hooks(const planned_script *script, ambient *found) {
    note_movement(found, script->hooks, script->hook_count);
    for (uint32_t i = 0; i < script->hook_count; i++)
        if (is_look_hook(&script->hooks[i])) found->does |= AMBIENT_CHANGES_LOOK;
}

/* Keeps the emitter, at the front of the plan's, if it has anything to show. */
static acp_result read_emitter(const acp_pack *pack, planned_emitter emitter, ambient *found) {
    const pack_mesh *mesh;
    acp_result result = find_mesh_record(pack, emitter.settings->hardware_mesh_id, &mesh);
    schedule births = schedule_of(found, &emitter);
    if (result != ACP_OK || !births.slots) return ignore_absence(result);

    found->plan.emitters[found->emitter_count++] = emitter;
    found->does |= AMBIENT_EMITS;
    found->particle_limit += births.slots * births.run_count;
    float radius = vector_size_of(mesh->sphere.center) + mesh->sphere.radius;
    float reach = particle_range(emitter.settings, emitter.hook->numbers.offset.origin) +
                  radius * largest_particle_scale(emitter.settings);
    if ((uint32_t)emitter.hook->part < found->part_count) reach += found->reach * fabsf(found->scale);
    found->particle_reach = fmaxf(found->particle_reach, reach);
    return ACP_OK;
}

acp_result ambient_find(const acp_pack *pack, const acp_setup *setup, ambient *found) {
    *found = (ambient){
        .parts = setup->parts,
        .rest_frames = rest_frames_of(setup),
        .part_count = setup->part_count,
        .scale = 1,
    };
    found->reach = furthest_origin(found->rest_frames, setup->part_count);
    acp_result result = read_animation(pack, setup->traits->animation_id, found);
    script_plan *plan = &found->plan;
    if (result == ACP_OK) result = plan_scripts(pack, setup->traits->script_id, plan);
    for (uint32_t i = 0; i < plan->script_count; i++) read_hooks(&plan->scripts[i], found);
    for (uint32_t i = 0; result == ACP_OK && i < plan->emitter_count; i++)
        result = read_emitter(pack, plan->emitters[i], found);
    plan->emitter_count = found->emitter_count;
    if (found->scale != 1 || vector_size_of(found->omega) > 0) found->does |= AMBIENT_MOVES;
    found->reach *= fabsf(found->scale);
    return result;
}

/* ---- At a time ---- */

acp_transform ambient_movement(const ambient *object, double time) {
    acp_transform movement = turn_about(object->omega, time);
    scale_axes(&movement, object->scale);
    return movement;
}

static pose_source frames_at(const ambient *object, double time, uint32_t flags) {
    pose_source source = {
        .parts = object->parts, .rest = object->rest_frames, .part_count = object->part_count};
    if (!object->frame_count) return source;
    double place = place_in_period(time * DEFAULT_RATE + SAME_TIME, object->frame_count);
    size_t frame = (size_t)place, next = frame + 1 < object->frame_count ? frame + 1 : 0;
    source.shown = object->animation_frames + frame * object->animated_count;
    source.next = object->animation_frames + next * object->animated_count;
    source.shown_count = object->animated_count;
    source.next_count = flags & ACP_POSE_SMOOTH ? object->animated_count : 0;
    source.share = (float)(place - (double)frame);
    return source;
}

void ambient_pose(const ambient *object, double time, uint32_t flags, acp_transform *parts) {
    pose_source source = frames_at(object, time, flags);
    write_pose(&source, parts);
}

/* Times here count from now, so that they stay fine on a clock that has run for years. A script that repeats
 * goes on from where its last run left the part. A scroll never starts anew. */
static void apply_looks(const planned_script *script, double time, uint32_t part, part_changes *changes) {
    double repeat = script->repeat, passed = time - script->start;
    if (repeat > 0) passed = place_in_period(passed, repeat);
    for (int runs_ago = repeat > 0; runs_ago >= 0; runs_ago--)
        for (const acp_hook *hook = script->hooks; hook < script->hooks + script->hook_count; hook++) {
            double fired = never_negative(hook->time) - passed - runs_ago * repeat;
            if (fired <= 0) change_part(changes, part, hook, is_scroll_hook(hook) ? -time : fired);
        }
}

acp_part_look ambient_look(const ambient *object, double time, uint32_t part) {
    part_changes changes = no_changes();
    for (uint32_t i = 0; i < object->plan.script_count; i++)
        apply_looks(&object->plan.scripts[i], time, part, &changes);
    return look_at(&changes, 0);
}

/* One placed object, as its particles see it. */
typedef struct source {
    const ambient *object;
    double time;
    acp_transform unscaled;
    float scale;
    acp_instance *next, *end;
} source;

static acp_transform parent_before(const source *from, uint32_t part, double seconds_ago) {
    const ambient *object = from->object;
    acp_transform parent = from->unscaled;
    if (object->does & AMBIENT_MOVES) {
        acp_transform back = turn_about(object->omega, -seconds_ago);
        parent = transform_multiply(&parent, &back);
    }
    if (part >= object->part_count) return parent;
    pose_source pose = frames_at(object, from->time - seconds_ago, 0);
    const acp_frame *frames = part < pose.shown_count ? pose.shown : pose.rest;
    if (!frames) return parent;
    acp_transform posed = transform_from_frame(&frames[part]);
    set_column(&posed, 3, times(frames[part].origin, from->scale));
    return transform_multiply(&parent, &posed);
}

/* The particles of one run, `seconds` after it began. */
static void add_run(source *from, const planned_emitter *emitter, const schedule *births, double seconds,
                    uint64_t seed) {
    bool parent_moves = from->object->does & (AMBIENT_POSES | AMBIENT_MOVES);
    uint32_t part = (uint32_t)emitter->hook->part;
    acp_transform parent = parent_before(from, part, 0), at_birth = parent;
    for (uint32_t slot = 0; slot < births->slots && from->next < from->end; slot++) {
        double first = slot < births->initial ? 0 : (slot - births->initial + 1) * births->interval;
        if (!(seconds >= first)) break;
        double age = seconds - first, round = 0;
        if (age >= births->cycle) {
            round = floor(age / births->cycle);
            age -= round * births->cycle;
        }
        double number = round * births->slots + slot;
        if (!(number < births->birth_limit && number < 0x1p53) ||
            seconds - age > births->last_birth + SAME_TIME)
            continue;

        if (parent_moves) at_birth = parent_before(from, part, age);
        from->next += recall_particle(emitter->settings, &emitter->hook->numbers.offset.origin,
                                      seed ^ (uint64_t)(int64_t)number, age, &at_birth, &parent, from->next);
    }
}

uint32_t ambient_particles(const ambient *object, double time, uint64_t seed, const acp_transform *transform,
                           acp_instance *instances, uint32_t capacity) {
    source from = {
        object, time, *transform, vector_size_of(column_of(transform, 0)), instances, instances + capacity};
    if (!(from.scale > 0)) return 0;
    scale_axes(&from.unscaled, 1 / from.scale);
    double lead = head_start * (1 + random_share(next_random(&seed)));
    for (uint32_t i = 0; i < object->emitter_count; i++) {
        const planned_emitter *emitter = &object->plan.emitters[i];
        schedule births = schedule_of(object, emitter);
        uint64_t emitter_seed = next_random(&seed);
        double seconds = time - first_firing(&object->plan.scripts[emitter->script], emitter->hook);
        if (births.period > 0 || is_endless(&births)) seconds += lead;
        if (!(births.period > 0)) {
            add_run(&from, emitter, &births, seconds, emitter_seed);
            continue;
        }
        double latest = floor(seconds / births.period);
        for (uint32_t runs_ago = 0; runs_ago < births.run_count && runs_ago <= latest && latest < 0x1p53;
             runs_ago++) {
            uint64_t run_seed = emitter_seed + (uint64_t)(latest - runs_ago);
            add_run(&from, emitter, &births, seconds - (latest - runs_ago) * births.period,
                    next_random(&run_seed));
        }
    }
    return (uint32_t)(from.next - instances);
}
