# Settings for every target below this directory.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(
    # A fused multiply-add would make a pack's bytes depend on the processor.
    -ffp-contract=off
    -fno-math-errno
    -fno-semantic-interposition
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
    $<$<BOOL:${ACBAKE_WARNINGS_AS_ERRORS}>:-Werror>)

if(WIN32)
    # GCC does not align the stack for AVX values on Windows.
    add_compile_options(-Wa,-muse-unaligned-vector-move)
    # MinGW's own isnan and isfinite set this warning off.
    add_compile_options(-Wno-float-conversion)
    add_link_options(-static)
endif()

if(ACBAKE_SANITIZE)
    add_compile_options(-fsanitize=${ACBAKE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=${ACBAKE_SANITIZE})
endif()
