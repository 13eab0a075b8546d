/* The birth of a particle, and its path. */
#include "acpack/particles.h"

#include "loader/motion/emission.h"
#include "loader/motion/vectors.h"

/* acp_particles.particle_type. "Local" ones turn A with the parent, and "turned" ones B as well. */
enum {
    PATH_LOCAL_STRAIGHT = 2,
    PATH_LOCAL_FALLING = 3,
    PATH_LOCAL_FALLING_SPINNING = 4,
    PATH_SWARM = 5,
    PATH_EXPLODING = 6,
    PATH_IMPLODING = 7,
    PATH_TURNED_FALLING = 8,
    PATH_TURNED_FALLING_SPINNING = 9,
    PATH_FALLING = 10,
    PATH_FALLING_SPINNING = 11,
    PATH_STRAIGHT = 12,
};

/* The order in which a birth takes its random numbers. */
enum {
    DRAW_LIFESPAN,
    DRAW_FINAL_TRANSLUCENCY,
    DRAW_START_TRANSLUCENCY,
    DRAW_FINAL_SCALE,
    DRAW_START_SCALE,
    DRAW_C,
    DRAW_B,
    DRAW_A,
    DRAW_Z,
    DRAW_Y,
    DRAW_X,
    DRAW_LENGTH,
    DRAW_HEADING,
    DRAW_PITCH,
};

static const float least_scale = 0.1f, most_scale = 10;

static float signed_share(float random) {
    return 2 * random - 1;
}

/* A NaN becomes `least`. */
static float varied(float middle, float spread, float random, float least, float most) {
    float value = middle + signed_share(random) * spread;
    return value > most ? most : value > least ? value : least;
}

static float between(float from, float to, float share) {
    return from + share * (to - from);
}

static acp_vector vector_within(const acp_particle_range *range, float random) {
    return vector_scaled(range->direction, between(range->min, range->max, random));
}

static acp_vector birth_offset(const acp_particle_range *range, const float *random, acp_vector origin) {
    acp_vector any = {signed_share(random[DRAW_X]), signed_share(random[DRAW_Y]),
                      signed_share(random[DRAW_Z])};
    acp_vector aside = unit_or(vector_rejected(any, range->direction), (acp_vector){0});
    return vector_moved(origin, aside, between(range->min, range->max, random[DRAW_LENGTH]));
}

static acp_vector burst_direction(acp_vector shape, const float *random) {
    float heading = (float)M_PI * signed_share(random[DRAW_HEADING]);
    float pitch = (float)M_PI * signed_share(random[DRAW_PITCH]);
    acp_vector round = {cosf(heading) * cosf(pitch), sinf(heading) * cosf(pitch), sinf(pitch)};
    return unit_or(vector_product(shape, round), (acp_vector){0});
}

void acp_bear_particle(const acp_particles *settings, const float *random, const acp_vector *origin,
                       const acp_transform *parent, acp_particle *particle) {
    double lifespan = settings->lifespan + (2.0 * random[DRAW_LIFESPAN] - 1) * settings->lifespan_spread;
    acp_particle born = {
        .lifespan = lifespan > 0 ? lifespan : 0,
        .parent = *parent,
        .offset = vector_turned(parent, birth_offset(&settings->offset, random, *origin)),
        .a = vector_within(&settings->a, random[DRAW_A]),
        .b = vector_within(&settings->b, random[DRAW_B]),
        .c = vector_within(&settings->c, random[DRAW_C]),
        .start_scale = varied(settings->start_scale, settings->scale_spread, random[DRAW_START_SCALE],
                              least_scale, most_scale),
        .final_scale = varied(settings->final_scale, settings->scale_spread, random[DRAW_FINAL_SCALE],
                              least_scale, most_scale),
        .start_translucency = varied(settings->start_translucency, settings->translucency_spread,
                                     random[DRAW_START_TRANSLUCENCY], 0, 1),
        .final_translucency = varied(settings->final_translucency, settings->translucency_spread,
                                     random[DRAW_FINAL_TRANSLUCENCY], 0, 1),
    };
    int32_t path = settings->particle_type;
    bool turns_b = path == PATH_TURNED_FALLING || path == PATH_TURNED_FALLING_SPINNING;
    if (turns_b || (path >= PATH_LOCAL_STRAIGHT && path <= PATH_SWARM))
        born.a = vector_turned(parent, born.a);
    if (turns_b) born.b = vector_turned(parent, born.b);
    if (path == PATH_TURNED_FALLING_SPINNING) born.c = vector_turned(parent, born.c);
    if (path == PATH_EXPLODING) born.c = burst_direction(born.c, random);
    if (path == PATH_IMPLODING) born.offset = vector_product(born.offset, born.c);
    *particle = born;
}

