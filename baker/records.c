#include "acrecords.h"

#include "baker/dat/limits.h"
#include "baker/dat/record_reader.h"
#include "baker/dat/surfaces.h"
#include "baker/install/install.h"
#include "format/error.h"
#include "format/ids.h"
#include "loader/textures/blocks.h"
#include "loader/textures/color_table.h"

#include <stdlib.h>

struct acb_dats {
    game_install install;
    dat_file files[ACB_DAT_COUNT];
    record_reader reader;
    buffer units, planes, pixels; /* of the last image: as stored, one row dealt out, and decoded */
    uint32_t colors[MAX_TABLE_COLORS + 1];
};

acb_dats *acb_open_dats(const char *directory, acp_error *error) {
    acb_dats *dats = calloc(1, sizeof *dats);
    acp_result result =
        dats ? install_open_with_language(&dats->install, directory, error) : FAIL_OUT_OF_MEMORY(error);
    for (uint32_t dat = 0; dat < ACB_DAT_COUNT && result == ACP_OK; dat++)
        if (dats->install.files[dat])
            result = dat_open(&dats->files[dat], dats->install.files[dat], dat, error);
    if (result == ACP_OK) return dats;
    acb_close_dats(dats);
    return NULL;
}

void acb_close_dats(acb_dats *dats) {
    if (!dats) return;
    for (uint32_t dat = 0; dat < ACB_DAT_COUNT; dat++) dat_close(&dats->files[dat]);
    record_reader_free(&dats->reader);
    install_close(&dats->install);
    buffer_free(&dats->units);
    buffer_free(&dats->planes);
    buffer_free(&dats->pixels);
    free(dats);
}

uint32_t acb_count_records(const acb_dats *dats, uint32_t dat) {
    return dat < ACB_DAT_COUNT ? BUFFER_COUNT(dats->files[dat].entries, dat_entry) : 0;
}

acp_result acb_record_at(const acb_dats *dats, uint32_t dat, uint32_t index, acb_record_info *info) {
    if (index >= acb_count_records(dats, dat)) return ACP_NOT_FOUND;
    dat_entry entry = BUFFER_ITEMS(dats->files[dat].entries, dat_entry)[index];
    *info = (acb_record_info){entry.id, dat, entry.size, entry.compressed};
    return ACP_OK;
}

/* ---- Records ---- */

typedef struct found_record {
    const dat_entry *entry; /* NULL if there is none */
    uint32_t dat, id;
} found_record;

/* With ACB_ANY_DAT it leaves out the cell file. */
static found_record find_record(const acb_dats *dats, uint32_t dat, uint32_t id) {
    static const uint32_t usual_order[] = {ACP_DAT_PORTAL, ACP_DAT_HIGHRES, ACB_DAT_LANGUAGE},
                          image_order[] = {ACP_DAT_HIGHRES, ACP_DAT_PORTAL, ACB_DAT_LANGUAGE};
    const uint32_t *order = is_image_id(id) ? image_order : usual_order;
    for (size_t i = 0; dat == ACB_ANY_DAT && i < sizeof usual_order / sizeof *usual_order; i++)
        if (dat_find(&dats->files[order[i]], id)) dat = order[i];
    return (found_record){dat < ACB_DAT_COUNT ? dat_find(&dats->files[dat], id) : NULL, dat, id};
}

static acp_result fail_as_absent(uint32_t dat, uint32_t id, acp_error *error) {
    if (dat >= ACB_DAT_COUNT && dat != ACB_ANY_DAT)
        return FAIL(error, ACP_BAD_ARGUMENT, "there is no DAT %u", dat);
    return FAIL(error, ACP_NOT_FOUND, "there is no record 0x%08X in %s", id,
                dat == ACB_ANY_DAT ? "the DATs" : dat_file_name(dat));
}

/* The result of having read a record. `cause` is an ACP_CAUSE_*, and `detail` is as in acp_problem. */
static acp_result conclude(acb_dats *dats, found_record found, uint16_t cause, uint32_t detail,
                           acp_error *error) {
    acp_result result = record_reader_check(&dats->reader, error);
    if (result == ACP_OK && cause) {
        acp_problem_text text;
        acp_describe_problem(&(acp_problem){.id = found.id, .detail = detail, .cause = cause}, &text);
        result = FAIL(error, ACP_BAD_DATS, "cannot read 0x%08X of %s: %s", found.id,
                      dats->files[found.dat].file->path, text.reason);
    }
    return install_confirm(&dats->install, result, error);
}

acp_result acb_read_record(acb_dats *dats, uint32_t dat, uint32_t id, acb_record *record, acp_error *error) {
    found_record found = find_record(dats, dat, id);
    if (!found.entry && dat == ACB_ANY_DAT) found = find_record(dats, ACP_DAT_CELL, id);
    if (!found.entry) return fail_as_absent(dat, id, error);
    cursor in = record_fetch(&dats->reader, dats->files, found.dat, found.entry, MAX_IMAGE_RECORD_SIZE);
    acp_result result = conclude(dats, found, in.fault, 0, error);
    if (result == ACP_OK) *record = (acb_record){in.bytes, in.size, found.dat};
    return result;
}

/* ---- Images ---- */

