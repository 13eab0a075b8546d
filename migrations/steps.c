#include "migrations/steps.h"

#include <assert.h>
#include <string.h>

enum { FIRST_RECIPE = 8 };

static const recipe_step *const steps[] = {
    &step_8_to_9,
    &step_9_to_10,
};

static_assert(FIRST_RECIPE + sizeof steps / sizeof steps[0] == PACK_RECIPE, "every recipe needs its step");

const recipe_step *catalogue_find(uint32_t recipe) {
    return recipe >= FIRST_RECIPE && recipe < PACK_RECIPE ? steps[recipe - FIRST_RECIPE] : NULL;
}

const void *draft_section(const pack_draft *draft, section_id section, size_t *size) {
    if (!draft->is_rewritten[section]) {
        *size = (size_t)draft->old->sections[section].size;
        return reader_section(draft->old, section);
    }
    *size = draft->rewritten[section].size;
    return *size ? draft->rewritten[section].bytes : draft->old->bytes;
}

acp_result draft_rewrite(pack_draft *draft, section_id section, buffer bytes) {
    buffer_free(&draft->rewritten[section]);
    draft->rewritten[section] = bytes;
    draft->is_rewritten[section] = true;
    return bytes.failed ? ACP_OUT_OF_MEMORY : ACP_OK;
}

acp_result draft_upgrade_materials(pack_draft *draft, size_t old_size, size_t new_size,
                                   material_upgrade *upgrade) {
    size_t size;
    const uint8_t *old = draft_section(draft, SECTION_MATERIALS, &size);
    if (!old || size % old_size) return ACP_DAMAGED;
    buffer upgraded = {0};
    for (size_t offset = 0; offset < size; offset += old_size) {
        acp_material material = {0};
        memcpy(&material, old + offset, old_size);
        if (!upgrade(&material, draft)) {
            buffer_free(&upgraded);
            return ACP_DAMAGED;
        }
        buffer_append(&upgraded, &material, new_size);
    }
    return draft_rewrite(draft, SECTION_MATERIALS, upgraded);
}

void draft_free(pack_draft *draft) {
    for (uint32_t section = 0; section < SECTION_COUNT; section++) buffer_free(&draft->rewritten[section]);
}
