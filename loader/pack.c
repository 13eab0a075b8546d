#include "loader/pack.h"

#include "format/error.h"

#include <errno.h>
#include <string.h>

static acp_result attach(acp_pack *pack, const void *bytes, uint64_t size, const char *name,
                         acp_error *error) {
    acp_result result = reader_open(&pack->reader, bytes, size, name, error);
    if (result != ACP_OK) return result;
    const pack_reader *reader = &pack->reader;
    if (reader->header->recipe < PACK_RECIPE)
        return FAIL(error, ACP_OLDER_PACK, "%s has recipe %u, and this release reads %d; run `acbake update`",
                    name, reader->header->recipe, PACK_RECIPE);

    uint64_t shape_count = (uint64_t)READER_COUNT(reader, SECTION_MESHES, pack_mesh) +
                           READER_COUNT(reader, SECTION_SHAPES, pack_shape);
    pack->sound_wholes = once_create(WHOLE_COUNT);
    pack->sound_geometry = once_create(shape_count);
    pack->sound_collisions = once_create(shape_count);
    return pack->sound_wholes && pack->sound_geometry && pack->sound_collisions ? ACP_OK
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
        error_set(error, ACP_NOT_FOUND, "%s does not exist; make it with `acbake bake`", path);
    else
        error_set(error, ACP_IO_ERROR, "cannot open %s: %s", path, strerror(cause));
    return NULL;
}

acp_pack *acp_open_memory(const void *bytes, uint64_t size, acp_error *error) {
    return create((mapping){0}, bytes, size, "the pack in memory", error);
}

void acp_close(acp_pack *pack) {
    if (!pack) return;
    free(pack->sound_wholes);
    free(pack->sound_geometry);
    free(pack->sound_collisions);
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
