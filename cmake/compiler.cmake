# Settings for every target below this directory.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(CheckCSourceCompiles)

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    message(FATAL_ERROR "acbake uses the vector extensions of GCC and Clang. With Visual Studio, choose clang-cl.")
endif()

# A fused multiply-add would make a pack's bytes depend on the processor.
set(flags -ffp-contract=off -fno-math-errno)
if(NOT WIN32 AND NOT APPLE)
    list(APPEND flags -fno-semantic-interposition)
endif()

# So would the x87's extra precision, which is the default of 32-bit x86.
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    check_c_source_compiles("int main(void) { return __i386__; }" ACBAKE_IS_32_BIT_X86)
    if(ACBAKE_IS_32_BIT_X86)
        list(APPEND flags -msse2 -mfpmath=sse)
    endif()
endif()

list(APPEND flags
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef)
if(ACBAKE_WARNINGS_AS_ERRORS)
    list(APPEND flags -Werror)
endif()

if(MINGW)
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        # GCC does not align the stack for AVX values on Windows.
        list(APPEND flags -Wa,-muse-unaligned-vector-move)
    endif()
    # MinGW's own isnan and isfinite set this warning off.
    list(APPEND flags -Wno-float-conversion)
    add_link_options(-static)
elseif(WIN32)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS _USE_MATH_DEFINES)
    # Every enum is signed there.
    list(APPEND flags -Wno-sign-conversion)
    # Microsoft's C library has the maths in it.
    if(NOT TARGET m)
        add_library(m INTERFACE IMPORTED)
    endif()
endif()

if(MSVC)
    list(TRANSFORM flags PREPEND /clang:)
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(${flags})

if(ACBAKE_SANITIZE)
    add_compile_options(-fsanitize=${ACBAKE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=${ACBAKE_SANITIZE})
endif()
