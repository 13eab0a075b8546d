file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(make-sample-world ${sources})
target_include_directories(make-sample-world SYSTEM PRIVATE ${acbake_cglm_INCLUDE_DIRS} ${acbake_stb_INCLUDE_DIRS})
target_link_libraries(make-sample-world PRIVATE dat_writer acbake_loader PkgConfig::acbake_uv)
