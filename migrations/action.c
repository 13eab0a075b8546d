#include "acmigrate.h"

const char *acb_action_name(acb_action action) {
    switch (action) {
    case ACB_ACTION_NONE: return "none";
    case ACB_ACTION_BAKE: return "bake";
    case ACB_ACTION_MIGRATE: return "migrate";
    case ACB_ACTION_REFRESH: return "refresh";
    case ACB_ACTION_REPAIR: return "repair";
    default: return "unknown";
    }
}
