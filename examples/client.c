/* The least that a client does: open a pack, and walk each mesh's draws where they lie.
 * Usage: client PACK */
#include <acpack.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* A draw's offsets count from the start of the pack's pools, and the geometry is the mesh's part of them. */
static acp_vertex corner_of(const acp_geometry *geometry, const acp_draw_command *command, uint32_t corner) {
    uint16_t index = geometry->indices[command->first_index - geometry->first_index + corner];
    return geometry->vertices[(uint32_t)command->vertex_offset - geometry->first_vertex + index];
}

static void describe(const acp_mesh *mesh) {
    uint32_t triangles = 0;
    float top = -INFINITY;
    for (uint32_t i = 0; i < mesh->draw_count; i++) {
        const acp_draw_command *command = &mesh->draws[i].command;
        triangles += command->index_count / 3;
        for (uint32_t corner = 0; corner < command->index_count; corner++) {
            float z = corner_of(&mesh->geometry, command, corner).position.z;
            if (z > top) top = z;
        }
    }
    printf("mesh 0x%08" PRIX32 ": %" PRIu32 " triangles, top at %.3f m\n", mesh->id, triangles, top);
}

int main(int argument_count, char **arguments) {
    if (argument_count != 2) {
        fputs("usage: client PACK\n", stderr);
        return 2;
    }
    acp_error error;
    acp_pack *pack = acp_open(arguments[1], &error);
    if (!pack) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    acp_result result = ACP_OK;
    for (uint32_t i = 0; result == ACP_OK && i < acp_count(pack, ACP_KIND_MESH); i++) {
        uint32_t id;
        acp_mesh mesh;
        result = acp_id_at(pack, ACP_KIND_MESH, i, &id);
        if (result == ACP_OK) result = acp_find_mesh(pack, id, &mesh);
        if (result == ACP_OK) describe(&mesh);
    }
    if (result != ACP_OK) fprintf(stderr, "%s: %s\n", arguments[1], acp_result_text(result));
    acp_close(pack);
    return result != ACP_OK;
}
