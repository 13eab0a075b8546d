file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(acbake_frontend STATIC ${sources})
target_include_directories(acbake_frontend SYSTEM PRIVATE ${acbake_stb_INCLUDE_DIRS})
target_link_libraries(acbake_frontend PUBLIC acbake_files PkgConfig::acbake_deflate)
