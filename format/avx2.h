/* Vector code is written once and compiled twice: for any processor, and between BEGIN_AVX2 and END_AVX2.
 * On ARM64 the first is NEON. Where it pays, it is compiled a third time for AVX-512. */
#ifndef FORMAT_AVX2_H
#define FORMAT_AVX2_H

/* In MSVC mode, Clang links no check of the processor and hides the AVX intrinsics. */
#if defined(__x86_64__) && !defined(_MSC_VER)
#define HAVE_AVX2_PATH

#ifdef __clang__
#define BEGIN_AVX2 _Pragma("clang attribute push(__attribute__((target(\"avx2\"))), apply_to = function)")
#define BEGIN_AVX512                                                                                         \
    _Pragma("clang attribute push(__attribute__((target(\"avx512vbmi\"))), apply_to = function)")
#define END_AVX2 _Pragma("clang attribute pop")
#else
#define BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2\")")
#define BEGIN_AVX512 _Pragma("GCC push_options") _Pragma("GCC target(\"avx512vbmi\")")
#define END_AVX2 _Pragma("GCC pop_options")
#endif
/* VBMI also leaves out the first processors with AVX-512, which slow down when they use it. */
#define END_AVX512 END_AVX2
#endif

/* For a function whose loops vectorise well only once its caller's constants are known. */
#define SPECIALIZED static inline __attribute__((always_inline))

#endif