/* From the parent's origin. */
static acp_vector position_at(int32_t path, const acp_particle *particle, float t) {
    acp_vector offset = particle->offset, a = particle->a, b = particle->b, c = particle->c;
    switch (path) {
    case PATH_LOCAL_STRAIGHT:
    case PATH_STRAIGHT: return vector_moved(offset, a, t);
    case PATH_LOCAL_FALLING:
    case PATH_LOCAL_FALLING_SPINNING:
    case PATH_TURNED_FALLING:
    case PATH_TURNED_FALLING_SPINNING:
    case PATH_FALLING:
    case PATH_FALLING_SPINNING: return vector_moved(offset, vector_moved(a, b, t / 2), t);
    case PATH_SWARM: {
        acp_vector wave = {cosf(t * b.x), sinf(t * b.y), cosf(t * b.z)};
        return vector_moved(vector_moved(offset, a, t), vector_product(c, wave), 1);
    }
    case PATH_EXPLODING:
        return vector_moved(offset, vector_moved(vector_moved((acp_vector){0, 0, a.z}, c, a.x), b, t), t);
    case PATH_IMPLODING: return vector_moved(vector_scaled(offset, 1 + cosf(t * a.x)), b, t * t);
    default: return offset;
    }
}

void acp_place_particle(const acp_particles *settings, const acp_particle *particle, double age,
                        const acp_transform *parent, acp_transform *transform, float *translucency) {
    const acp_transform *frame = settings->parent_local ? parent : &particle->parent;
    int32_t path = settings->particle_type;
    acp_transform placed = transform_identity();
    if (path == PATH_LOCAL_FALLING_SPINNING || path == PATH_TURNED_FALLING_SPINNING ||
        path == PATH_FALLING_SPINNING) {
        acp_transform spin = turn_about(particle->c, age);
        placed = transform_multiply(frame, &spin);
    }
    float share = age < particle->lifespan ? (float)(age / particle->lifespan) : 1;
    scale_axes(&placed, between(particle->start_scale, particle->final_scale, share));
    set_column(&placed, 3, vector_moved(column_of(frame, 3), position_at(path, particle, (float)age), 1));
    *transform = placed;
    *translucency = between(particle->start_translucency, particle->final_translucency, share);
}

static float longest_factor(const acp_particle_range *range) {
    return fmaxf(fabsf(range->min), fabsf(range->max));
}

static float longest_vector(const acp_particle_range *range) {
    return vector_size_of(range->direction) * longest_factor(range);
}

float particle_range(const acp_particles *settings, acp_vector origin) {
    float t = (float)longest_lifespan(settings),
          offset = vector_size_of(origin) + longest_factor(&settings->offset);
    float a = longest_vector(&settings->a), b = longest_vector(&settings->b),
          c = longest_vector(&settings->c);
    int32_t path = settings->particle_type;
    if (path < PATH_LOCAL_STRAIGHT || path > PATH_STRAIGHT) return offset;
    switch (path) {
    case PATH_LOCAL_STRAIGHT:
    case PATH_STRAIGHT: return offset + t * a;
    case PATH_SWARM: return offset + t * a + c;
    case PATH_EXPLODING: return offset + t * (2 * a + t * b);
    case PATH_IMPLODING: return 2 * offset * c + t * (t * b);
    default: return offset + t * (a + t * b / 2);
    }
}

float largest_particle_scale(const acp_particles *settings) {
    return varied(fmaxf(settings->start_scale, settings->final_scale), fabsf(settings->scale_spread), 1,
                  least_scale, most_scale);
}
