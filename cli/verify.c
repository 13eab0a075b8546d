#include "cli/commands.h"
#include "cli/console.h"
#include "cli/failure.h"

int run_verify(const arguments *given, const acp_pack *pack, acp_error *error) {
    acp_error cause;
    acp_result result = acp_verify(pack, &cause);
    if (result == ACP_DAMAGED)
        return FAILURE(error, "%s is damaged: %s" REPAIR_ADVICE, given->pack, cause.message);
    if (result != ACP_OK) return check_read(result, given->pack, error);
    print("%s is sound: every byte and every reference was checked\n", given->pack);
    return EXIT_DONE;
}
