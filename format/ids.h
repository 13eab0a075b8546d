/* What an id says about its record. */
#ifndef FORMAT_IDS_H
#define FORMAT_IDS_H

#include <stdbool.h>
#include <stdint.h>

/* The top byte of an id in the portal and high-res files. */
typedef enum portal_type {
    TYPE_MESH = 0x01,
    TYPE_SETUP = 0x02,
    TYPE_ANIMATION = 0x03,
    TYPE_PALETTE = 0x04,
    TYPE_TEXTURE = 0x05,
    TYPE_IMAGE = 0x06,
    TYPE_OTHER_IMAGE = 0x07,
    TYPE_MATERIAL = 0x08,
    TYPE_MOTION_TABLE = 0x09,
    TYPE_ENVIRONMENT = 0x0D,
    TYPE_PALETTE_SET = 0x0F,
    TYPE_CLOTHING = 0x10,
    TYPE_LODS = 0x11,
    TYPE_SCENE = 0x12,
    TYPE_REGION = 0x13,
    TYPE_EMITTER = 0x32,
    TYPE_SCRIPT = 0x33,
    TYPE_SCRIPT_TABLE = 0x34,
} portal_type;

/* The low half of an id in the cell file. */
enum {
    NUMBER_FIRST_CELL = 0x0100,
    NUMBER_LANDBLOCK_INFO = 0xFFFE,
    NUMBER_LANDBLOCK = 0xFFFF,
};

static inline uint32_t type_of(uint32_t id) {
    return id >> 24;
}

static inline bool is_image_id(uint32_t id) {
    return type_of(id) == TYPE_IMAGE || type_of(id) == TYPE_OTHER_IMAGE;
}

/* The part of a portal id that an index holds. */
static inline uint32_t portal_key(uint32_t id) {
    return id & 0xFFFFFF;
}

static inline uint32_t landblock_key(uint32_t id) {
    return id >> 16;
}

static inline uint16_t number_of(uint32_t id) {
    return (uint16_t)id;
}

/* The id with this number in the same landblock. */
static inline uint32_t with_number(uint32_t id, uint32_t number) {
    return (id & 0xFFFF0000) | number;
}

#endif
