/* Parses every record of a known type, and adds up what it finds. */
#include "baker/crew.h"
#include "baker/dat/effects.h"
#include "baker/dat/land.h"
#include "baker/dat/models.h"
#include "baker/dat/region.h"
#include "baker/dat/setup.h"
#include "baker/dat/surfaces.h"
#include "baker/hash_map.h"
#include "format/error.h"
#include "format/ids.h"

#include <assert.h>

typedef enum total_id {
    TOTAL_BYTES, /* one for each file */
    TOTAL_RECORDS = TOTAL_BYTES + ACP_DAT_COUNT,
    TOTAL_MESHES = TOTAL_RECORDS + ACP_DAT_COUNT,
    TOTAL_VERTICES,
    TOTAL_DRAWN_POLYGONS,
    TOTAL_PHYSICS_POLYGONS,
    TOTAL_SETUPS,
    TOTAL_PARTS,
    TOTAL_PALETTES,
    TOTAL_TEXTURES,
    TOTAL_IMAGES,
    TOTAL_HIGHRES_IMAGES,
    TOTAL_MATERIALS,
    TOTAL_ENVIRONMENTS,
    TOTAL_ROOMS,
    TOTAL_LODS,
    TOTAL_REGIONS,
    TOTAL_EMITTERS,
    TOTAL_SCRIPTS,
    TOTAL_LANDBLOCKS,
    TOTAL_LANDBLOCK_INFOS,
    TOTAL_CELLS,
    TOTAL_VISIBLE,
    TOTAL_SHAPES,
    TOTAL_MOST_CELLS,
    TOTAL_COUNT
} total_id;

static_assert((int)TOTAL_COUNT <= (int)ACB_MAX_SCAN_TOTALS, "the report has room for every total");

static const int32_t retail_iterations[ACP_DAT_COUNT] = {2072, 982, 497};

static const acb_scan_total retail_totals[TOTAL_COUNT] = {
    [TOTAL_BYTES + ACP_DAT_PORTAL] = {"portal file bytes", .retail = 926941184},
    [TOTAL_BYTES + ACP_DAT_CELL] = {"cell file bytes", .retail = 348127232},
    [TOTAL_BYTES + ACP_DAT_HIGHRES] = {"high-res file bytes", .retail = 133169152},
    [TOTAL_RECORDS + ACP_DAT_PORTAL] = {"portal file records", .retail = 79694},
    [TOTAL_RECORDS + ACP_DAT_CELL] = {"cell file records", .retail = 805348},
    [TOTAL_RECORDS + ACP_DAT_HIGHRES] = {"high-res file records", .retail = 2295},
    [TOTAL_MESHES] = {"GfxObjs", .retail = 15318},
    [TOTAL_VERTICES] = {"GfxObj vertices", .retail = 615119},
    [TOTAL_DRAWN_POLYGONS] = {"GfxObj drawn polygons", .retail = 869312},
    [TOTAL_PHYSICS_POLYGONS] = {"GfxObj physics polygons", .retail = 115159},
    [TOTAL_SETUPS] = {"Setups", .retail = 5935},
    [TOTAL_PARTS] = {"Setup parts", .retail = 22960},
    [TOTAL_PALETTES] = {"Palettes", .retail = 4521},
    [TOTAL_TEXTURES] = {"SurfaceTextures", .retail = 7221},
    [TOTAL_IMAGES] = {"RenderSurfaces", .retail = 20684},
    [TOTAL_HIGHRES_IMAGES] = {"high-res RenderSurfaces", .retail = 2294},
    [TOTAL_MATERIALS] = {"Surfaces", .retail = 6152},
    [TOTAL_ENVIRONMENTS] = {"Environments", .retail = 772},
    [TOTAL_ROOMS] = {"rooms", .retail = 3168},
    [TOTAL_LODS] = {"DegradeInfos", .retail = 4131},
    [TOTAL_REGIONS] = {"Regions", .retail = 1},
    [TOTAL_EMITTERS] = {"ParticleEmitters", .retail = 2051},
    [TOTAL_SCRIPTS] = {"PhysicsScripts", .retail = 4248},
    [TOTAL_LANDBLOCKS] = {"LandBlocks", .retail = 65025},
    [TOTAL_LANDBLOCK_INFOS] = {"LandBlockInfos", .retail = 5346},
    [TOTAL_CELLS] = {"EnvCells", .retail = 734976},
    [TOTAL_VISIBLE] = {"visible entries", .retail = 0}, /* known only roughly, as 56.6 million */
    [TOTAL_SHAPES] = {"distinct room and surface lists", .retail = 17134},
    [TOTAL_MOST_CELLS] = {"most cells in a landblock", .retail = 4213},
};

