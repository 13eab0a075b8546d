file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(acbake_files STATIC ${sources})
target_link_libraries(acbake_files PUBLIC acbake_format PkgConfig::acbake_uv)