/* The texture itself may be in either file, since `dat` says where to look for the image. */
static acp_result choose_image(acb_dats *dats, uint32_t dat, uint32_t texture_id, found_record *image,
                               acp_error *error) {
    found_record found = find_record(dats, ACB_ANY_DAT, texture_id);
    if (!found.entry) return fail_as_absent(ACB_ANY_DAT, texture_id, error);
    cursor in = record_open(&dats->reader, dats->files, found.dat, found.entry);
    dat_surface_texture texture = read_surface_texture(&in);
    for (uint32_t i = 0; i < texture.image_count && !image->entry; i++)
        if (is_image_id(texture.image_ids[i])) *image = find_record(dats, dat, texture.image_ids[i]);
    if (!image->entry) cursor_fail(&in, ACP_CAUSE_MISSING_IMAGE);
    return conclude(dats, found, in.fault, texture.image_count ? texture.image_ids[0] : 0, error);
}

/* Copies the units out, because reading the palette ends the record's life. Returns an ACP_CAUSE_*. */
static uint16_t keep_units(source_image *image, buffer *units) {
    uint16_t cause = image_unpack(image, units);
    if (!cause && !units->size) buffer_append(units, image->bytes, image->size);
    return cause;
}

static bool load_palette(acb_dats *dats, const dat_render_surface *surface, color_table *table) {
    found_record found = find_record(dats, ACB_ANY_DAT, surface->palette_id);
    if (!found.entry || type_of(surface->palette_id) != TYPE_PALETTE) return false;
    cursor in = record_open(&dats->reader, dats->files, found.dat, found.entry);
    dat_palette palette = read_palette(&in);
    *table = plain_color_table(&(acp_palette){.colors = palette.colors, .color_count = palette.color_count},
                               surface->image.format, dats->colors);
    return !in.fault;
}

/* Goes through the planes that a pack stores, so that each pixel format has one decoder. */
static bool decode_units(acb_dats *dats, const source_image *image, color_table palette) {
    band_plan plan = plan_bands(image->format, (uint32_t)image->width, (uint32_t)image->height);
    size_t width = plan.shape.width, height = plan.shape.height, pitch = width * sizeof(uint32_t);
    size_t row_size = width * source_format_unit_size(image->format);
    uint8_t *pixels = buffer_reserve(&dats->pixels, pitch * height),
            *row = buffer_reserve(&dats->planes, pitch);
    if (!pixels || !row || dats->units.failed) return false;

    uint32_t delivered = source_format_delivered(image->format);
    if (delivered != ACP_FORMAT_RGBA8) {
        decode_blocks(delivered, dats->units.bytes, plan.shape.width, plan.shape.height, pixels, pitch);
        return true;
    }
    const uint8_t *planes[MAX_PLANES] = {row};
    for (uint32_t i = 1; i < plan.plane_count; i++)
        planes[i] = planes[i - 1] + width * plan.plane_widths[i - 1];
    const texel_kernels *kernels = fastest_kernels();
    for (size_t y = 0; y < height; y++) {
        kernels->split(image->format, dats->units.bytes + y * row_size, width, row);
        kernels->merge(image->format, planes, width, palette, pixels + y * pitch);
    }
    return true;
}

static acp_result decode_image(acb_dats *dats, found_record found, acb_image *image, acp_error *error) {
    cursor in = record_open(&dats->reader, dats->files, found.dat, found.entry);
    dat_render_surface surface = read_render_surface(&in);
    dats->units.size = 0;
    uint16_t cause = in.fault ? in.fault : keep_units(&surface.image, &dats->units);
    color_table palette = {0};
    if (!cause && source_format_is_paletted(surface.image.format) && !load_palette(dats, &surface, &palette))
        return conclude(dats, found, ACP_CAUSE_MISSING_PALETTE, surface.palette_id, error);
    acp_result result = conclude(dats, found, cause, found.id, error);
    if (result != ACP_OK) return result;
    if (!decode_units(dats, &surface.image, palette)) return FAIL_OUT_OF_MEMORY(error);
    *image = (acb_image){dats->pixels.bytes, (uint32_t)surface.image.width, (uint32_t)surface.image.height,
                         found.id, found.dat};
    return ACP_OK;
}

acp_result acb_read_image(acb_dats *dats, uint32_t dat, uint32_t id, acb_image *image, acp_error *error) {
    if (dat == ACP_DAT_CELL) return FAIL(error, ACP_BAD_ARGUMENT, "the cell file holds no images");
    if (dat >= ACB_DAT_COUNT && dat != ACB_ANY_DAT) return fail_as_absent(dat, id, error);
    if (type_of(id) != TYPE_TEXTURE && !is_image_id(id))
        return FAIL(error, ACP_BAD_ARGUMENT, "0x%08X is not an image (0x06, 0x07) or a texture (0x05)", id);
    found_record found = is_image_id(id) ? find_record(dats, dat, id) : (found_record){0};
    if (is_image_id(id) && !found.entry) return fail_as_absent(dat, id, error);
    acp_result result = found.entry ? ACP_OK : choose_image(dats, dat, id, &found, error);
    return result == ACP_OK ? decode_image(dats, found, image, error) : result;
}
