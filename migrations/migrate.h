/* Deciding what a pack needs, and bringing it to the current recipe without the DATs. */
#ifndef MIGRATIONS_MIGRATE_H
#define MIGRATIONS_MIGRATE_H

#include "acmigrate.h"
#include "baker/bake.h"
#include "format/reader.h"
#include "format/writer.h"

/* Decides what the inspected pack needs, and says why. It touches no file. */
void plan_from_inspection(acb_plan *plan, const pack_inspection *inspection);

/* What the plan's inspection knew. */
known_files plan_evidence(const acb_plan *plan);

typedef enum recipe_route {
    ROUTE_WITHOUT_DATS, /* no steps at all, for the current recipe */
    ROUTE_WITH_DATS,
    ROUTE_NONE,
} recipe_route;

recipe_route route_from(uint32_t recipe);

/* Runs the steps and copies every other section, checking it; a current pack is only copied. `name` is for
 * messages. `progress` may be NULL. Gives ACP_NEEDS_DATS unless the route is ROUTE_WITHOUT_DATS, and
 * ACP_DAMAGED for damage that it meets. On success `*output_size` is set. */
acp_result migrate_pack(const pack_reader *old, const char *name, pack_sink *sink, progress_span *progress,
                        uint64_t *output_size, acp_error *error);

#endif
