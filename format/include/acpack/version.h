/* The release of these headers, and the mark of a function that the libraries export. */
#ifndef ACPACK_VERSION_H
#define ACPACK_VERSION_H

#define ACP_VERSION_MAJOR 0
#define ACP_VERSION_MINOR 2
#define ACP_VERSION_PATCH 0

/* One number that rises with each release, for `#if ACP_VERSION >= ACP_MAKE_VERSION(0, 2, 0)`. */
#define ACP_MAKE_VERSION(major, minor, patch) ((major)*10000 + (minor)*100 + (patch))
#define ACP_VERSION ACP_MAKE_VERSION(ACP_VERSION_MAJOR, ACP_VERSION_MINOR, ACP_VERSION_PATCH)

/* ACP_EXPORTS is defined only while a library itself is being built. */
#if !defined(ACP_EXPORTS)
#define ACP_API
#elif defined(_WIN32)
#define ACP_API __declspec(dllexport)
#else
#define ACP_API __attribute__((visibility("default")))
#endif

#endif
