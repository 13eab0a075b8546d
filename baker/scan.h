#ifndef BAKER_SCAN_H
#define BAKER_SCAN_H

#include "baker/schedule/scheduler.h"

/* What acb_scan does once the files are open. `previous`, `known_hashes` and `strict` are not used. */
acp_result content_scan(const content_request *request, acb_scan_report *report, acp_error *error);

#endif
