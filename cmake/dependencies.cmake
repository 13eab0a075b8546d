find_package(PkgConfig REQUIRED)
include(CheckSymbolExists)

# The results are cached, so their names are prefixed to keep clear of a parent project's.
# No least version is above Ubuntu 22.04's.
pkg_check_modules(acbake_zstd REQUIRED IMPORTED_TARGET libzstd>=1.4.8)
pkg_check_modules(acbake_xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8.1)
pkg_check_modules(acbake_cglm REQUIRED cglm>=0.8.4)

set(CMAKE_REQUIRED_LIBRARIES PkgConfig::acbake_xxhash)
check_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h HAVE_XXHASH_DISPATCH)
unset(CMAKE_REQUIRED_LIBRARIES)
if(HAVE_XXHASH_DISPATCH)
    add_compile_definitions(HAVE_XXHASH_DISPATCH)
endif()

if(ACBAKE_BUILD_VIEWER)
    find_package(Vulkan 1.3 QUIET)
    pkg_check_modules(acbake_glfw QUIET IMPORTED_TARGET glfw3>=3.3)
    if(TARGET Vulkan::glslc AND acbake_glfw_FOUND)
        set(can_build_viewer ON)
    else()
        message(STATUS "acview is not built: it needs Vulkan 1.3, glslc and GLFW 3.3")
    endif()
endif()

if(ACBAKE_BUILD_BAKER OR can_build_viewer)
    pkg_check_modules(acbake_uv REQUIRED IMPORTED_TARGET libuv>=1.43)
    pkg_check_modules(acbake_deflate REQUIRED IMPORTED_TARGET libdeflate>=1.10)
    pkg_check_modules(acbake_stb REQUIRED IMPORTED_TARGET stb)
endif()

if(ACBAKE_BUILD_BAKER)
    pkg_check_modules(acbake_turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg>=2.1)
    pkg_check_modules(acbake_jansson REQUIRED IMPORTED_TARGET jansson>=2.13)
endif()
