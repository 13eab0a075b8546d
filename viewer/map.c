#include "viewer/map.h"

#include "viewer/fail.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEGREE_METRES = 240, ORIGIN_METRES = 24468, WORLD_METRES = 255 * ACP_LANDBLOCK_METRES };

bool is_outdoors(uint32_t cell_id) {
    return cell_id == landblock_of(cell_id);
}

uint32_t landblock_of(uint32_t cell_id) {
    return cell_id | 0xFFFF;
}

/* Metres from the world's corner are doubles: that far out, a float is no finer than 4 mm. */
static double east_of(position place) {
    return (double)(place.cell_id >> 24) * ACP_LANDBLOCK_METRES + place.point.x;
}

static double north_of(position place) {
    return (double)(place.cell_id >> 16 & 0xFF) * ACP_LANDBLOCK_METRES + place.point.y;
}

static uint32_t split_metres(double metres, float *rest) {
    metres = fmin(fmax(metres, 0), WORLD_METRES + ACP_LANDBLOCK_METRES - 0.01);
    *rest = (float)fmod(metres, ACP_LANDBLOCK_METRES);
    return (uint32_t)(metres / ACP_LANDBLOCK_METRES);
}

static position position_at(double east, double north, float height) {
    position place = {.point.z = height};
    place.cell_id =
        landblock_of(split_metres(east, &place.point.x) << 24 | split_metres(north, &place.point.y) << 16);
    return place;
}

position settle_outdoors(position place) {
    return position_at(east_of(place), north_of(place), place.point.z);
}

bool parse_map_coordinates(const char *text, position *place) {
    static const char sides[] = "EWNS";
    double metres[2] = {NAN, NAN};
    for (int i = 0; i < 2; i++) {
        text += strspn(text, " ,");
        /* strtod would take the E of "33E 4N" for an exponent. */
        char number[16] = {0}, *end;
        size_t length = strspn(text, "0123456789.");
        if (length == 0 || length >= sizeof number || !text[length]) return false;
        memcpy(number, text, length);
        double degrees = strtod(number, &end);
        const char *side = strchr(sides, toupper((unsigned char)text[length]));
        if (*end || !side) return false;
        metres[(side - sides) / 2] =
            ORIGIN_METRES + ((side - sides) % 2 ? -degrees : degrees) * DEGREE_METRES;
        text += length + 1;
    }
    for (int i = 0; i < 2; i++)
        if (!(metres[i] >= 0 && metres[i] < WORLD_METRES)) return false;
    *place = position_at(metres[0], metres[1], 0);
    return text[strspn(text, " ")] == 0;
}

map_text map_coordinates_of(position place) {
    double east = (east_of(place) - ORIGIN_METRES) / DEGREE_METRES,
           north = (north_of(place) - ORIGIN_METRES) / DEGREE_METRES;
    map_text name;
    snprintf(name.text, sizeof name.text, "%.1f%c %.1f%c", fabs(north), north < 0 ? 'S' : 'N', fabs(east),
             east < 0 ? 'W' : 'E');
    return name;
}

void find_ground(const acp_pack *pack, position place, float *height) {
    acp_region region;
    acp_landblock landblock;
    require(acp_get_region(pack, &region), "the Region");
    if (found(acp_find_landblock(pack, place.cell_id, &landblock), "a landblock"))
        acp_ground_height(&region, &landblock, place.point.x, place.point.y, height);
}
