/* The command line. */
#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include "viewer/map.h"
#include "viewer/picture.h"

typedef struct options {
    const char *pack_path, *device_name;
    const char *output_path; /* NULL for the window */
    bool has_id, has_coordinates;
    uint32_t id;
    position coordinates;
    acp_kind kind;
    uint32_t sample_count, radius;
    bool validate;
    picture_request picture;
    model_request model;
} options;

/* Ends the program on wrong usage, and after --help or --version. */
options parse_options(int count, char **arguments);

#endif
