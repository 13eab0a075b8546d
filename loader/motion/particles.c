/* The birth of a particle, and its path. */
#include "acpack/particles.h"

#include "loader/math/vectors.h"
#include "loader/motion/clock.h"
#include "loader/motion/emission.h"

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

static const float least_scale = 0.1f, most_scale = 10;

/* ---- Arithmetic on four lanes, of which a vector uses three ---- */

typedef transform_row four;
typedef int32_t four_words __attribute__((vector_size(sizeof(four))));

static four four_of(acp_vector v) {
    return (four){v.x, v.y, v.z, 0};
}

static acp_vector vector_of(four v) {
    return (acp_vector){v[0], v[1], v[2]};
}

static float dot(four a, four b) {
    four product = a * b;
    return product[0] + product[1] + product[2];
}

static four choose(four_words mask, four yes, four no) {
    return (four)((mask & (four_words)yes) | (~mask & (four_words)no));
}

static four with_length(four v, float length) {
    float own = sqrtf(dot(v, v));
    return own >= NEGLIGIBLE ? v * (length / own) : (four){0};
}

static four turned(const acp_transform *parent, four v) {
    return four_of(column_of(parent, 0)) * v[0] + four_of(column_of(parent, 1)) * v[1] +
           four_of(column_of(parent, 2)) * v[2];
}

/* ---- Birth ---- */

/* The lanes of a particle's looks. */
enum { FINAL_TRANSLUCENCY, START_TRANSLUCENCY, FINAL_SCALE, START_SCALE };

/* A birth's random numbers, each in 0..1. */
typedef struct chances {
    four looks;
    four lengths; /* of C, B, A and the offset */
    four aside;   /* x, y and z; then the lifespan's */
    four angles;  /* heading and pitch */
} chances;

/* An acp_particle, as the arithmetic wants it. */
typedef struct flight {
    four offset, a, b, c, looks;
    double lifespan;
} flight;

/* A NaN becomes the least. */
static four varied_looks(const acp_particles *settings, four random) {
    const four least = {0, 0, least_scale, least_scale}, most = {1, 1, most_scale, most_scale};
    four middle = {settings->final_translucency, settings->start_translucency, settings->final_scale,
                   settings->start_scale};
    four spread = {settings->translucency_spread, settings->translucency_spread, settings->scale_spread,
                   settings->scale_spread};
    four looks = middle + (2 * random - 1) * spread;
    return choose(looks > most, most, choose(looks > least, looks, least));
}

static four burst_direction(four shape, four random) {
    four angles = (2 * random - 1) * (float)M_PI;
    float heading = angles[0], pitch = angles[1];
    return with_length(shape * (four){cosf(heading) * cosf(pitch), sinf(heading) * cosf(pitch), sinf(pitch)},
                       1);
}

static flight bear(const acp_particles *settings, chances random, acp_vector origin,
                   const acp_transform *parent) {
    four least = {settings->c.min, settings->b.min, settings->a.min, settings->offset.min};
    four most = {settings->c.max, settings->b.max, settings->a.max, settings->offset.max};
    four lengths = least + random.lengths * (most - least);
    four any = 2 * random.aside - 1, axis = four_of(settings->offset.direction);
    double lifespan = settings->lifespan + any[3] * settings->lifespan_spread;
    flight born = {
        .offset = turned(parent, four_of(origin) + with_length(any - axis * dot(axis, any), lengths[3])),
        .a = four_of(settings->a.direction) * lengths[2],
        .b = four_of(settings->b.direction) * lengths[1],
        .c = four_of(settings->c.direction) * lengths[0],
        .looks = varied_looks(settings, random.looks),
        .lifespan = lifespan > 0 ? lifespan : 0,
    };
    int32_t path = settings->particle_type;
    bool turns_b = path == PATH_TURNED_FALLING || path == PATH_TURNED_FALLING_SPINNING;
    if (turns_b || (path >= PATH_LOCAL_STRAIGHT && path <= PATH_SWARM)) born.a = turned(parent, born.a);
    if (turns_b) born.b = turned(parent, born.b);
    if (path == PATH_TURNED_FALLING_SPINNING) born.c = turned(parent, born.c);
    if (path == PATH_EXPLODING) born.c = burst_direction(born.c, random.angles);
    if (path == PATH_IMPLODING) born.offset *= born.c;
    return born;
}

static acp_particle particle_of(flight born, const acp_transform *parent) {
    return (acp_particle){.lifespan = born.lifespan,
                          .parent = *parent,
                          .offset = vector_of(born.offset),
                          .a = vector_of(born.a),
                          .b = vector_of(born.b),
                          .c = vector_of(born.c),
                          .start_scale = born.looks[START_SCALE],
                          .final_scale = born.looks[FINAL_SCALE],
                          .start_translucency = born.looks[START_TRANSLUCENCY],
                          .final_translucency = born.looks[FINAL_TRANSLUCENCY]};
}

void acp_bear_particle(const acp_particles *settings, const float *random, const acp_vector *origin,
                       const acp_transform *parent, acp_particle *particle) {
    chances in_order = {{random[1], random[2], random[3], random[4]},
                        {random[5], random[6], random[7], random[11]},
                        {random[10], random[9], random[8], random[0]},
                        {random[12], random[13]}};
    *particle = particle_of(bear(settings, in_order, *origin, parent), parent);
}

