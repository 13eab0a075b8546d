/* libacbake: the DATs' records as they are, for what gains nothing from baking, such as icons, sounds and
 * game tables. Nothing here needs a pack. */
#ifndef ACRECORDS_H
#define ACRECORDS_H

#include "acpack/records.h"
#include "acpack/result.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Here an ACP_DAT_* may also be client_local_English.dat, which holds text and layouts. No bake reads it. */
enum { ACB_DAT_LANGUAGE = 3, ACB_DAT_COUNT = 4 };

/* The open DAT files of one directory. One thread uses it at a time. */
typedef struct acb_dats acb_dats;

/* Reads the files' directories. `directory` is UTF-8. On failure returns NULL. */
ACP_API acb_dats *acb_open_dats(const char *directory, acp_error *error);

/* Accepts NULL. */
ACP_API void acb_close_dats(acb_dats *dats);

typedef struct acb_record_info {
    uint32_t id;
    uint32_t dat;         /* ACP_DAT_* */
    uint32_t stored_size; /* in bytes, before it is inflated */
    uint32_t compressed;  /* 1 or 0 */
} acb_record_info;

/* The records of one ACP_DAT_* are numbered from 0 in ascending order of id. An absent file has none.
 * ACP_NOT_FOUND from the count on. */
ACP_API uint32_t acb_count_records(const acb_dats *dats, uint32_t dat);
ACP_API acp_result acb_record_at(const acb_dats *dats, uint32_t dat, uint32_t index, acb_record_info *info);

/* In place of an ACP_DAT_*: look as a bake does. An image comes from the high-res file if that has it, and
 * any other record from the portal file if that has it. Then come the language file, and last the cell file,
 * whose ids overlap the others'. */
enum { ACB_ANY_DAT = 0xFF };

typedef struct acb_record {
    const uint8_t *bytes; /* the whole record, inflated; valid until the next read or acb_close_dats */
    uint32_t size;
    uint32_t dat; /* ACP_DAT_*: where it was found */
} acb_record;

/* ACP_NOT_FOUND if there is no such record. ACP_BAD_DATS if it is damaged or larger than 65 MiB, or if the
 * files have changed since they were opened. */
ACP_API acp_result acb_read_record(acb_dats *dats, uint32_t dat, uint32_t id, acb_record *record,
                                   acp_error *error);

typedef struct acb_image {
    /* width x height of R, G, B, A, top row first; valid until the next read or acb_close_dats */
    const uint8_t *pixels;
    uint32_t width, height;
    uint32_t id, dat; /* of the image, and the ACP_DAT_* where it was found */
} acb_image;

/* Decodes an image (0x06 or 0x07) of any pixel format, as acp_read_texture would with ACP_READ_AS_RGBA8. For
 * a texture (0x05) it decodes the first of its images that `dat` has. ACP_BAD_ARGUMENT for any other id, and
 * otherwise it fails as acb_read_record does. */
ACP_API acp_result acb_read_image(acb_dats *dats, uint32_t dat, uint32_t id, acb_image *image,
                                  acp_error *error);

#ifdef __cplusplus
}
#endif

#endif
