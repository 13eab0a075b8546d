/* Writes real DAT files, for tests and for the sample world. It shares no code with the baker's reader.
 *
 *     dat_writer *writer = dat_writer_create();
 *     dat_add_region(writer, &(region_def){0});
 *     dat_add_surface(writer, 0x08000001, &(surface_def){.color = 0xFFFF0000});
 *     bool saved = dat_writer_save(writer, "world", NULL);
 *     dat_writer_destroy(writer);
 *
 * Nothing is validated, so that bad content is as easy to write as good. Running out of memory is sticky,
 * and shows when the files are built. */
#ifndef EXAMPLES_DAT_WRITER_H
#define EXAMPLES_DAT_WRITER_H

#include "examples/dat_writer/defs.h"
#include "format/buffer.h"

typedef struct dat_writer dat_writer;

dat_writer *dat_writer_create(void); /* NULL when out of memory */
void dat_writer_destroy(dat_writer *writer);

/* ---- Records. Each is copied at once, and replaces any earlier one with its id. ---- */

void dat_add_surface(dat_writer *writer, uint32_t id, const surface_def *def);
void dat_add_palette(dat_writer *writer, uint32_t id, const palette_def *def);
void dat_add_surface_texture(dat_writer *writer, uint32_t id, const surface_texture_def *def);
void dat_add_render_surface(dat_writer *writer, uint32_t id, const render_surface_def *def);
void dat_add_gfx_obj(dat_writer *writer, uint32_t id, const gfx_obj_def *def);
void dat_add_setup(dat_writer *writer, uint32_t id, const setup_def *def);
void dat_add_environment(dat_writer *writer, uint32_t id, const environment_def *def);
void dat_add_degrade_info(dat_writer *writer, uint32_t id, const degrade_info_def *def);
void dat_add_emitter(dat_writer *writer, uint32_t id, const acp_particles *def);
void dat_add_script(dat_writer *writer, uint32_t id, const script_def *def);
void dat_add_script_table(dat_writer *writer, uint32_t id, const script_table_def *def);
void dat_add_animation(dat_writer *writer, uint32_t id, const animation_def *def);
void dat_add_motion_table(dat_writer *writer, uint32_t id, const motion_table_def *def);
void dat_add_palette_set(dat_writer *writer, uint32_t id, const palette_set_def *def);
void dat_add_clothing(dat_writer *writer, uint32_t id, const clothing_def *def);
void dat_add_scene(dat_writer *writer, uint32_t id, const scene_def *def);
void dat_add_region(dat_writer *writer, const region_def *def);
void dat_add_land_block(dat_writer *writer, uint32_t id, const land_block_def *def);
void dat_add_land_block_info(dat_writer *writer, uint32_t id, const land_block_info_def *def);
void dat_add_env_cell(dat_writer *writer, uint32_t id, const env_cell_def *def);

/* Below, `file` is ACP_DAT_PORTAL, ACP_DAT_CELL or ACP_DAT_HIGHRES. */

void dat_add_raw(dat_writer *writer, uint32_t file, uint32_t id, const void *bytes, size_t size);
void dat_remove(dat_writer *writer, uint32_t file, uint32_t id);

/* A file starts at iteration 1. Setting one also makes an empty high-res file exist. */
void dat_set_iteration(dat_writer *writer, uint32_t file, int32_t iteration);

typedef enum record_storage {
    RECORD_PLAIN,
    RECORD_COMPRESSED,
    RECORD_ALREADY_COMPRESSED, /* flagged as compressed, with its bytes stored as they are */
    /* Broken chains, for a record of more than two blocks. */
    RECORD_CHAIN_ENDS_EARLY,
    RECORD_CHAIN_LOOPS,
    RECORD_CHAIN_LEAVES_FILE,
} record_storage;

typedef struct written_record {
    uint32_t id;
    buffer bytes;
    record_storage storage;
} written_record;

/* For editing or damaging a record: valid until the next is added or removed. NULL if there is none. */
written_record *dat_find_written(dat_writer *writer, uint32_t file, uint32_t id);

/* A file's records in ascending order of id. NULL past the last. */
written_record *dat_written_at(dat_writer *writer, uint32_t file, uint32_t index);

/* ---- Files ---- */

/* How a file is laid out. Zeroed, or a NULL pointer, gives a tidy file with retail's block sizes. */
typedef struct container_def {
    uint32_t block_size;
    uint32_t node_capacity; /* entries in a directory node, from 2 to 61: fewer make a deeper directory */
    uint32_t shuffle_seed;  /* not 0: blocks lie in a random order */
    bool compressed;        /* every plain record */
    bool debug_leaves;      /* leaves are marked with 0xCDCDCDCD, not 0 */
    bool junk;              /* in unused slots, the ends of blocks and the header's spare words */
} container_def;

/* Such as "client_portal.dat". */
const char *dat_writer_file_name(uint32_t file);

/* The high-res file exists once it has a record. The others always do. */
bool dat_writer_has_file(const dat_writer *writer, uint32_t file);

/* One file's bytes, to be released with buffer_free. `failed` is set if memory ever ran out. */
buffer dat_writer_build(dat_writer *writer, uint32_t file, const container_def *def);

/* Writes the files that exist into a directory that exists. On failure errno says why. */
bool dat_writer_save(dat_writer *writer, const char *directory, const container_def *def);

#endif
