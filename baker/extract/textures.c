/* Each texture chooses its image, each chosen image is coded once, and then the two are joined. JPEGs
 * are coded after the rest, once their headers have shown that together they are within their limit. */
#include "baker/dat/limits.h"
#include "baker/dat/surfaces.h"
#include "baker/extract/stages.h"
#include "format/error.h"
#include "format/texels/source_format.h"

typedef struct image_choice {
    uint32_t texture_id, image_id;
    uint32_t is_low_res; /* not the first of its list */
} image_choice;

typedef struct baked_image {
    pack_texture texture; /* all but its id */
    acp_problem problem;  /* which every texture that chose the image then has */
    uint32_t reused;
    uint32_t is_deferred;            /* a JPEG that is yet to be coded, */
    uint32_t jpeg_size, texel_count; /* and what is known of it by then */
} baked_image;

/* An item with no entries if neither file has the image. */
static work_item find_image(const dat_file *dats, uint32_t id) {
    if (!is_image_id(id)) return (work_item){0};
    dat_entries high = dat_between(&dats[ACP_DAT_HIGHRES], id, id);
    return high.count ? (work_item){high, .role = ACP_DAT_HIGHRES}
                      : (work_item){dat_between(&dats[ACP_DAT_PORTAL], id, id), .role = ACP_DAT_PORTAL};
}

/* ---- Choosing ---- */

void extract_texture(void *context, worker *self, work_item item) {
    (void)context;
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_surface_texture texture = read_surface_texture(&in);
    if (worker_refuses(self, &in, item.role, id)) return;
    for (uint32_t i = 0; i < texture.image_count; i++) {
        image_choice choice = {id, texture.image_ids[i], i > 0};
        if (find_image(self->dats, choice.image_id).entries.count == 0) continue;
        SEND(self, SLICE_OF(choice));
        return;
    }
    uint32_t first_named = texture.image_count ? texture.image_ids[0] : 0;
    worker_report(self, (acp_problem){id, first_named, ACP_CAUSE_MISSING_IMAGE, .left_out = 1});
}

void commit_choice(void *context, const slice *parts) {
    buffer_append(&((bake *)context)->lists[SIDE_LIST_IMAGE_CHOICES], parts[0].bytes, parts[0].size);
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static acp_result list_chosen_images(bake *state, acp_error *error) {
    const image_choice *choices = BUFFER_ITEMS(state->lists[SIDE_LIST_IMAGE_CHOICES], image_choice);
    uint32_t count = BUFFER_COUNT(state->lists[SIDE_LIST_IMAGE_CHOICES], image_choice);
    uint32_t *ids = calloc(count + 1, sizeof *ids);
    if (!ids) return FAIL_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) ids[i] = choices[i].image_id;
    qsort(ids, count, sizeof *ids, compare_ids);
    for (uint32_t i = 0; i < count; i++) {
        if (ids[i] != ids[i + 1])
            scheduler_add_item(&state->scheduler, find_image(state->scheduler.dats, ids[i]));
    }
    free(ids);
    return ACP_OK;
}

/* ---- Reusing the previous pack's texels ---- */

static XXH128_hash_t source_hash_of(const pack_texture *texture) {
    return (XXH128_hash_t){texture->source_hash[0], texture->source_hash[1]};
}

static acp_result list_reusable_texels(bake *state, acp_error *error) {
    const pack_reader *previous = state->previous;
    if (!previous || previous->header->encoder_id != image_encoder_id()) return ACP_OK;
    for (uint32_t i = 0; i < READER_COUNT(previous, SECTION_TEXTURES, pack_texture); i++) {
        const pack_texture *texture = READER_ITEMS(previous, SECTION_TEXTURES, pack_texture, i, 1);
        uint64_t earlier;
        if (texture && !hash_map_find(&state->reusable, source_hash_of(texture), &earlier))
            hash_map_add(&state->reusable, source_hash_of(texture), i);
    }
    return state->reusable.failed ? FAIL_OUT_OF_MEMORY(error) : ACP_OK;
}

/* Gives no bytes if there are none for this source, or if they are damaged. */
static slice reuse_texels(const bake *state, pack_texture *texture) {
    uint64_t place;
    if (!hash_map_find(&state->reusable, source_hash_of(texture), &place)) return (slice){0};
    const pack_texture *old =
        (const pack_texture *)reader_unchecked(state->previous, SECTION_TEXTURES) + place;
    texture->width = old->width;
    texture->height = old->height;
    const void *texels = reader_bytes(state->previous, SECTION_TEXELS, old->texels_offset, old->texels_size);
    return (slice){(void *)texels, .size = old->texels_size};
}

acp_result list_images(bake *state, acp_error *error) {
    acp_result result = list_reusable_texels(state, error);
    return result == ACP_OK ? list_chosen_images(state, error) : result;
}

/* ---- Coding ---- */

static void hash_source(const source_image *image, pack_texture *texture) {
    uint32_t form[] = {image->format, (uint32_t)image->width, (uint32_t)image->height};
    XXH128_hash_t hash = XXH3_128bits_withSeed(image->bytes, image->size, XXH3_64bits(form, sizeof form));
    texture->source_hash[0] = hash.low64;
    texture->source_hash[1] = hash.high64;
}

