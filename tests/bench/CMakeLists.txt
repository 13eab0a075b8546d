file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(acbench ${sources})
target_link_libraries(acbench PRIVATE test_support)
add_dependencies(acbench acbake)
