#include "migrations/migrate.h"

#include "acmigrate.h"
#include "format/error.h"
#include "migrations/steps.h"

#include <string.h>

/* A piece stays in the processor's cache between its check and its copy. */
enum { PIECE_SIZE = 256 << 10 };

acp_result acb_find_step(uint32_t recipe, acb_step *step) {
    const recipe_step *found = catalogue_find(recipe);
    if (!found) return ACP_NOT_FOUND;
    *step = (acb_step){.change = found->change, .needs_dats = !found->apply};
    return ACP_OK;
}

recipe_route route_from(uint32_t recipe) {
    recipe_route route = ROUTE_WITHOUT_DATS;
    for (; recipe < PACK_RECIPE; recipe++) {
        const recipe_step *step = catalogue_find(recipe);
        if (!step) return ROUTE_NONE;
        if (!step->apply) route = ROUTE_WITH_DATS;
    }
    return route;
}

static acp_result fail_as_damaged(const char *name, acp_error *error) {
    return FAIL(error, ACP_DAMAGED, "%s is damaged; an update with the game's DAT files repairs it", name);
}

static acp_result run_steps(pack_draft *draft, const char *name, acp_error *error) {
    for (uint32_t recipe = draft->old->header->recipe; recipe < PACK_RECIPE; recipe++) {
        acp_result result = catalogue_find(recipe)->apply(draft);
        if (result == ACP_OUT_OF_MEMORY) return FAIL_OUT_OF_MEMORY(error);
        if (result != ACP_OK) return fail_as_damaged(name, error);
    }
    return ACP_OK;
}

static acp_result copy_section(pack_writer *writer, const pack_reader *old, const pack_section *section,
                               const char *name, progress_span *progress, acp_error *error) {
    const char *phase = old->header->recipe < PACK_RECIPE ? "migrating" : "copying";
    uint64_t end = section->offset + section->size;
    acp_result result = ACP_OK;
    for (uint64_t start = section->offset; start < end && result == ACP_OK && !writer->error.code;) {
        uint64_t stop = end - start < PIECE_SIZE ? end : start + PIECE_SIZE;
        if (!reader_check_chunks(old, start / PACK_CHUNK_SIZE, (stop - 1) / PACK_CHUNK_SIZE + 1))
            return fail_as_damaged(name, error);
        writer_append(writer, old->bytes + start, (size_t)(stop - start));
        start = stop;
        if (progress) result = span_report(progress, phase, stop, old->header->checksums_offset, error);
    }
    return result;
}

/* Sections keep their order, and so their bytes lie where a bake would put them. */
static acp_result write_draft(pack_writer *writer, const pack_draft *draft, const char *name,
                              progress_span *progress, acp_error *error) {
    const pack_header *old = draft->old->header;
    for (uint32_t i = 0; i < old->section_count; i++) {
        uint32_t id = old->sections[i].id;
        writer_begin_section(writer, id, old->sections[i].version);
        if (id < SECTION_COUNT && draft->is_rewritten[id]) {
            writer_append(writer, draft->rewritten[id].bytes, draft->rewritten[id].size);
            continue;
        }
        acp_result result = copy_section(writer, draft->old, &old->sections[i], name, progress, error);
        if (result != ACP_OK) return result;
    }
    writer->header.recipe = PACK_RECIPE;
    writer->header.encoder_id = old->encoder_id;
    writer->header.cell_count = old->cell_count;
    memcpy(writer->header.sources, old->sources, sizeof old->sources);
    return writer_finish(writer, error);
}

acp_result migrate_pack(const pack_reader *old, const char *name, pack_sink *sink, progress_span *progress,
                        uint64_t *output_size, acp_error *error) {
    if (route_from(old->header->recipe) != ROUTE_WITHOUT_DATS)
        return FAIL(error, ACP_NEEDS_DATS, "%s has recipe %u, which cannot be migrated without the DATs",
                    name, old->header->recipe);
    pack_draft draft = {.old = old};
    acp_result result = run_steps(&draft, name, error);
    if (result == ACP_OK) {
        pack_writer writer;
        writer_start(&writer, sink);
        result = write_draft(&writer, &draft, name, progress, error);
        *output_size = writer.header.file_size;
        writer_free(&writer);
    }
    draft_free(&draft);
    return result;
}
