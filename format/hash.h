/* xxHash, with its run-time choice of vector code where the installed library has one. */
#ifndef FORMAT_HASH_H
#define FORMAT_HASH_H

#include <xxhash.h>

#ifdef HAVE_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

#endif
