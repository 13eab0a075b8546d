file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(acbake ${sources})
target_include_directories(acbake SYSTEM PRIVATE ${acbake_cglm_INCLUDE_DIRS})
# On Windows it links the DLLs, which shows that it uses nothing but the API. Elsewhere it is one file, and
# keeps the run-time choice of hashing code that the public static libraries give up.
target_link_libraries(acbake PRIVATE
    $<IF:$<BOOL:${WIN32}>,acpack::baker,acbake_migrations> acbake_frontend acbake_entry PkgConfig::acbake_jansson)
