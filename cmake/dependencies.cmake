find_package(PkgConfig REQUIRED)
include(CheckSymbolExists)

pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

set(CMAKE_REQUIRED_LIBRARIES PkgConfig::xxhash)
check_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h HAVE_XXHASH_DISPATCH)
unset(CMAKE_REQUIRED_LIBRARIES)
if(HAVE_XXHASH_DISPATCH)
    add_compile_definitions(HAVE_XXHASH_DISPATCH)
endif()

if(ACBAKE_BUILD_BAKER)
    pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
    pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
    pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
endif()