/* Sixteen bits for each number. */
static chances draw_chances(uint64_t *seed) {
    typedef uint64_t two_draws __attribute__((vector_size(sizeof(four))));
    four shares[4];
    for (int i = 0; i < 4; i += 2) {
        uint64_t first = next_random(seed), second = next_random(seed);
        four_words bits = (four_words)(two_draws){first, second};
        shares[i] = __builtin_convertvector(bits & UINT16_MAX, four) * (1.0f / UINT16_MAX);
        shares[i + 1] = __builtin_convertvector(bits >> 16 & UINT16_MAX, four) * (1.0f / UINT16_MAX);
    }
    return (chances){shares[0], shares[1], shares[2], shares[3]};
}

acp_particle bear_from_seed(const acp_particles *settings, uint64_t *seed, acp_vector origin,
                            const acp_transform *parent) {
    return particle_of(bear(settings, draw_chances(seed), origin, parent), parent);
}

/* ---- Flight ---- */

/* From the parent's origin. */
static four position_at(int32_t path, const flight *particle, float t) {
    four offset = particle->offset, a = particle->a, b = particle->b, c = particle->c;
    switch (path) {
    case PATH_LOCAL_STRAIGHT:
    case PATH_STRAIGHT: return offset + t * a;
    case PATH_LOCAL_FALLING:
    case PATH_LOCAL_FALLING_SPINNING:
    case PATH_TURNED_FALLING:
    case PATH_TURNED_FALLING_SPINNING:
    case PATH_FALLING:
    case PATH_FALLING_SPINNING: return offset + t * (a + t / 2 * b);
    case PATH_SWARM: return offset + t * a + c * (four){cosf(t * b[0]), sinf(t * b[1]), cosf(t * b[2])};
    case PATH_EXPLODING: return offset + t * (a[0] * c + t * b + (four){0, 0, a[2]});
    case PATH_IMPLODING: return offset * (1 + cosf(t * a[0])) + t * t * b;
    default: return offset;
    }
}

/* Returns the translucency. */
static float place(int32_t path, const flight *particle, double age, const acp_transform *parent,
                   acp_transform *transform) {
    acp_transform rotation = transform_identity();
    if (path == PATH_LOCAL_FALLING_SPINNING || path == PATH_TURNED_FALLING_SPINNING ||
        path == PATH_FALLING_SPINNING) {
        acp_transform spin = turn_about(vector_of(particle->c), age);
        rotation = transform_multiply(parent, &spin);
    }
    four looks = particle->looks,
         position = four_of(column_of(parent, 3)) + position_at(path, particle, (float)age);
    float share = age < particle->lifespan ? (float)(age / particle->lifespan) : 1;
    float scale = looks[START_SCALE] + share * (looks[FINAL_SCALE] - looks[START_SCALE]);
    for (int i = 0; i < 3; i++) {
        four row;
        memcpy(&row, rotation.rows[i], sizeof row);
        row *= scale;
        memcpy(transform->rows[i], &row, sizeof row);
        transform->rows[i][3] = position[i];
    }
    return looks[START_TRANSLUCENCY] + share * (looks[FINAL_TRANSLUCENCY] - looks[START_TRANSLUCENCY]);
}

void acp_place_particle(const acp_particles *settings, const acp_particle *particle, double age,
                        const acp_transform *parent, acp_transform *transform, float *translucency) {
    flight flying = {four_of(particle->offset),
                     four_of(particle->a),
                     four_of(particle->b),
                     four_of(particle->c),
                     {particle->final_translucency, particle->start_translucency, particle->final_scale,
                      particle->start_scale},
                     particle->lifespan};
    *translucency = place(settings->particle_type, &flying, age,
                          settings->parent_local ? parent : &particle->parent, transform);
}

static acp_instance unplaced_instance(const acp_particles *settings) {
    return (acp_instance){.kind = ACP_INSTANCE_MODEL, .id = settings->hardware_mesh_id};
}

void particle_instance(const acp_particles *settings, const acp_particle *particle, double age,
                       const acp_transform *parent, acp_instance *instance) {
    float translucency;
    *instance = unplaced_instance(settings);
    acp_place_particle(settings, particle, age, parent, &instance->transform, &translucency);
    instance->opacity = 1 - translucency;
}

/* Flattened, so that the particle stays in registers. */
__attribute__((flatten)) bool recall_particle(const acp_particles *settings, const acp_vector *origin,
                                              uint64_t seed, double age, const acp_transform *at_birth,
                                              const acp_transform *parent, acp_instance *instance) {
    flight born = bear(settings, draw_chances(&seed), *origin, at_birth);
    if (!(age < born.lifespan)) return false;
    *instance = unplaced_instance(settings);
    instance->opacity = 1 - place(settings->particle_type, &born, age,
                                  settings->parent_local ? parent : at_birth, &instance->transform);
    return true;
}

/* ---- Bounds ---- */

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
    float luckiest = settings->scale_spread > 0 ? 1 : 0;
    four looks = varied_looks(settings, (four){0} + luckiest);
    return fmaxf(looks[START_SCALE], looks[FINAL_SCALE]);
}
