#ifndef BAKER_SCAN_OUTDOORS_H
#define BAKER_SCAN_OUTDOORS_H

#include "baker/schedule/scheduler.h"

/* Adds totals of the world's scenery and ground to a scan's report. They are 0 if the DATs do not bake. */
acp_result scan_outdoors(const content_request *request, acb_scan_report *report, acp_error *error);

#endif
