/* Parses every record of a known type, and adds up what it finds. */
#include "baker/scan.h"

#include "baker/dat/record_types.h"
#include "baker/install/install.h"
#include "baker/pack/hash_map.h"
#include "baker/scan_outdoors.h"
#include "format/error.h"
#include "format/ids.h"

static const struct {
    int32_t iteration;
    record_total bytes, records;
} retail_files[ACP_DAT_COUNT] = {
    [ACP_DAT_PORTAL] = {2072, {"portal file bytes", 926941184}, {"portal file records", 79694}},
    [ACP_DAT_CELL] = {982, {"cell file bytes", 348127232}, {"cell file records", 805348}},
    [ACP_DAT_HIGHRES] = {497, {"high-res file bytes", 133169152}, {"high-res file records", 2295}},
};

static const record_total retail_shapes = {"distinct room and surface lists", 17134};
static const record_total retail_most_cells = {"most cells in a landblock", 4213};

/* By place in record_types. */
typedef struct type_counts {
    uint64_t records, inner[MAX_INNER_TOTALS];
} type_counts;

typedef struct scan {
    job_scheduler scheduler;
    type_counts found[MAX_RECORD_TYPES];
    hash_map shapes;
    uint64_t most_cells;
} scan;

typedef struct counted_type {
    uint32_t place;
    type_counts counts;
} counted_type;

/* An item is one record, or a landblock's, whose cells come first. Each run of one type is one message. */
static void scan_item(void *context, worker *self, work_item item) {
    (void)context;
    const dat_entry *entry = item.entries.first, *end = entry + item.entries.count;
    while (entry < end) {
        const record_type *type = record_type_of(item.role, entry->id);
        counted_type counted = {.place = (uint32_t)(type - record_types)};
        buffer *shapes = worker_scratch(self, SCRATCH_KEYS);
        for (; entry < end && record_type_of(item.role, entry->id) == type; entry++) {
            cursor in = worker_open(self, item.role, entry);
            record_tally tally = type->parse(&in);
            counted.counts.records++;
            for (uint32_t i = 0; i < MAX_INNER_TOTALS; i++) counted.counts.inner[i] += tally.counts[i];
            if (tally.shape_key) {
                XXH128_hash_t shape = XXH3_128bits(tally.shape_key, tally.shape_key_size);
                buffer_append(shapes, &shape, sizeof shape);
            }
            if (!worker_refuses(self, &in, item.role, entry->id) && in.at < in.size)
                worker_report(self, (acp_problem){entry->id, in.size - in.at, ACP_CAUSE_SURPLUS_BYTES,
                                                  (uint8_t)item.role, 0});
        }
        SEND(self, SLICE_OF(counted), slice_of_buffer(shapes));
    }
}

static void add_counts(void *context, const slice *parts) {
    scan *state = context;
    const counted_type *counted = parts[0].bytes;
    type_counts *found = &state->found[counted->place];
    found->records += counted->counts.records;
    for (uint32_t i = 0; i < MAX_INNER_TOTALS; i++) found->inner[i] += counted->counts.inner[i];
    if (record_types[counted->place].least == NUMBER_FIRST_CELL &&
        counted->counts.records > state->most_cells)
        state->most_cells = counted->counts.records;

    const XXH128_hash_t *shapes = parts[1].bytes;
    uint64_t unused;
    for (size_t i = 0; i < parts[1].size / sizeof *shapes; i++)
        if (!hash_map_find(&state->shapes, shapes[i], &unused)) hash_map_add(&state->shapes, shapes[i], 0);
}

static acp_result check_scan(void *context, buffer *cargo, acp_error *error) {
    (void)cargo;
    return ((scan *)context)->shapes.failed ? FAIL_OUT_OF_MEMORY(error) : ACP_OK;
}

static acp_result list_known_records(job_scheduler *scheduler, acp_error *error) {
    for (const record_type *type = record_types; type < record_types + record_type_count; type++)
        for (uint32_t byte = type->least; type->dat != ACP_DAT_CELL && byte <= type->most; byte++) {
            if (type->least == TYPE_IMAGE)
                scheduler_add_type(scheduler, type->dat, byte);
            else
                scheduler_add_portal_type(scheduler, byte);
        }
    return scheduler_add_landblocks(scheduler, error);
}

static void add_total(acb_scan_report *report, record_total total, uint64_t found) {
    if (!total.name) return;
    assert(report->total_count < ACB_MAX_SCAN_TOTALS);
    report->totals[report->total_count++] = (acb_scan_total){total.name, found, total.retail};
}

static void describe_files(const job_scheduler *scheduler, acb_scan_report *report) {
    const dat_file *dats = scheduler->dats;
    report->has_retail_iterations = 1;
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++) {
        add_total(report, retail_files[role].bytes, dats[role].file ? dats[role].file->size : 0);
        report->iterations[role] = scheduler->iterations[role];
        bool optional_and_absent = role == ACP_DAT_HIGHRES && dats[role].entries.size == 0;
        report->has_retail_iterations &=
            optional_and_absent || scheduler->iterations[role] == retail_files[role].iteration;
    }
    for (uint32_t role = 0; role < ACP_DAT_COUNT; role++)
        add_total(report, retail_files[role].records, BUFFER_COUNT(dats[role].entries, dat_entry));
    report->damaged_count = scheduler->left_out_count;
    report->surplus_count = BUFFER_COUNT(scheduler->problems, acp_problem) - report->damaged_count;
}

static void describe_records(const scan *state, acb_scan_report *report) {
    for (uint32_t place = 0; place < record_type_count; place++) {
        add_total(report, record_types[place].records, state->found[place].records);
        for (uint32_t i = 0; i < MAX_INNER_TOTALS; i++)
            add_total(report, record_types[place].inner[i], state->found[place].inner[i]);
    }
    add_total(report, retail_shapes, state->shapes.count);
    add_total(report, retail_most_cells, state->most_cells);
}

acp_result content_scan(const content_request *request, acb_scan_report *report, acp_error *error) {
    *report = (acb_scan_report){0};
    scan state = {0};
    acp_result result = scheduler_open(&state.scheduler, request, false, error);
    if (result == ACP_OK) result = list_known_records(&state.scheduler, error);
    if (result == ACP_OK) {
        stage_work work = {"scanning", 1, &state, scan_item, .commit = add_counts, .check = check_scan};
        result = scheduler_run(&state.scheduler, &work, error);
    }
    if (result == ACP_OK) result = scheduler_finish(&state.scheduler, error);
    if (result == ACP_OK) {
        describe_files(&state.scheduler, report);
        describe_records(&state, report);
    }
    scheduler_close(&state.scheduler);
    hash_map_free(&state.shapes);
    return result == ACP_OK && report->has_retail_iterations ? scan_outdoors(request, report, error) : result;
}

acp_result acb_scan(const acb_scan_options *options, acb_scan_report *report, acp_error *error) {
    *report = (acb_scan_report){0};
    game_install install = {0};
    acp_result result = check_thread_count(options->thread_count, error);
    if (result == ACP_OK) result = install_open(&install, options->dat_directory, error);
    if (result == ACP_OK) {
        content_request request = {.thread_count = options->thread_count, .observer = options->observer};
        memcpy(request.files, install.files, sizeof request.files);
        result = install_confirm(&install, content_scan(&request, report, error), error);
    }
    install_close(&install);
    return result;
}
