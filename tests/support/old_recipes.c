#include "tests/support/old_recipes.h"

#include "format/layout.h"
#include "tests/support/memory_io.h"

#include <stdlib.h>
#include <string.h>

static size_t material_size_in(uint32_t recipe) {
    return recipe == 8 ? RECIPE_8_MATERIAL_SIZE : recipe == 9 ? RECIPE_9_MATERIAL_SIZE : sizeof(acp_material);
}

buffer pack_in_recipe(buffer current, uint32_t recipe) {
    const pack_header *header = (const void *)current.bytes;
    memory_sink sink = memory_sink_create();
    pack_writer writer;
    writer_start(&writer, &sink.sink);
    for (uint32_t i = 0; i < header->section_count; i++) {
        pack_section section = header->sections[i];
        const uint8_t *bytes = current.bytes + section.offset;
        writer_begin_section(&writer, section.id, section.version);
        if (section.id != SECTION_MATERIALS) {
            writer_append(&writer, bytes, (size_t)section.size);
            continue;
        }
        for (size_t offset = 0; offset < section.size; offset += sizeof(acp_material))
            writer_append(&writer, bytes + offset, material_size_in(recipe));
    }
    writer.header.recipe = recipe;
    writer.header.encoder_id = header->encoder_id;
    writer.header.cell_count = header->cell_count;
    memcpy(writer.header.sources, header->sources, sizeof header->sources);
    if (writer_finish(&writer, NULL) != ACP_OK) abort();
    writer_free(&writer);
    return memory_sink_take(&sink);
}
