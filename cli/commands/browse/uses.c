#include "cli/commands/browse/contents.h"
#include "cli/commands/browse/users.h"
#include "cli/commands/commands.h"
#include "cli/output/console.h"
#include "cli/output/exit.h"
#include "cli/output/json.h"

static const parameter kind_option = {"kind", "KIND", "print only users of this kind; may be repeated",
                                      REPEATS, convert_kind_name};
static const parameter direct_option = {"direct", .help = "print only the users that name it themselves"};

static void show(const found_user *found, bool as_json) {
    if (as_json) {
        begin_line();
        put_word("kind", kind_name(found->user.kind));
        put_hex("id", found->user.id);
        put_bool("direct", found->how == USED_DIRECTLY);
        end_line();
    } else {
        print_bytes(spell_id(found->user.id).text, sizeof(id_text) - 1);
        print_character('\n');
    }
}

/* An id that nothing uses may be mistyped. */
static int check_presence(const arguments *given, const acp_pack *pack, acp_error *error) {
    id_search search = {.pack = pack, .id = given_number(given, &id_operand), .kinds = ALL_KINDS};
    if (search.id == REGION_ID || next_meaning(&search, &(asset){0})) return EXIT_DONE;
    if (search.result != ACP_OK) return check_read(search.result, given->pack, error);
    explain_absence(pack, given->pack, search.id, "", error);
    return EXIT_FAILED;
}

static int run_uses(const arguments *given, const acp_pack *pack, acp_error *error) {
    uint32_t kinds = given_kinds(given, &kind_option);
    if (!is_given(given, &kind_option)) kinds |= KIND_BIT(KIND_REGION);
    use least = is_given(given, &direct_option) ? USED_DIRECTLY : USED_INDIRECTLY;
    bool as_json = is_given(given, &json_lines_option);

    buffer users = {0};
    int status =
        check_read(find_users(pack, given_number(given, &id_operand), kinds, &users), given->pack, error);
    if (!status && !users.size) status = check_presence(given, pack, error);
    for (uint32_t i = 0; i < BUFFER_COUNT(users, found_user) && !status; i++) {
        const found_user *found = &BUFFER_ITEMS(users, found_user)[i];
        if (kinds & KIND_BIT(found->user.kind) && found->how >= least) show(found, as_json);
    }
    buffer_free(&users);
    return status;
}

const command uses_command = {
    .name = "uses",
    .summary = "List all that uses an asset, directly or not",
    .details = "ID may also be a record that the pack only names, such as an image, an icon or a sound.\n"
               "A landblock uses its objects, buildings, cells, scenery and ground textures.",
    .takes = {&pack_operand, &id_operand, &kind_option, &direct_option, &json_lines_option},
    .run_on_pack = run_uses,
};