typedef struct tally {
    uint32_t counts[TOTAL_COUNT];
} tally;

typedef struct scan {
    crew team;
    acb_scan_report *report;
    hash_map shapes;
} scan;

static void tally_mesh(dat_model model, uint32_t *counts) {
    counts[TOTAL_VERTICES] += model.vertices.count;
    counts[TOTAL_DRAWN_POLYGONS] += model.drawn.count;
    counts[TOTAL_PHYSICS_POLYGONS] += model.physics.count;
}

/* Adds up what is inside the record, and gives the total that the record itself belongs to. */
static total_id parse_portal_record(cursor *in, uint32_t role, uint32_t id, uint32_t *counts) {
    switch (type_of(id)) {
    case TYPE_MESH: tally_mesh(read_gfxobj(in).model, counts); return TOTAL_MESHES;
    case TYPE_SETUP: counts[TOTAL_PARTS] += read_setup(in).part_count; return TOTAL_SETUPS;
    case TYPE_ENVIRONMENT: counts[TOTAL_ROOMS] += read_environment(in).room_count; return TOTAL_ENVIRONMENTS;
    case TYPE_PALETTE: read_palette(in); return TOTAL_PALETTES;
    case TYPE_TEXTURE: read_surface_texture(in); return TOTAL_TEXTURES;
    case TYPE_MATERIAL: read_surface(in); return TOTAL_MATERIALS;
    case TYPE_LODS: read_degrade_info(in); return TOTAL_LODS;
    case TYPE_REGION: read_region(in, &(dat_region){0}); return TOTAL_REGIONS;
    case TYPE_EMITTER: read_particle_emitter(in); return TOTAL_EMITTERS;
    case TYPE_SCRIPT: read_script(in); return TOTAL_SCRIPTS;
    default: read_render_surface(in); return role == ACP_DAT_HIGHRES ? TOTAL_HIGHRES_IMAGES : TOTAL_IMAGES;
    }
}

static void parse_cell_record(cursor *in, uint32_t id, uint32_t *counts, buffer *shapes) {
    if (number_of(id) == NUMBER_LANDBLOCK) {
        read_landblock(in);
        counts[TOTAL_LANDBLOCKS]++;
    } else if (number_of(id) == NUMBER_LANDBLOCK_INFO) {
        read_landblock_info(in);
        counts[TOTAL_LANDBLOCK_INFOS]++;
    } else {
        dat_cell cell = read_cell(in);
        counts[TOTAL_CELLS]++;
        if (in->fault) return;
        counts[TOTAL_VISIBLE] += cell.visible_count;
        XXH128_hash_t shape = XXH3_128bits(cell.shape_key, cell.shape_key_size);
        buffer_append(shapes, &shape, sizeof shape);
    }
}

