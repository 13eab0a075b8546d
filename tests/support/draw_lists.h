/* Draw lists on the heap, and their draws one at a time. Failures fail the test. */
#ifndef TESTS_SUPPORT_DRAW_LISTS_H
#define TESTS_SUPPORT_DRAW_LISTS_H

#include "acpack.h"

acp_instance instance_of(uint32_t kind, uint32_t id);

acp_draw_list list_create(uint32_t capacity);
void list_free(acp_draw_list *list);

/* Asks for the size, builds a list of just that size, and checks that its runs cover its commands. */
acp_draw_list list_build(const acp_pack *pack, const acp_instance *instances, uint32_t count,
                         const acp_draw_options *options);

enum { IN_PLACE, CLIP_LIST, ALPHA_LIST };

typedef struct listed_draw {
    acp_draw_command command;
    acp_draw_data data;
    acp_run run;
    const char *pipeline;
    int pass;
} listed_draw;

/* In drawing order. */
listed_draw list_draw(const acp_draw_list *list, uint32_t index);

#endif
