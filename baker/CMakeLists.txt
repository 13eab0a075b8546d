file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(acbake_baker STATIC ${sources})
target_include_directories(acbake_baker PUBLIC include)
target_link_libraries(acbake_baker PUBLIC acbake_loader PkgConfig::acbake_uv PkgConfig::acbake_deflate PkgConfig::acbake_turbojpeg)
