/* Opening a pack, and what the library says of itself. */
#include "loader/pack/pack.h"

#include "acpack/pack.h"
#include "format/error.h"
#include "format/layout.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <string.h>

static_assert(ACP_VERSION == ACBAKE_VERSION_NUMBER, "acpack/version.h agrees with CMakeLists.txt");

const char *acp_version(void) {
    return ACBAKE_VERSION;
}

uint32_t acp_recipe(void) {
    return PACK_RECIPE;
}

const char *acp_result_text(acp_result result) {
    switch (result) {
    case ACP_OK: return "done";
    case ACP_NOT_FOUND: return "not in the pack";
    case ACP_LEFT_OUT: return "left out because of a problem in the DATs";
    case ACP_DAMAGED: return "the pack is damaged";
    case ACP_TOO_SMALL: return "a buffer is too small";
    case ACP_BAD_ARGUMENT: return "an argument is not valid";
    case ACP_OUT_OF_MEMORY: return "out of memory";
    case ACP_IO_ERROR: return "a file could not be read or written";
    case ACP_NOT_A_PACK: return "not a pack";
    case ACP_OLDER_PACK: return "the pack has an older recipe";
    case ACP_NEWER_PACK: return "the pack is newer than this release";
    case ACP_BAD_DATS: return "the DAT files cannot be used";
    case ACP_HAS_PROBLEMS: return "the DAT files have problems";
    case ACP_CANCELLED: return "cancelled";
    case ACP_BUSY: return "another program holds the pack";
    case ACP_NO_SPACE: return "not enough disk space";
    case ACP_NEEDS_DATS: return "the DAT files are needed";
    case ACP_CALLBACK_FAILED: return "a callback failed";
    case ACP_NOT_BAKED: return "the pack needs an update to have this";
    default: return "unknown result";
    }
}

/* ---- Opening ---- */

static acp_result attach(acp_pack *pack, const void *bytes, uint64_t size, const char *name,
                         acp_error *error) {
    acp_result result = reader_open(&pack->reader, bytes, size, name, error);
    if (result != ACP_OK) return result;
    const pack_reader *reader = &pack->reader;
    if (reader->header->recipe < PACK_RECIPE)
        return FAIL(error, ACP_OLDER_PACK,
                    "%s has recipe %u, and this release reads %d; an update migrates it", name,
                    reader->header->recipe, PACK_RECIPE);

    uint64_t shape_count = (uint64_t)READER_COUNT(reader, SECTION_MESHES, pack_mesh) +
                           READER_COUNT(reader, SECTION_SHAPES, pack_shape);
    pack->valid_wholes = once_create(WHOLE_COUNT);
    pack->valid_geometry = once_create(shape_count);
    pack->valid_collisions = once_create(shape_count);
    return pack->valid_wholes && pack->valid_geometry && pack->valid_collisions ? ACP_OK
                                                                                : FAIL_OUT_OF_MEMORY(error);
}

/* Takes over `file`, even when it fails. */
static acp_pack *create(mapping file, const void *bytes, uint64_t size, const char *name, acp_error *error) {
    acp_pack *pack = calloc(1, sizeof *pack);
    if (!pack) {
        mapping_close(&file);
        (void)FAIL_OUT_OF_MEMORY(error);
        return NULL;
    }
    pack->file = file;
    if (attach(pack, bytes, size, name, error) == ACP_OK) return pack;
    acp_close(pack);
    return NULL;
}

acp_pack *acp_open(const char *path, acp_error *error) {
    mapping file;
    int cause = mapping_open(&file, path);
    if (cause == 0) return create(file, file.bytes, file.size, path, error);
    if (cause == ENOENT)
        error_set(error, ACP_NOT_FOUND, "%s does not exist; a bake of the game's DAT files makes it", path);
    else if (cause == ENOMEM)
        error_set(error, ACP_OUT_OF_MEMORY,
                  "cannot map %s: this %d-bit program has no free range of addresses as large as the pack; "
                  "open it earlier, or use a smaller pack%s",
                  path, CHAR_BIT * (int)sizeof(void *),
                  sizeof(void *) < sizeof(uint64_t) ? " or a 64-bit program" : "");
    else
        error_set(error, ACP_IO_ERROR, "cannot open %s: %s", path, strerror(cause));
    return NULL;
}

acp_pack *acp_open_memory(const void *bytes, uint64_t size, acp_error *error) {
    return create((mapping){0}, bytes, size, "the pack in memory", error);
}

void acp_close(acp_pack *pack) {
    if (!pack) return;
    hint_queue_close(pack->hints);
    free(pack->valid_wholes);
    free(pack->valid_geometry);
    free(pack->valid_collisions);
    reader_close(&pack->reader);
    mapping_close(&pack->file);
    free(pack);
}

void acp_get_info(const acp_pack *pack, acp_info *info) {
    const pack_header *header = pack->reader.header;
    *info = (acp_info){
        .bytes = pack->reader.bytes,
        .size = header->file_size,
        .encoder_id = header->encoder_id,
        .format_version = header->format_version,
        .recipe = header->recipe,
        .section_count = header->section_count,
        .problem_count = READER_COUNT(&pack->reader, SECTION_PROBLEMS, acp_problem),
    };
    memcpy(info->sources, header->sources, sizeof info->sources);
}

acp_result acp_get_section(const acp_pack *pack, uint32_t index, acp_section_info *section) {
    const pack_header *header = pack->reader.header;
    if (index >= header->section_count) return ACP_NOT_FOUND;
    const pack_section *entry = &header->sections[index];
    *section = (acp_section_info){section_name(entry->id), entry->offset, entry->size};
    return ACP_OK;
}
