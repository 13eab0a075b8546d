file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(acbake ${sources})
target_include_directories(acbake SYSTEM PRIVATE ${acbake_cglm_INCLUDE_DIRS} ${acbake_stb_INCLUDE_DIRS})
# The public libraries, so that nothing but the API is in reach. Static ones let the program be copied alone.
target_link_libraries(acbake PRIVATE
    $<IF:$<TARGET_EXISTS:acpack::baker_static>,acpack::baker_static,acpack::baker> acbake_entry
    PkgConfig::acbake_uv PkgConfig::acbake_jansson PkgConfig::acbake_xxhash PkgConfig::acbake_deflate m)
