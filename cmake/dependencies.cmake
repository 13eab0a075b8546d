find_package(PkgConfig REQUIRED)
include(CheckSymbolExists)

# The results are cached, so their names are prefixed to keep clear of a parent project's.
pkg_check_modules(acbake_zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(acbake_xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(acbake_cglm REQUIRED cglm)

set(CMAKE_REQUIRED_LIBRARIES PkgConfig::acbake_xxhash)
check_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h HAVE_XXHASH_DISPATCH)
unset(CMAKE_REQUIRED_LIBRARIES)
if(HAVE_XXHASH_DISPATCH)
    add_compile_definitions(HAVE_XXHASH_DISPATCH)
endif()

if(ACBAKE_BUILD_VIEWER)
    find_package(Vulkan 1.3 QUIET)
    if(TARGET Vulkan::glslc)
        set(can_build_viewer ON)
    else()
        message(STATUS "acview is not built: it needs Vulkan 1.3 and glslc")
    endif()
endif()

if(ACBAKE_BUILD_BAKER OR can_build_viewer)
    pkg_check_modules(acbake_uv REQUIRED IMPORTED_TARGET libuv)
    pkg_check_modules(acbake_deflate REQUIRED IMPORTED_TARGET libdeflate)
    pkg_check_modules(acbake_stb REQUIRED IMPORTED_TARGET stb)
endif()

if(ACBAKE_BUILD_BAKER)
    pkg_check_modules(acbake_turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
    pkg_check_modules(acbake_jansson REQUIRED IMPORTED_TARGET jansson)
endif()
