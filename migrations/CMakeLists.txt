file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(acbake_migrations STATIC ${sources})
target_include_directories(acbake_migrations PUBLIC include)
target_link_libraries(acbake_migrations PUBLIC acbake_baker)
