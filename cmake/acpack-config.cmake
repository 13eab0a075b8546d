# Gives acpack::loader and acpack::loader_static and, where the baker is installed, acpack::baker
# and acpack::baker_static.

# Only the static libraries need these, so their absence is an error only when one is linked.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(acbake_zstd QUIET IMPORTED_TARGET libzstd)
    pkg_check_modules(acbake_xxhash QUIET IMPORTED_TARGET libxxhash)
    pkg_check_modules(acbake_uv QUIET IMPORTED_TARGET libuv)
    pkg_check_modules(acbake_deflate QUIET IMPORTED_TARGET libdeflate)
    pkg_check_modules(acbake_turbojpeg QUIET IMPORTED_TARGET libturbojpeg)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/acpack-targets.cmake)
