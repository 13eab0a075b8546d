#include "cli/commands/dump/rows.h"

#include "cli/draws.h"
#include "cli/output/json.h"

#include <stdlib.h>
#include <xxhash.h>

typedef struct batch {
    uint32_t slot, material_id, mask, triangle_count;
    uint64_t corners_hash;
} batch;

struct shape {
    uint32_t node_count, polygon_count;
    uint64_t corners_hash, planes_hash;
    uint32_t batch_count;
    batch batches[];
};

static void hash_corners(XXH3_state_t *hash, const acp_draw *draw, const acp_geometry *geometry) {
    const uint16_t *indices = draw_indices(draw, geometry);
    const acp_vertex *vertices = draw_vertices(draw, geometry);
    for (uint32_t i = 0; i < draw->command.index_count; i++)
        XXH3_64bits_update(hash, &vertices[indices[i]], sizeof *vertices);
}

static void summarise_batches(shape *summary, XXH3_state_t *hash, const acp_draw *draws, uint32_t draw_count,
                              const acp_geometry *geometry, const acp_material *materials) {
    for (uint32_t i = 0; i < draw_count;) {
        batch *next = &summary->batches[summary->batch_count++];
        *next = (batch){draws[i].slot, materials[draws[i].material_index].id, draws[i].mask, 0, 0};
        XXH3_64bits_reset(hash);
        for (; i < draw_count && draws[i].slot == next->slot; i++) {
            hash_corners(hash, &draws[i], geometry);
            next->triangle_count += draws[i].command.index_count / 3;
        }
        next->corners_hash = XXH3_64bits_digest(hash);
    }
}

static void summarise_collision(shape *summary, XXH3_state_t *hash, const acp_collision *collision) {
    summary->node_count = collision->node_count;
    summary->polygon_count = collision->polygon_count;
    const acp_polygon *polygons = collision->polygons;

    XXH3_64bits_reset(hash);
    for (uint32_t i = 0; i < collision->polygon_count; i++)
        XXH3_64bits_update(hash, collision->corners + polygons[i].first_corner,
                           polygons[i].corner_count * sizeof(acp_vector));
    summary->corners_hash = XXH3_64bits_digest(hash);

    XXH3_64bits_reset(hash);
    for (uint32_t i = 0; i < collision->polygon_count; i++)
        XXH3_64bits_update(hash, &polygons[i].plane, sizeof(acp_plane));
    summary->planes_hash = XXH3_64bits_digest(hash);
}

acp_result summarise_shape(const acp_pack *pack, const acp_draw *draws, uint32_t draw_count,
                           const acp_geometry *geometry, const acp_collision *collision, shape **summary) {
    const acp_material *materials;
    uint32_t material_count;
    acp_result result = acp_get_materials(pack, &materials, &material_count);
    if (result != ACP_OK) return result;

    XXH3_state_t *hash = XXH3_createState();
    *summary = hash ? calloc(1, sizeof(shape) + draw_count * sizeof(batch)) : NULL;
    if (*summary) {
        summarise_batches(*summary, hash, draws, draw_count, geometry, materials);
        summarise_collision(*summary, hash, collision);
    }
    XXH3_freeState(hash);
    return *summary ? ACP_OK : ACP_OUT_OF_MEMORY;
}

static void put_batch(const batch *each) {
    begin_object(NULL);
    put_integer("slot", each->slot);
    put_id("material", each->material_id);
    put_integer("mask", each->mask);
    put_integer("triangles", each->triangle_count);
    put_hash("corners", each->corners_hash);
    end_object();
}

void put_shape(const shape *summary) {
    begin_array("batches");
    for (uint32_t i = 0; i < summary->batch_count; i++) put_batch(&summary->batches[i]);
    end_array();
    if (!summary->node_count) {
        put_null("collision");
        return;
    }
    begin_object("collision");
    put_integer("polygons", summary->polygon_count);
    put_integer("nodes", summary->node_count);
    put_hash("corners", summary->corners_hash);
    put_hash("planes", summary->planes_hash);
    end_object();
}
