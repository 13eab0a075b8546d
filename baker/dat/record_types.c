#include "baker/dat/record_types.h"

#include "baker/dat/clothing.h"
#include "baker/dat/effects.h"
#include "baker/dat/land.h"
#include "baker/dat/limits.h"
#include "baker/dat/models.h"
#include "baker/dat/motion.h"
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
PARSER(parse_palette_set, read_palette_set(in))
PARSER(parse_clothing, read_clothing(in))
PARSER(parse_scene, read_scene(in))
PARSER(parse_emitter, read_particle_emitter(in))
PARSER(parse_script_table, read_script_table(in))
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

static record_tally parse_animation(cursor *in) {
    return (record_tally){.counts = {read_animation(in).root_count != 0}};
}

static void tally_entries(record_tally *tally, dat_motion_entries entries) {
    tally->counts[0] += entries.count;
    for (uint32_t i = 0; i < entries.count; i++) tally->counts[2] += entries.items[i].clip_count;
}

static record_tally parse_motion_table(cursor *in) {
    dat_motion_table table = read_motion_table(in);
    record_tally tally = {.counts[1] = table.cycles.count};
    tally_entries(&tally, table.cycles);
    tally_entries(&tally, table.modifiers);
    for (uint32_t i = 0; i < table.link_group_count; i++) tally_entries(&tally, table.link_groups[i]);
    return tally;
}

static record_tally parse_region(cursor *in) {
    dat_region region;
    read_region(in, &region);
    return (record_tally){.counts = {region.scene_type_count}};
}

static record_tally parse_script(cursor *in) {
    return (record_tally){.counts = {read_script(in).hook_count}};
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
    {PORTAL(TYPE_ANIMATION), MAX_MODEL_RECORD_SIZE, parse_animation, .records = {"Animations", 2066},
     {{"Animations with root frames", 357}}},
    {PORTAL(TYPE_PALETTE), MAX_OTHER_RECORD_SIZE, parse_palette, .records = {"Palettes", 4521}},
    {PORTAL(TYPE_TEXTURE), MAX_OTHER_RECORD_SIZE, parse_texture, .records = {"SurfaceTextures", 7221}},
    {ACP_DAT_PORTAL, TYPE_IMAGE, TYPE_OTHER_IMAGE, MAX_IMAGE_RECORD_SIZE, parse_image,
     .records = {"RenderSurfaces", 20684}},
    {ACP_DAT_HIGHRES, TYPE_IMAGE, TYPE_OTHER_IMAGE, MAX_IMAGE_RECORD_SIZE, parse_image,
     .records = {"high-res RenderSurfaces", 2294}},
    {PORTAL(TYPE_MATERIAL), MAX_OTHER_RECORD_SIZE, parse_material, .records = {"Surfaces", 6152}},
    {PORTAL(TYPE_MOTION_TABLE), MAX_MOTION_TABLE_SIZE, parse_motion_table, .records = {"MotionTables", 436},
     {{"MotionTable entries", 62210}, {"MotionTable cycles", 18451}, {"MotionTable clips", 79162}}},
    {PORTAL(TYPE_ENVIRONMENT), MAX_MODEL_RECORD_SIZE, parse_environment, .records = {"Environments", 772},
     {{"rooms", 3168}}},
    {PORTAL(TYPE_PALETTE_SET), MAX_OTHER_RECORD_SIZE, parse_palette_set, .records = {"PalSets", 2681}},
    {PORTAL(TYPE_CLOTHING), MAX_OTHER_RECORD_SIZE, parse_clothing, .records = {"ClothingTables", 1917}},
    {PORTAL(TYPE_LODS), MAX_OTHER_RECORD_SIZE, parse_lods, .records = {"DegradeInfos", 4131}},
    {PORTAL(TYPE_SCENE), MAX_OTHER_RECORD_SIZE, parse_scene, .records = {"Scenes", 179}},
    {PORTAL(TYPE_REGION), MAX_MODEL_RECORD_SIZE, parse_region, .records = {"Regions", 1},
     {{"scene types", 89}}},
    {PORTAL(TYPE_EMITTER), MAX_OTHER_RECORD_SIZE, parse_emitter, .records = {"ParticleEmitters", 2051}},
    {PORTAL(TYPE_SCRIPT), MAX_OTHER_RECORD_SIZE, parse_script, .records = {"PhysicsScripts", 4248},
     {{"PhysicsScript hooks", 12268}}},
    {PORTAL(TYPE_SCRIPT_TABLE), MAX_OTHER_RECORD_SIZE, parse_script_table,
     .records = {"PhysicsScriptTables", 164}},
    {CELL(NUMBER_LANDBLOCK), MAX_OTHER_RECORD_SIZE, parse_landblock, .records = {"LandBlocks", 65025}},
    {CELL(NUMBER_LANDBLOCK_INFO), MAX_OTHER_RECORD_SIZE, parse_landblock_info,
     .records = {"LandBlockInfos", 5346}},
    {ACP_DAT_CELL, NUMBER_FIRST_CELL, NUMBER_LANDBLOCK_INFO - 1, MAX_OTHER_RECORD_SIZE, parse_cell,
     .records = {"EnvCells", 734976}, {{"visible entries", 0}}}, /* known only roughly, as 56.6 million */
};
/* clang-format on */

const uint32_t record_type_count = sizeof record_types / sizeof *record_types;

static_assert(sizeof record_types / sizeof *record_types <= MAX_RECORD_TYPES, "a scan counts every type");

/* From the end, where the types with the most records are, and where a high-res row comes before its portal
 * twin. */
const record_type *record_type_of(uint32_t dat, uint32_t id) {
    uint32_t key = dat == ACP_DAT_CELL ? number_of(id) : type_of(id);
    for (uint32_t i = record_type_count; i-- > 0;) {
        const record_type *type = &record_types[i];
        bool stands_in = dat == ACP_DAT_HIGHRES && type->dat == ACP_DAT_PORTAL;
        if ((type->dat == dat || stands_in) && key >= type->least && key <= type->most) return type;
    }
    return NULL;
}
