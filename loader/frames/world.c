/* A world's one allocation. */
#include "loader/frames/world.h"

#include "format/error.h"
#include "loader/world/prefetch.h"

#include <stdlib.h>

enum {
    KNOWN_FLAGS = 2 * ACP_WORLD_ANY_REFERENCE - 1,
    CACHE_LINE = 64,
    SMALLEST_PAGE = 4096,
    PARTS_IN_A_LANDBLOCK = 512, /* on average; a town has about a third of that */
    PARTS_IN_A_CITY = 1 << 15,
    USUAL_INSTANCES = 1 << 17,
    USUAL_HANDLES = 1 << 14,
    MOST_RECENT_PARTS = 1 << 16,
    MOST_POSED_PARTS = 1 << 16,
    PARTS_IN_AN_OUTFIT = 16, /* on average; with fewer, frames only take longer */
};

static bool adopt(acp_world_options *options, const acp_world_options *given) {
    if (!options_adopt(options, sizeof *options, given) || options->flags & ~(uint32_t)KNOWN_FLAGS ||
        options->radius > ACP_MAX_RADIUS || options->ground_radius > ACP_MAX_GROUND_RADIUS ||
        options->part_capacity > ACP_MAX_PART_CAPACITY ||
        options->instance_capacity > ACP_MAX_INSTANCE_CAPACITY ||
        options->handle_capacity > ACP_TEXTURE_NUMBER ||
        (options->room_cache_size && options->room_cache_size < INTERIORS_LEAST_SIZE))
        return false;
    if (!options->ground_radius) options->ground_radius = 2 * options->radius;
    if (options->ground_radius < options->radius) options->ground_radius = options->radius;
    uint32_t side = range_side(options->radius);
    if (!options->part_capacity)
        options->part_capacity = PARTS_IN_A_CITY + side * side * PARTS_IN_A_LANDBLOCK;
    if (!options->instance_capacity) options->instance_capacity = USUAL_INSTANCES;
    if (!options->room_cache_size) options->room_cache_size = INTERIORS_USUAL_SIZE;
    if (!options->handle_capacity) options->handle_capacity = USUAL_HANDLES;
    return true;
}

/* Laying out runs twice: with no memory, to learn the size, and then with it. */
typedef struct layout {
    uint8_t *memory;
    uint64_t size;
    uint64_t tables_size; /* of the start, which is used all over */
    uint64_t zeroed_size; /* of a longer start, which must be zeroed */
} layout;

static void *take(layout *plan, uint64_t count, size_t size) {
    void *place = plan->memory ? plan->memory + plan->size : NULL;
    plan->size += align_up(count * size, CACHE_LINE);
    return place;
}

#define TAKE(plan, array, count) ((array) = take(plan, count, sizeof *(array)))

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

static void lay_out_resources(layout *plan, resources *held, const acp_world_options *options) {
    const pack_reader *reader = &held->pack->reader;
    uint32_t mesh_count = acp_count(held->pack, ACP_KIND_MESH), side = range_side(options->ground_radius);
    const uint64_t counts[RESOURCE_KIND_COUNT] = {
        [RESOURCE_MESH] = mesh_count,
        [RESOURCE_ROOM] = READER_COUNT(reader, SECTION_SHAPES, pack_shape),
        [RESOURCE_TEXTURE] = 2 * (uint64_t)acp_count(held->pack, ACP_KIND_TEXTURE),
        [RESOURCE_GROUND] = (uint64_t)side * side,
        [RESOURCE_HANDLE] = options->handle_capacity,
        [RESOURCE_PART] = mesh_count,
        [RESOURCE_SETUP] = acp_count(held->pack, ACP_KIND_SETUP),
    };
    uint64_t total = 0;
    for (resource_kind kind = 0; kind < RESOURCE_KIND_COUNT; kind++) {
        total += counts[kind];
        held->firsts[kind + 1] = (uint32_t)total;
    }
    TAKE(plan, held->all, total);
    /* An index that is only a guess is 0, even if there are no meshes. */
    TAKE(plan, held->shapes, counts[RESOURCE_MESH] + counts[RESOURCE_ROOM] + 1);
    TAKE(plan, held->parts, counts[RESOURCE_PART] + 1);
    held->recent_mask = UINT32_MAX >> __builtin_clz(at_most(2 * mesh_count, MOST_RECENT_PARTS - 1) | 1);
    TAKE(plan, held->recent_parts, held->recent_mask + 1);
    TAKE(plan, held->setup_places, counts[RESOURCE_SETUP]);
    TAKE(plan, held->level_shapes, READER_COUNT(reader, SECTION_LODS, uint32_t));
    plan->tables_size = plan->size;
    TAKE(plan, held->setups, counts[RESOURCE_SETUP]);
    TAKE(plan, held->arriving.numbers, total);
    TAKE(plan, held->departing.numbers, total);
    TAKE(plan, held->missed.numbers, total);
    TAKE(plan, held->borrowed.numbers, total);
    held->whole_pools = options->flags & ACP_WORLD_WHOLE_POOLS;
}