static slice code_image(const bake *state, worker *self, source_image *source, baked_image *image) {
    pack_texture *texture = &image->texture;
    hash_source(source, texture);
    slice reused = reuse_texels(state, texture);
    image->reused = reused.bytes != NULL;
    if (image->reused) return reused;

    if (!self->images) self->images = image_encoder_create();
    if (!self->images) {
        worker_fail_for_memory(self);
        return (slice){0};
    }
    buffer *texels = worker_scratch(self, SCRATCH_TEXELS);
    note_problem(&image->problem, image_encode(self->images, source, texels), texture->image_id);
    texture->width = (uint16_t)source->width;
    texture->height = (uint16_t)source->height;
    return slice_of_buffer(texels);
}

static void send_image(const bake *state, worker *self, work_item item, bool defers_jpeg) {
    uint32_t id = item.entries.first->id;
    cursor in = worker_open(self, item.role, item.entries.first);
    dat_render_surface surface = read_render_surface(&in);
    baked_image image = {.texture = {.image_id = id,
                                     .palette_id = surface.palette_id,
                                     .source_format = image_coded_format(surface.image.format)}};
    image.is_deferred = defers_jpeg && !in.fault && surface.image.format == SOURCE_JPEG;
    image.jpeg_size = image.is_deferred ? surface.image.size : 0;
    slice texels = {0};
    if (worker_refuses(self, &in, item.role, id))
        note_problem(&image.problem, ACP_CAUSE_MISSING_IMAGE, id);
    else if (source_format_is_paletted(surface.image.format) &&
             !table_find(&state->pack.tables[ACP_KIND_PALETTE], surface.palette_id))
        note_problem(&image.problem, ACP_CAUSE_MISSING_PALETTE, surface.palette_id);
    else if (image.is_deferred)
        image.texel_count = jpeg_texel_count(&surface.image);
    else
        texels = code_image(state, self, &surface.image, &image);
    texels.hash = source_hash_of(&image.texture);
    SEND(self, SLICE_OF(image), texels);
}

void extract_image(void *context, worker *self, work_item item) {
    send_image(context, self, item, true);
}

void extract_jpeg(void *context, worker *self, work_item item) {
    send_image(context, self, item, false);
}

static baked_image place_image(bake *state, const slice *parts) {
    baked_image image = *(const baked_image *)parts[0].bytes;
    if (image.problem.cause || image.is_deferred) return image;
    image.texture.texels_size = (uint32_t)parts[1].size;
    image.texture.texels_offset = builder_place(&state->pack, SECTION_TEXELS, parts[1]);
    state->report.reused_image_count += image.reused;
    state->report.encoded_image_count += !image.reused;
    return image;
}

static int compare_with_image(const void *id, const void *image) {
    return compare_ids(id, &((const baked_image *)image)->texture.image_id);
}

static baked_image *committed_image(const bake *state, uint32_t id) {
    const buffer *images = &state->lists[SIDE_LIST_IMAGES];
    return bsearch(&id, images->bytes, BUFFER_COUNT(*images, baked_image), sizeof(baked_image),
                   compare_with_image);
}

void commit_image(void *context, const slice *parts) {
    baked_image image = place_image(context, parts);
    buffer_append(&((bake *)context)->lists[SIDE_LIST_IMAGES], &image, sizeof image);
}

void commit_jpeg(void *context, const slice *parts) {
    baked_image image = place_image(context, parts);
    *committed_image(context, image.texture.image_id) = image;
}

static uint64_t most_jpeg_bytes(const content_request *request) {
    const input_file *portal = request->files[ACP_DAT_PORTAL], *highres = request->files[ACP_DAT_HIGHRES];
    return ((uint64_t)FREE_JPEG_GIBIBYTES << 30) +
           MAX_JPEG_RATIO * (portal->size + (highres ? highres->size : 0));
}

acp_result list_jpegs(bake *state, acp_error *error) {
    const buffer *images = &state->lists[SIDE_LIST_IMAGES];
    uint64_t decoded_bytes = 0;
    for (uint32_t i = 0; i < BUFFER_COUNT(*images, baked_image); i++) {
        const baked_image *image = BUFFER_ITEMS(*images, baked_image) + i;
        if (!image->is_deferred) continue;
        decoded_bytes += 3 * (uint64_t)image->texel_count;
        work_item item = find_image(state->scheduler.dats, image->texture.image_id);
        /* With a progressive file's coefficients, it needs as much memory as a plain image of its size. */
        item.size = image->jpeg_size + 4 * image->texel_count;
        scheduler_add_item(&state->scheduler, item);
    }
    if (decoded_bytes <= most_jpeg_bytes(state->scheduler.request)) return ACP_OK;
    return FAIL(error, ACP_BAD_DATS,
                "the DATs are past a limit: their JPEGs decode to more than %d GiB plus %d times the size "
                "of the portal and high-res files",
                FREE_JPEG_GIBIBYTES, MAX_JPEG_RATIO);
}

/* ---- Joining ---- */

acp_result join_textures(bake *state, acp_error *error) {
    (void)error;
    const buffer *choices = &state->lists[SIDE_LIST_IMAGE_CHOICES];
    for (uint32_t i = 0; i < BUFFER_COUNT(*choices, image_choice); i++) {
        image_choice choice = BUFFER_ITEMS(*choices, image_choice)[i];
        baked_image image = *committed_image(state, choice.image_id);
        image.texture.id = image.problem.id = choice.texture_id;
        image.problem.left_out = 1;
        if (image.problem.cause)
            scheduler_add_problem(&state->scheduler, image.problem);
        else
            table_add(&state->pack.tables[ACP_KIND_TEXTURE], &image.texture);
        state->notes.low_res_count += choice.is_low_res && !image.problem.cause;
    }
    return ACP_OK;
}
