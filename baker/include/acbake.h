/* libacbake: turns Asheron's Call's DAT files into a pack.
 *
 * Paths are UTF-8. Calls block, use their own threads, and never print or exit. Callbacks run on the
 * calling thread. Zero an options struct before filling it: zero is the default of every field. */
#ifndef ACBAKE_H
#define ACBAKE_H

#include "acpack/records.h"
#include "acpack/result.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct acb_progress {
    const char *phase;         /* such as "textures" */
    uint64_t completed, total; /* work of the whole call, not of the phase, in no fixed unit */
    uint32_t left_out_count;
} acb_progress;

typedef struct acb_observer {
    /* Called often. Return non-zero to cancel: the call then gives ACP_CANCELLED and changes nothing. */
    int32_t (*on_progress)(void *user, const acb_progress *progress);
    /* Called once for each problem, in order, when all content has been read. */
    void (*on_problem)(void *user, const acp_problem *problem);
    void *user;
} acb_observer;

/* ---- Finding the game ---- */

typedef struct acb_path {
    char text[4096];
} acb_path;

/* Gives the first directory that holds a client_portal.dat: the game's usual places, then the same under
 * a Wine prefix. If $ACBAKE_DAT_DIR is set, only that is tried. Otherwise ACP_NOT_FOUND. No other call
 * searches. Use it for a first bake only, or a pack made from a custom server's DATs could turn back into
 * retail. */
ACP_API acp_result acb_find_dat_directory(acb_path *directory, acp_error *error);

/* ---- Baking ---- */

/* Bits of acb_bake_options.flags. */
enum {
    ACB_BAKE_STRICT = 0x1, /* fail with ACP_HAS_PROBLEMS if any record has a problem */
    ACB_BAKE_FORCE = 0x2,  /* replace a file that is not a pack, or a pack of a newer recipe; never a DAT */
    ACB_BAKE_NO_HIGHRES = 0x4, /* leave client_highres.dat aside, in later updates too */
};

enum { ACB_MAX_THREADS = 256 };

typedef struct acb_bake_options {
    const char *dat_directory;
    const char *output_path;
    uint32_t thread_count; /* 0 for all cores; the pack's bytes do not depend on it */
    uint32_t flags;
    acb_observer observer;
} acb_bake_options;

typedef struct acb_report {
    uint64_t output_size;
    uint32_t problem_count;
    uint32_t left_out_count;
    uint32_t encoded_image_count, reused_image_count;
} acb_report;

/* Writes the pack beside the output, syncs it and renames it. `report` may be NULL. */
ACP_API acp_result acb_bake(const acb_bake_options *options, acb_report *report, acp_error *error);

/* Which images a pack's textures were made from. */
typedef struct acb_art {
    uint32_t low_res_count;    /* textures whose best image was not there, so that a lesser one stands in */
    uint32_t declines_highres; /* non-zero if that was asked for, with ACB_BAKE_NO_HIGHRES or
                                  ACB_UPDATE_NO_HIGHRES */
    uint32_t had_highres_file; /* non-zero if a client_highres.dat was read, though it may have been a stub */
} acb_art;

/* For after a bake or an update; it reads next to nothing. ACP_NOT_BAKED for a pack of release 0.1. */
ACP_API acp_result acb_get_art(const char *pack_path, acb_art *art, acp_error *error);

/* ---- Scanning ---- */

/* One total, such as the number of GfxObjs or of their vertices. */
typedef struct acb_scan_total {
    const char *name;
    uint64_t found;
    uint64_t retail; /* the same total in the end-of-retail files; 0 when it is not known */
} acb_scan_total;

enum { ACB_MAX_SCAN_TOTALS = 48 };

typedef struct acb_scan_report {
    int32_t iterations[ACP_DAT_COUNT]; /* 0 for an absent file */
    uint32_t has_retail_iterations;
    uint32_t damaged_count; /* records that do not parse */
    uint32_t surplus_count; /* records that parse but have bytes left over */
    uint32_t total_count;
    acb_scan_total totals[ACB_MAX_SCAN_TOTALS];
} acb_scan_report;

typedef struct acb_scan_options {
    const char *dat_directory;
    uint32_t thread_count;
    acb_observer observer; /* on_problem gets the damaged records, and those with ACP_CAUSE_SURPLUS_BYTES */
} acb_scan_options;

/* Parses every record of a known type and writes nothing. ACP_OK means that the scan ran: the parsers
 * are confirmed when damaged_count and surplus_count are both 0. */
ACP_API acp_result acb_scan(const acb_scan_options *options, acb_scan_report *report, acp_error *error);

#ifdef __cplusplus
}
#endif

#endif