static void scan_item(void *context, worker *self, work_item item) {
    (void)context;
    tally found = {0};
    buffer *shapes = worker_scratch(self, 0);
    for (uint32_t i = 0; i < item.entries.count; i++) {
        uint32_t id = item.entries.first[i].id;
        cursor in = worker_open(self, item.role, &item.entries.first[i]);
        if (item.role == ACP_DAT_CELL)
            parse_cell_record(&in, id, found.counts, shapes);
        else
            found.counts[parse_portal_record(&in, item.role, id, found.counts)]++;
        if (!worker_refuses(self, &in, item.role, id) && in.at < in.size)
            worker_report(self,
                          (acp_problem){id, in.size - in.at, ACP_CAUSE_SURPLUS_BYTES, (uint8_t)item.role, 0});
    }
    SEND(self, SLICE_OF(found), slice_of_buffer(shapes));
}

static void add_tally(void *context, const slice *parts) {
    scan *state = context;
    acb_scan_total *totals = state->report->totals;
    const uint32_t *counts = ((const tally *)parts[0].bytes)->counts;
    for (total_id i = 0; i < TOTAL_COUNT; i++) totals[i].found += counts[i];
    if (counts[TOTAL_CELLS] > totals[TOTAL_MOST_CELLS].found)
        totals[TOTAL_MOST_CELLS].found = counts[TOTAL_CELLS];

    const XXH128_hash_t *shapes = parts[1].bytes;
    uint64_t unused;
    for (size_t i = 0; i < parts[1].size / sizeof *shapes; i++)
        if (!hash_map_find(&state->shapes, shapes[i], &unused)) hash_map_add(&state->shapes, shapes[i], 0);
    totals[TOTAL_SHAPES].found = state->shapes.count;
}

static acp_result check_scan(void *context, acp_error *error) {
    return ((scan *)context)->shapes.failed ? FAIL_OUT_OF_MEMORY(error) : ACP_OK;
}

static void list_known_records(crew *team) {
    static const uint32_t types[] = {TYPE_MESH,  TYPE_SETUP,       TYPE_PALETTE,  TYPE_TEXTURE,
                                     TYPE_IMAGE, TYPE_OTHER_IMAGE, TYPE_MATERIAL, TYPE_ENVIRONMENT,
                                     TYPE_LODS,  TYPE_REGION,      TYPE_EMITTER,  TYPE_SCRIPT};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) crew_add_type(team, ACP_DAT_PORTAL, types[i]);
    crew_add_type(team, ACP_DAT_HIGHRES, TYPE_IMAGE);
    crew_add_type(team, ACP_DAT_HIGHRES, TYPE_OTHER_IMAGE);
    crew_add_landblocks(team);
}

static void describe_files(const crew *team, acb_scan_report *report) {
    report->has_retail_iterations = 1;
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        const dat_file *dat = &team->dats[role];
        uint32_t record_count = BUFFER_COUNT(dat->entries, dat_entry);
        report->iterations[role] = team->iterations[role];
        report->totals[TOTAL_BYTES + role].found = dat->file ? dat->file->size : 0;
        report->totals[TOTAL_RECORDS + role].found = record_count;
        bool optional_and_absent = role == ACP_DAT_HIGHRES && record_count == 0;
        report->has_retail_iterations &=
            optional_and_absent || team->iterations[role] == retail_iterations[role];
    }
    report->damaged_count = team->left_out_count;
    report->surplus_count = BUFFER_COUNT(team->problems, acp_problem) - report->damaged_count;
}

acp_result content_scan(const content_request *request, acb_scan_report *report, acp_error *error) {
    *report = (acb_scan_report){.total_count = TOTAL_COUNT};
    memcpy(report->totals, retail_totals, sizeof retail_totals);
    scan state = {.report = report};
    acp_result result = crew_open(&state.team, request, false, error);
    if (result == ACP_OK) {
        list_known_records(&state.team);
        stage work = {"scanning", PROGRESS_TOTAL, &state, scan_item, add_tally, check_scan};
        result = crew_run(&state.team, &work, error);
    }
    if (result == ACP_OK) result = crew_finish(&state.team, error);
    if (result == ACP_OK) describe_files(&state.team, report);
    crew_close(&state.team);
    hash_map_free(&state.shapes);
    return result;
}
