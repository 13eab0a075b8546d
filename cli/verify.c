#include "cli/commands.h"
#include "cli/console.h"
#include "cli/failure.h"

int run_verify(const arguments *given, const acp_pack *pack, acp_error *error) {
    if (acp_verify(pack, error) != ACP_OK) return EXIT_FAILED;
    print("%s is sound: every byte and every reference was checked\n", given->pack);
    return EXIT_DONE;
}
