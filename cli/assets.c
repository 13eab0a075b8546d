#include "cli/assets.h"

#include "cli/output/exit.h"
#include "format/ids.h"
#include "frontend/packs.h"
#include "frontend/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

acp_pack *open_pack(const char *path, acp_error *error) {
    watch_pack(path);
    acp_pack *pack = acp_open(path, error);
    if (!pack) advise_on_pack(error, path);
    return pack;
}

int check_found(acp_result result, const arguments *given, const acp_pack *pack, uint32_t id,
                const char *as_what, acp_error *error) {
    if (result != ACP_NOT_FOUND && result != ACP_LEFT_OUT) return check_read(result, given->pack, error);
    explain_absence(pack, given->pack, id, as_what, error);
    return EXIT_FAILED;
}

/* ---- Kinds ---- */

int convert_kind_name(argument *given, acp_error *error) {
    char names[512] = "";
    for (given->number = 0; given->number < ACP_KIND_COUNT; given->number++) {
        const acp_kind_info *kind = acp_get_kind(given->number);
        if (strcmp(given->text, kind->name) == 0 || strcmp(given->text, kind->plural) == 0) return EXIT_DONE;
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? ", " : "", kind->name);
    }
    return MISUSE(error, "'%s' is not a kind; the kinds are %s", given->text, names);
}

uint32_t given_kinds(const arguments *given, const parameter *kind_parameter) {
    uint32_t kinds = 0;
    for (const argument *each = find_argument(given, kind_parameter); each; each = next_argument(given, each))
        kinds |= KIND_BIT(each->number);
    return kinds ? kinds : ALL_KINDS;
}

/* By way of their landblocks, for each of which acp_id_at would have to search. */
static acp_result list_cell_ids(const acp_pack *pack, uint32_t *ids, uint32_t count) {
    uint32_t listed = 0;
    for (uint32_t index = 0; index < acp_count(pack, ACP_KIND_LANDBLOCK); index++) {
        acp_landblock landblock;
        if (acp_id_at(pack, ACP_KIND_LANDBLOCK, index, &landblock.id) != ACP_OK ||
            acp_find_landblock(pack, landblock.id, &landblock) != ACP_OK ||
            landblock.cell_count > count - listed)
            return ACP_DAMAGED;
        for (uint32_t i = 0; i < landblock.cell_count; i++) {
            acp_cell cell;
            if (acp_cell_at(pack, &landblock, i, &cell) != ACP_OK) return ACP_DAMAGED;
            ids[listed++] = cell.id;
        }
    }
    return listed == count ? ACP_OK : ACP_DAMAGED;
}

acp_result list_ids(const acp_pack *pack, acp_kind kind, uint32_t **ids) {
    uint32_t count = acp_count(pack, kind);
    *ids = calloc((size_t)count + 1, sizeof **ids);
    if (!*ids) return ACP_OUT_OF_MEMORY;
    if (kind == ACP_KIND_CELL) return list_cell_ids(pack, *ids, count);
    acp_result result = acp_has_kind(pack, kind) ? ACP_OK : ACP_NOT_BAKED;
    for (uint32_t i = 0; i < count && result == ACP_OK; i++) result = acp_id_at(pack, kind, i, *ids + i);
    return result;
}

/* ---- Meanings ---- */

static acp_result find_asset(const acp_pack *pack, asset wanted) {
    for (uint32_t low = 0, high = acp_count(pack, wanted.kind); low < high;) {
        uint32_t id, middle = low + (high - low) / 2;
        acp_result result = acp_id_at(pack, wanted.kind, middle, &id);
        if (result != ACP_OK || id == wanted.id) return result;
        if (id < wanted.id)
            low = middle + 1;
        else
            high = middle;
    }
    return ACP_NOT_FOUND;
}

static bool is_present(id_search *search, asset wanted) {
    if (!(search->kinds & KIND_BIT(wanted.kind)) || search->result != ACP_OK) return false;
    acp_result result = find_asset(search->pack, wanted);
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
    if (!is_image_id(search->id) || !(search->kinds & KIND_BIT(ACP_KIND_TEXTURE))) return false;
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
    if (resembles_portal_id(search->id) && search->kinds != KIND_BIT(ACP_KIND_LANDBLOCK)) return false;
    search->is_known = true;
    *found = (asset){ACP_KIND_LANDBLOCK, with_number(search->id, NUMBER_LANDBLOCK)};
    return is_present(search, *found);
}
