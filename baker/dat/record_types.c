#include "baker/dat/record_types.h"

#include "baker/dat/effects.h"
#include "baker/dat/land.h"
#include "baker/dat/limits.h"
#include "baker/dat/models.h"
#include "baker/dat/region.h"
#include "baker/dat/surfaces.h"
#include "format/ids.h"

#include <assert.h>

/* For a record in which nothing is counted. */
#define PARSER(name, call)                                                                                   \
    static record_tally name(cursor *in) {                                                                   \
        call;                                                                                                \
        return (record_tally){0};                                                                            \
    }

PARSER(parse_palette, read_palette(in))
PARSER(parse_texture, read_surface_texture(in))
PARSER(parse_image, read_render_surface(in))
PARSER(parse_material, read_surface(in))
PARSER(parse_lods, read_degrade_info(in))
PARSER(parse_region, read_region(in, &(dat_region){0}))
PARSER(parse_emitter, read_particle_emitter(in))
PARSER(parse_script, read_script(in))
PARSER(parse_landblock, read_landblock(in))
PARSER(parse_landblock_info, read_landblock_info(in))

static record_tally parse_mesh(cursor *in) {
    dat_model model = read_gfxobj(in).model;
    return (record_tally){.counts = {model.vertices.count, model.drawn.count, model.physics.count}};
}

static record_tally parse_setup(cursor *in) {
    return (record_tally){.counts = {read_setup(in).part_count}};
}

static record_tally parse_environment(cursor *in) {
    return (record_tally){.counts = {read_environment(in).room_count}};
}

static record_tally parse_cell(cursor *in) {
    dat_cell cell = read_cell(in);
    return in->fault ? (record_tally){0}
                     : (record_tally){{cell.visible_count}, cell.shape_key, cell.shape_key_size};
}

#define PORTAL(type) ACP_DAT_PORTAL, type, type
#define CELL(number) ACP_DAT_CELL, number, number

/* clang-format off */
const record_type record_types[] = {
    {PORTAL(TYPE_MESH), MAX_MODEL_RECORD_SIZE, parse_mesh, .records = {"GfxObjs", 15318},
     {{"GfxObj vertices", 615119}, {"GfxObj drawn polygons", 869312}, {"GfxObj physics polygons", 115159}}},
    {PORTAL(TYPE_SETUP), MAX_MODEL_RECORD_SIZE, parse_setup, .records = {"Setups", 5935},
     {{"Setup parts", 22960}}},
    {PORTAL(TYPE_PALETTE), MAX_OTHER_RECORD_SIZE, parse_palette, .records = {"Palettes", 4521}},
    {PORTAL(TYPE_TEXTURE), MAX_OTHER_RECORD_SIZE, parse_texture, .records = {"SurfaceTextures", 7221}},
    {ACP_DAT_PORTAL, TYPE_IMAGE, TYPE_OTHER_IMAGE, MAX_IMAGE_RECORD_SIZE, parse_image,
     .records = {"RenderSurfaces", 20684}},
    {ACP_DAT_HIGHRES, TYPE_IMAGE, TYPE_OTHER_IMAGE, MAX_IMAGE_RECORD_SIZE, parse_image,
     .records = {"high-res RenderSurfaces", 2294}},
    {PORTAL(TYPE_MATERIAL), MAX_OTHER_RECORD_SIZE, parse_material, .records = {"Surfaces", 6152}},
    {PORTAL(TYPE_ENVIRONMENT), MAX_MODEL_RECORD_SIZE, parse_environment, .records = {"Environments", 772},
     {{"rooms", 3168}}},
    {PORTAL(TYPE_LODS), MAX_OTHER_RECORD_SIZE, parse_lods, .records = {"DegradeInfos", 4131}},
    {PORTAL(TYPE_REGION), MAX_MODEL_RECORD_SIZE, parse_region, .records = {"Regions", 1}},
    {PORTAL(TYPE_EMITTER), MAX_OTHER_RECORD_SIZE, parse_emitter, .records = {"ParticleEmitters", 2051}},
    {PORTAL(TYPE_SCRIPT), MAX_OTHER_RECORD_SIZE, parse_script, .records = {"PhysicsScripts", 4248}},
    {CELL(NUMBER_LANDBLOCK), MAX_OTHER_RECORD_SIZE, parse_landblock, .records = {"LandBlocks", 65025}},
    {CELL(NUMBER_LANDBLOCK_INFO), MAX_OTHER_RECORD_SIZE, parse_landblock_info,
     .records = {"LandBlockInfos", 5346}},
    {ACP_DAT_CELL, NUMBER_FIRST_CELL, NUMBER_LANDBLOCK_INFO - 1, MAX_OTHER_RECORD_SIZE, parse_cell,
     .records = {"EnvCells", 734976}, {{"visible entries", 0}}}, /* known only roughly, as 56.6 million */
};
/* clang-format on */

const uint32_t record_type_count = sizeof record_types / sizeof *record_types;

static_assert(sizeof record_types / sizeof *record_types <= MAX_RECORD_TYPES, "a scan counts every type");

/* From the end, where the types with the most records are. */
const record_type *record_type_of(uint32_t dat, uint32_t id) {
    uint32_t key = dat == ACP_DAT_CELL ? number_of(id) : type_of(id);
    for (uint32_t i = record_type_count; i-- > 0;) {
        const record_type *type = &record_types[i];
        if (type->dat == dat && key >= type->least && key <= type->most) return type;
    }
    return NULL;
}
