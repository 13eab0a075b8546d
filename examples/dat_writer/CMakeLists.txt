file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(dat_writer STATIC ${sources})
target_link_libraries(dat_writer PUBLIC acbake_format PRIVATE PkgConfig::acbake_deflate)