static void lay_out_range(layout *plan, range *around, const acp_world_options *options) {
    uint32_t object_side = range_side(options->radius);
    around->radius = options->radius;
    around->ground_radius = options->ground_radius;
    around->side = range_side(options->ground_radius);
    around->scenery_flag = options->flags & ACP_WORLD_WITHOUT_SCENERY ? 0 : ACP_WITH_SCENERY;
    /* Page 0 is never used, and the last page of each list may be nearly empty. */
    around->page_capacity = 1 + options->part_capacity / PAGE_PARTS + object_side * object_side * LIST_COUNT;
    TAKE(plan, around->slots, (uint64_t)around->side * around->side);
    TAKE(plan, around->steps, range_step_count(around->ground_radius));
    TAKE(plan, around->near, range_step_count(around->ground_radius));
    TAKE(plan, around->pages, around->page_capacity);
}

static void lay_out_frame(layout *plan, acp_world *world, const acp_world_options *options) {
    uint32_t capacity = world->output.capacity = options->instance_capacity;
    uint32_t step_count = range_step_count(options->ground_radius);
    TAKE(plan, world->output.runs, capacity);
    TAKE(plan, world->output.commands, capacity);
    TAKE(plan, world->output.instances, capacity);

    /* A copy is put together in its place before it is known to fit. */
    batcher *draws = &world->draws;
    TAKE(plan, draws->copied_groups, capacity);
    TAKE(plan, draws->copies, capacity + 1);
    TAKE(plan, draws->transforms, capacity + 1);
    draws->outfit_capacity = capacity / PARTS_IN_AN_OUTFIT;
    TAKE(plan, draws->outfits, draws->outfit_capacity);
    TAKE(plan, draws->singles, capacity);
    TAKE(plan, draws->commands, capacity);
    TAKE(plan, draws->words, 2 * (uint64_t)(capacity > step_count ? capacity : step_count));
    TAKE(plan, draws->command_slots, 8 * capacity);

    world->light_capacity = capacity < ACP_LIGHT_FIRST / 2 ? 2 * capacity : ACP_LIGHT_FIRST;
    TAKE(plan, world->lights, world->light_capacity);
    TAKE(plan, world->cell_ids, capacity);
    TAKE(plan, world->doorway_actors, capacity);
    TAKE(plan, world->landblock_ids, step_count);
    world->held.part_limit = at_most(capacity, MOST_POSED_PARTS);
    TAKE(plan, world->pose, world->held.part_limit);
    world->particle_capacity = at_most(capacity, 2 * AMBIENT_MAX_EMITTERS * AMBIENT_PARTICLE_ROOM);
    TAKE(plan, world->particles, world->particle_capacity);
}

/* A draw with a swapped texture is kept as it is baked too. */
static void lay_out_kept(layout *plan, acp_world *world, const acp_world_options *options) {
    uint32_t capacity = 2 * options->instance_capacity;
    group_table *table = world->outfits.groups = &world->draws.table;
    table->any_wrap = options->flags & ACP_WORLD_ANY_WRAP;
    table->any_reference = options->flags & ACP_WORLD_ANY_REFERENCE;
    table->capacity = capacity;
    TAKE(plan, table->groups, EMPTY_GROUP + 1 + capacity);
    TAKE(plan, table->draws, capacity);
    TAKE(plan, table->batches, capacity);

    uint32_t part_capacity = world->outfits.part_capacity = options->instance_capacity;
    world->outfits.outfit_capacity = part_capacity / PARTS_IN_AN_OUTFIT + 2;
    TAKE(plan, world->outfits.outfits, world->outfits.outfit_capacity);
    TAKE(plan, world->outfits.parts, part_capacity);
    TAKE(plan, world->outfits.spans, part_capacity);
    TAKE(plan, world->outfits.spheres, part_capacity);
}

