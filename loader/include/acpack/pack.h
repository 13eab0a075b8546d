/* Opening a pack, and asking what it holds. */
#ifndef ACPACK_PACK_H
#define ACPACK_PACK_H

#include "acpack/records.h"
#include "acpack/result.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct acp_pack acp_pack;

/* The release of this library, such as "1.2.0". */
ACP_API const char *acp_version(void);

/* The one recipe that this library reads. */
ACP_API uint32_t acp_recipe(void);

/* A few words for a result, such as "not in the pack". */
ACP_API const char *acp_result_text(acp_result result);

/* Maps the pack at a UTF-8 path. On failure returns NULL, and error->code is ACP_NOT_FOUND, ACP_IO_ERROR,
 * ACP_NOT_A_PACK, ACP_OLDER_PACK, ACP_NEWER_PACK, ACP_DAMAGED or ACP_OUT_OF_MEMORY. */
ACP_API acp_pack *acp_open(const char *path, acp_error *error);

/* The same on the caller's bytes, which must be aligned to 8 and stay unchanged until acp_close. */
ACP_API acp_pack *acp_open_memory(const void *bytes, uint64_t size, acp_error *error);

/* Accepts NULL. It drops the hints that still wait, and ends their thread. */
ACP_API void acp_close(acp_pack *pack);

/* Checks every byte and every reference, and decodes every image. */
ACP_API acp_result acp_verify(const acp_pack *pack, acp_error *error);

typedef struct acp_info {
    const void *bytes; /* the whole pack */
    uint64_t size;
    uint64_t encoder_id; /* equal DATs and equal ids give equal packs */
    uint32_t format_version, recipe;
    acp_source sources[ACP_DAT_COUNT];
    uint32_t section_count, problem_count;
} acp_info;

ACP_API void acp_get_info(const acp_pack *pack, acp_info *info);

typedef struct acp_section_info {
    const char *name; /* "unknown" for one that a later release added */
    uint64_t offset, size;
} acp_section_info;

/* For reports on size. ACP_NOT_FOUND from acp_info.section_count on. */
ACP_API acp_result acp_get_section(const acp_pack *pack, uint32_t index, acp_section_info *section);

/* A row of the table of kinds, which lasts as long as the program. NULL from ACP_KIND_COUNT on. */
ACP_API const acp_kind_info *acp_get_kind(acp_kind kind);

/* 0 if the release that baked the pack did not know the kind. Its count is then 0, and looking for one
 * gives ACP_NOT_BAKED. */
ACP_API uint32_t acp_has_kind(const acp_pack *pack, acp_kind kind);

/* The assets of a kind are numbered from 0 in ascending order of id. */
ACP_API uint32_t acp_count(const acp_pack *pack, acp_kind kind);
ACP_API acp_result acp_id_at(const acp_pack *pack, acp_kind kind, uint32_t index, uint32_t *id);

/* All problems: those of the portal and high-res files by id, then those of the cell file by id. */
ACP_API acp_result acp_get_problems(const acp_pack *pack, const acp_problem **problems, uint32_t *count);

/* The problem of one asset, whether or not it was left out. ACP_NOT_FOUND if it has none.
 * A landblock has two records to ask about: 0xXXYYFFFF, its terrain, and 0xXXYYFFFE, its objects. */
ACP_API acp_result acp_find_problem(const acp_pack *pack, acp_kind kind, uint32_t id,
                                    const acp_problem **problem);

typedef struct acp_problem_text {
    char reason[128]; /* such as "its texture 0x05FFFFFF is missing" */
} acp_problem_text;

ACP_API void acp_describe_problem(const acp_problem *problem, acp_problem_text *text);

#ifdef __cplusplus
}
#endif

#endif
