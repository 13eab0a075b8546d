/* When particles are born, and when they die. */
#include "loader/motion/emission.h"

#include "loader/math/vectors.h"
#include "loader/motion/clock.h"

acp_transform part_as_parent(const acp_transform *object, float object_scale, const acp_transform *part,
                             acp_vector part_scale) {
    const float scales[] = {part_scale.x, part_scale.y, part_scale.z};
    acp_transform bare = transform_identity();
    if (scales[0] * scales[1] * scales[2] != 0)
        for (uint32_t i = 0; i < 3; i++) set_column(&bare, i, times(column_of(part, i), 1 / scales[i]));
    set_column(&bare, 3, times(column_of(part, 3), object_scale));
    return transform_multiply(object, &bare);
}

static uint32_t most_alive(const acp_running_emitter *emitter) {
    return count_within(emitter->settings->max_particles, emitter->room);
}

static void bear(acp_running_emitter *emitter, const acp_transform *parent) {
    acp_particle *particle = &emitter->particles[emitter->particle_count++];
    *particle = bear_from_seed(emitter->settings, &emitter->seed, emitter->origin, parent);
    particle->birth_time = emitter->last_birth_time = emitter->time;
    emitter->last_birth_place = column_of(parent, 3);
    emitter->birth_count++;
}

static bool can_bear_more(const acp_running_emitter *emitter) {
    const acp_particles *settings = emitter->settings;
    return most_alive(emitter) && settings->emitter_type & (BIRTHS_BY_TIME | BIRTHS_BY_DISTANCE) &&
           (!settings->total_particles || (int64_t)emitter->birth_count < settings->total_particles);
}

void acp_start_emitter(acp_running_emitter *emitter, const acp_transform *parent) {
    emitter->particle_count = 0;
    emitter->birth_count = 0;
    emitter->time = emitter->last_birth_time = 0;
    emitter->last_birth_place = column_of(parent, 3);
    uint32_t initial = count_within(emitter->settings->initial_particles, most_alive(emitter));
    while (!emitter->stopped && emitter->particle_count < initial) bear(emitter, parent);
    if (!can_bear_more(emitter)) emitter->stopped = 1;
}

static bool is_birth_due(const acp_running_emitter *emitter, const acp_transform *parent) {
    const acp_particles *settings = emitter->settings;
    double passed = settings->emitter_type & BIRTHS_BY_TIME
                        ? emitter->time - emitter->last_birth_time
                        : sqrtf(squared_distance(column_of(parent, 3), emitter->last_birth_place));
    return passed > settings->birth_rate + SAME_TIME;
}

void acp_update_emitter(acp_running_emitter *emitter, double seconds, const acp_transform *parent) {
    emitter->time += limited_step(seconds);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < emitter->particle_count; i++) {
        const acp_particle *particle = &emitter->particles[i];
        if (emitter->time - particle->birth_time >= particle->lifespan - SAME_TIME) continue;
        if (kept != i) emitter->particles[kept] = *particle;
        kept++;
    }
    emitter->particle_count = kept;

    if (!emitter->stopped && kept < most_alive(emitter) && is_birth_due(emitter, parent))
        bear(emitter, parent);
    double total_seconds = emitter->settings->total_seconds;
    if (!can_bear_more(emitter) || (total_seconds > 0 && emitter->time > total_seconds + SAME_TIME))
        emitter->stopped = 1;
}