/* Returns the memory for the interiors. */
static void *lay_out(layout *plan, acp_world *world, const acp_pack *pack, const acp_world_options *options) {
    take(plan, 1, sizeof *world);
    world->held.pack = pack;
    lay_out_resources(plan, &world->held, options);
    lay_out_range(plan, &world->around, options);
    plan->zeroed_size = plan->size;
    lay_out_frame(plan, world, options);
    lay_out_kept(plan, world, options);
    return take(plan, 1, options->room_cache_size);
}

acp_result acp_get_world_sizes(const acp_pack *pack, const acp_world_options *given, acp_world_sizes *sizes) {
    acp_world_options options;
    if (!adopt(&options, given)) return ACP_BAD_ARGUMENT;
    layout plan = {0};
    acp_world world = {0};
    lay_out(&plan, &world, pack, &options);
    *sizes = (acp_world_sizes){.bytes = plan.size + CACHE_LINE,
                               .instance_capacity = world.output.capacity,
                               .command_capacity = world.output.capacity,
                               .light_capacity = world.light_capacity,
                               .ground_patch_count = resource_count(&world.held, RESOURCE_GROUND)};
    return ACP_OK;
}

static acp_result start(acp_world *world, const acp_pack *pack, const acp_world_options *options,
                        acp_error *error) {
    layout plan = {.memory = (uint8_t *)world};
    world->rooms = interiors_create(pack, lay_out(&plan, world, pack, options), options->room_cache_size);
    world->around.held = world->draws.held = world->draws.table.held = &world->held;
    world->around.region = &world->region;
    world->draws.output = &world->output;
    forget_groups(&world->draws.table);
    range_order_steps(&world->around, world->draws.words);

    uint32_t material_count;
    acp_result result = acp_get_materials(pack, &world->held.materials, &material_count);
    if (result == ACP_OK) result = acp_get_region(pack, &world->region);
    if (result == ACP_OK) result = acp_get_ground(pack, &world->ground);
    if (result == ACP_BAD_DATS)
        return FAIL(error, result, "the Region has more than %d ground masks", ACP_MAX_GROUND_MASKS);
    return result == ACP_OK ? ACP_OK : FAIL(error, result, "the pack's materials or Region are damaged");
}

/* A fresh page that is read before it is written faults twice, and the second fault interrupts every other
 * thread. Writing first also keeps these faults out of frames. */
static void claim_pages(volatile uint8_t *zeroed, size_t size) {
    for (size_t i = 0; i < size; i += SMALLEST_PAGE) zeroed[i] = 0;
}

acp_world *acp_create_world(const acp_pack *pack, const acp_world_options *given, acp_error *error) {
    acp_world_sizes sizes;
    acp_world_options options;
    if (!adopt(&options, given) || acp_get_world_sizes(pack, given, &sizes) != ACP_OK) {
        error_set(error, ACP_BAD_ARGUMENT,
                  "the world's options have no struct_size, an unknown flag, or a radius or capacity past "
                  "its limit");
        return NULL;
    }
    /* Fresh zeroed pages cost nothing until they are touched. */
    uint8_t *allocation =
        !options.memory && sizes.bytes <= SIZE_MAX / 2 ? calloc(1, (size_t)sizes.bytes) : NULL;
    uint8_t *memory = options.memory ? options.memory : allocation;
    if (!memory) {
        error_set(error, ACP_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    acp_world *world = (acp_world *)(memory + CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    layout plan = {0};
    lay_out(&plan, &(acp_world){0}, pack, &options);
    if (options.memory)
        memset(world, 0, (size_t)plan.zeroed_size);
    else
        claim_pages((uint8_t *)world, (size_t)plan.tables_size);
    world->allocation = allocation;
    if (start(world, pack, &options, error) != ACP_OK) {
        free(allocation);
        return NULL;
    }
    begin_hints(pack); /* starts the pack's thread, so that no frame has to */
    return world;
}

void acp_destroy_world(acp_world *world) {
    if (world) free(world->allocation);
}
