#include "cli/commands/browse/contents.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"
#include "cli/output/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- Facts: a key of a JSON object, or name=value ---- */

static void show_word(bool as_json, const char *name, const char *word) {
    if (as_json) {
        put_word(name, word);
        return;
    }
    print_character(' ');
    print_bytes(name, strlen(name));
    print_character('=');
    print_bytes(word, strlen(word));
}

static void show_number(bool as_json, const char *name, uint32_t number) {
    if (as_json) {
        put_integer(name, number);
        return;
    }
    show_word(false, name, "");
    print("%" PRIu32, number);
}

static void show_id(bool as_json, const char *name, uint32_t id) {
    if (as_json)
        put_id(name, id);
    else if (id)
        show_word(false, name, spell_id(id).text);
}

/* Those that are not the length of an array. */
static void show_own_facts(bool as_json, acp_kind kind, const contents *found) {
    switch (kind) {
    case ACP_KIND_MATERIAL:
        show_word(as_json, "blend", blend_names[found->material->blend]);
        show_id(as_json, "texture", found->material->texture_id);
        show_id(as_json, "color", found->material->color);
        break;
    case ACP_KIND_TEXTURE:
        show_number(as_json, "width", found->texture.width);
        show_number(as_json, "height", found->texture.height);
        show_word(as_json, "format", format_names[found->texture.format]);
        show_id(as_json, "image", found->texture.image_id);
        show_id(as_json, "palette", found->texture.palette_id);
        break;
    case ACP_KIND_SETUP: show_id(as_json, "motion_table", found->setup.traits->motion_table_id); break;
    case ACP_KIND_LANDBLOCK: show_number(as_json, "cells", found->landblock.cell_count); break;
    case ACP_KIND_EMITTER:
        show_number(as_json, "max_particles",
                    found->particles->max_particles > 0 ? (uint32_t)found->particles->max_particles : 0);
        show_id(as_json, "mesh", found->particles->hardware_mesh_id);
        break;
    case ACP_KIND_ANIMATION:
        show_number(as_json, "frames", found->animation.frame_count);
        show_number(as_json, "parts", found->animation.part_count);
        break;
    default: break;
    }
}

static void show_asset(bool as_json, asset shown, const contents *found) {
    if (as_json) {
        begin_line();
        put_word("kind", kind_name(shown.kind));
        put_hex("id", shown.id);
    } else {
        print_bytes(spell_id(shown.id).text, sizeof(id_text) - 1);
    }
    if (found->geometry) {
        uint32_t triangle_count = 0;
        for (uint32_t i = 0; i < found->draw_count; i++)
            triangle_count += found->draws[i].command.index_count / 3;
        show_number(as_json, "triangles", triangle_count);
    }
    for (const content_array *each = found->arrays; each < found->arrays + found->array_count; each++)
        if (each->name) show_number(as_json, each->name, each->count);
    show_own_facts(as_json, shown.kind, found);
    if (as_json)
        end_line();
    else
        print_character('\n');
}

/* ---- The command ---- */

static const parameter kind_operand = {"the kind", "KIND", .flags = OPERAND | REQUIRED, convert_kind_name};

static int run_list(const arguments *given, const acp_pack *pack, acp_error *error) {
    acp_kind kind = given_number(given, &kind_operand);
    bool as_json = is_given(given, &json_lines_option);
    uint32_t *ids, count = acp_count(pack, kind);
    acp_result result = list_ids(pack, kind, &ids);
    for (uint32_t i = 0; i < count && result == ACP_OK && !console_failure(); i++) {
        contents found;
        result = get_contents(pack, (asset){kind, ids[i]}, &found);
        if (result == ACP_OK) show_asset(as_json, (asset){kind, ids[i]}, &found);
    }
    free(ids);
    return check_read(result, given->pack, error);
}

const command list_command = {
    .name = "list",
    .summary = "List the ids of a kind, each with a few facts",
    .details = "KIND is such as texture, mesh, setup or landblock. A wrong one lists the kinds.",
    .takes = {&pack_operand, &kind_operand, &json_lines_option},
    .run_on_pack = run_list,
};
