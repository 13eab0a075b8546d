file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(acbake_format STATIC ${sources})
target_include_directories(acbake_format PUBLIC include)
target_link_libraries(acbake_format PUBLIC acbake_platform PkgConfig::acbake_zstd PkgConfig::acbake_xxhash m)
