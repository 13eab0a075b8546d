#include "cli/assets.h"

#include "format/ids.h"
#include "frontend/values.h"

acp_result find_asset_index(const acp_pack *pack, asset wanted, uint32_t *index) {
    for (uint32_t low = 0, high = acp_count(pack, wanted.kind); low < high;) {
        uint32_t id;
        *index = low + (high - low) / 2;
        acp_result result = acp_id_at(pack, wanted.kind, *index, &id);
        if (result != ACP_OK || id == wanted.id) return result;
        if (id < wanted.id)
            low = *index + 1;
        else
            high = *index;
    }
    return ACP_NOT_FOUND;
}

static bool is_present(id_search *search, asset wanted) {
    if (!(search->kinds & KIND_BIT(wanted.kind)) || search->result != ACP_OK) return false;
    acp_result result = find_asset_index(search->pack, wanted, &(uint32_t){0});
    if (result != ACP_NOT_FOUND) search->result = result;
    return result == ACP_OK;
}

static bool was_left_out(const id_search *search, asset wanted) {
    const acp_problem *problem;
    return search->kinds & KIND_BIT(wanted.kind) && acp_get_kind(wanted.kind)->id_type &&
           acp_find_problem(search->pack, wanted.kind, wanted.id, &problem) == ACP_OK;
}

static bool next_exact_meaning(id_search *search, asset *found) {
    while (search->next_kind < ACP_KIND_COUNT) {
        *found = (asset){search->next_kind++, search->id};
        bool is_found = is_present(search, *found);
        if (is_found || was_left_out(search, *found)) search->is_known = true;
        if (is_found) return true;
    }
    return false;
}

static bool next_texture_of_image(id_search *search, asset *found) {
    bool is_image = type_of(search->id) == TYPE_IMAGE || type_of(search->id) == TYPE_OTHER_IMAGE;
    if (!is_image || !(search->kinds & KIND_BIT(ACP_KIND_TEXTURE))) return false;
    found->kind = ACP_KIND_TEXTURE;
    while (search->result == ACP_OK && search->next_texture < acp_count(search->pack, found->kind)) {
        acp_texture texture;
        search->result = acp_id_at(search->pack, found->kind, search->next_texture++, &found->id);
        if (search->result == ACP_OK) search->result = acp_find_texture(search->pack, found->id, &texture);
        if (search->result == ACP_OK && texture.image_id == search->id) return search->is_known = true;
    }
    return false;
}

bool next_meaning(id_search *search, asset *found) {
    if (next_exact_meaning(search, found) || next_texture_of_image(search, found)) return true;
    if (search->is_known || !stands_for_landblock(search->id)) return false;
    search->is_known = true;
    *found = (asset){ACP_KIND_LANDBLOCK, with_number(search->id, NUMBER_LANDBLOCK)};
    return is_present(search, *found);
}
