/* The command line. */
#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include "viewer/frame.h"

typedef struct options {
    const char *pack_path, *output_path, *device_name;
    uint32_t id;
    bool has_kind;
    acp_kind kind;
    uint32_t sample_count;
    bool atmospheric, validate;
    frame_request frame;
} options;

/* Ends the program on wrong usage, and after --help or --version. */
options parse_options(int count, char **arguments);

#endif
