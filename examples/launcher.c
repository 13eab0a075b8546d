/* What a launcher does at every start: bring the pack up to date, then start the game.
 * Usage: launcher DAT_DIRECTORY PACK */
#include <acmigrate.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int cancelled;

static void cancel(int number) {
    cancelled = number;
}

static int32_t show_progress(void *user, const acb_progress *progress) {
    int *shown = user, percent = (int)(100 * progress->completed / progress->total);
    if (percent != *shown) fprintf(stderr, "%3d%% %-16s\r", percent, progress->phase);
    *shown = percent;
    return cancelled;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 3) {
        fputs("usage: launcher DAT_DIRECTORY PACK\n", stderr);
        return 2;
    }
    signal(SIGINT, cancel);
    int shown = -1;
    acb_update_options options = {.dat_directory = arguments[1],
                                  .pack_path = arguments[2],
                                  .observer = {.on_progress = show_progress, .user = &shown}};
    acb_plan plan;
    acp_error error;
    if (acb_update(&options, &plan, NULL, &error) != ACP_OK) {
        fprintf(stderr, "cannot start: %s\n", error.message);
        return 1;
    }
    acb_art art;
    if (acb_get_art(options.pack_path, &art, NULL) == ACP_OK && art.low_res_count && !art.declines_highres)
        printf("low-res textures: %u; client_highres.dat has the better ones\n", art.low_res_count);
    printf("ready to play (%s: %s)\n", acb_action_name(plan.action), plan.reason);
    return 0;
}
