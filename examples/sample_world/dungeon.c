/* A small barrow, in a landblock with no terrain: a porch, a passage, a pillared hall and two crypts. */
#include "examples/sample_world/world.h"

enum { PORCH, PASSAGE, HALL, WEST_PASSAGE, WEST_CRYPT, EAST_CRYPT };

static acp_placed stand(uint32_t model_id, float x, float y, float z, float turn) {
    return (acp_placed){model_id, frame_at(at(x, y, z), turn)};
}

void add_dungeon(dat_writer *writer) {
    const acp_placed in_porch[] = {stand(SETUP_LAMP, -2, 2, 0, 0), stand(MESH_BARREL, 2.3f, -2.2f, 0, 0)};
    const acp_placed in_passage[] = {stand(SETUP_LANTERN, 0.9f, 8, 0.22f, 0)};
    const acp_placed in_hall[] = {
        stand(MESH_PILLAR, -3, 15, 0, 0),    stand(MESH_PILLAR, 3, 15, 0, 0),
        stand(MESH_PILLAR, -3, 19, 0, 0),    stand(MESH_PILLAR, 3, 19, 0, 0),
        stand(MESH_PILLAR, -3, 23, 0, 0),    stand(MESH_PILLAR, 3, 23, 0, 0),
        stand(SETUP_FIRE, 0, 18, 0, 0),      stand(SETUP_HOB, 1.1f, 18.8f, 0, 130),
        stand(MESH_TOMB, 0, 23.5f, 0, 0),    stand(SETUP_LAMP, -5.3f, 24, 0, 0),
        stand(SETUP_LAMP, 5.3f, 24, 0, 180),
    };
    const acp_placed in_west_crypt[] = {stand(MESH_TOMB, -15, 17, 0, 90),
                                        stand(SETUP_LANTERN, -15, 17.6f, 1.25f, 0)};
    const acp_placed in_east_crypt[] = {stand(MESH_TOMB, 9.5f, 21, 0, 90), stand(SETUP_FIRE, 8, 19.2f, 0, 0)};
    const chamber chambers[] = {
        [PORCH] = {at(-3, -3, 0), at(3, 3, 3.5f), COBBLES, MASONRY, MASONRY, ALL_OF(in_porch)},
        [PASSAGE] = {at(-1.25f, 3, 0), at(1.25f, 12, 3), COBBLES, MASONRY, MASONRY, ALL_OF(in_passage)},
        [HALL] = {at(-6, 12, 0), at(6, 26, 5), COBBLES, MASONRY, MASONRY, ALL_OF(in_hall)},
        [WEST_PASSAGE] = {at(-12, 16, 0), at(-6, 18, 2.75f), COBBLES, MASONRY, MASONRY, {0}},
        [WEST_CRYPT] = {at(-17, 14, 0), at(-12, 20, 3.5f), COBBLES, MASONRY, MASONRY, ALL_OF(in_west_crypt)},
        [EAST_CRYPT] = {at(6, 18, 0), at(11, 24, 3.5f), COBBLES, MASONRY, MASONRY, ALL_OF(in_east_crypt)},
    };
    const gap gaps[] = {
        {at(-1.25f, 3, 0), at(1.25f, 3, 3), PORCH, PASSAGE},
        {at(-1.25f, 12, 0), at(1.25f, 12, 3), PASSAGE, HALL},
        {at(-6, 16, 0), at(-6, 18, 2.75f), HALL, WEST_PASSAGE},
        {at(-12, 16, 0), at(-12, 18, 2.75f), WEST_PASSAGE, WEST_CRYPT},
        {at(6, 20, 0), at(6, 22, 2.75f), HALL, EAST_CRYPT},
    };
    doorways none;
    add_interior(writer,
                 &(interior){SAMPLE_DUNGEON, ENVIRONMENT_DUNGEON, frame_at(at(0, 0, 0), 0), ALL_OF(chambers),
                             ALL_OF(gaps)},
                 &none);
}
