/* How a call ends. Shared by the loader, the baker and the migrations. */
#ifndef ACPACK_RESULT_H
#define ACPACK_RESULT_H

#include <stdint.h>

typedef int32_t acp_result;
enum {
    ACP_OK = 0,
    ACP_NOT_FOUND = 1, /* no such asset, or no such file */
    ACP_LEFT_OUT = 2,  /* the DATs had the asset, but a problem kept it out: see acp_find_problem */
    ACP_DAMAGED = 3,   /* the pack fails a checksum or holds an impossible value */
    ACP_TOO_SMALL = 4, /* a buffer of the caller's is too small; the call gives the size needed */
    ACP_BAD_ARGUMENT = 5,
    ACP_OUT_OF_MEMORY = 6,
    ACP_IO_ERROR = 7,
    ACP_NOT_A_PACK = 8,
    ACP_OLDER_PACK = 9,    /* an update will bring it to the current recipe */
    ACP_NEWER_PACK = 10,   /* a later release wrote it */
    ACP_BAD_DATS = 11,     /* missing, damaged, past a limit, or changed while they were read */
    ACP_HAS_PROBLEMS = 12, /* a strict bake met a problem */
    ACP_CANCELLED = 13,
    ACP_BUSY = 14, /* another program holds the pack */
    ACP_NO_SPACE = 15,
    ACP_NEEDS_DATS = 16, /* the update cannot be done from the pack alone */
    ACP_CALLBACK_FAILED = 17,
};

/* Filled when a call fails. Every call that takes one also accepts NULL. */
typedef struct acp_error {
    acp_result code;
    char message[1020]; /* names the file, the cause and what to do */
} acp_error;

#endif
