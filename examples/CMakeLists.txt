# Part of acbake's own build, and also a project by itself that builds against an installed acbake.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET acpack::loader)
    project(acbake_examples LANGUAGES C)
    find_package(acpack REQUIRED)
endif()

add_executable(client client.c)
target_link_libraries(client PRIVATE acpack::loader)

# rustup's rustc may be there without a toolchain, so it is tried rather than looked for.
execute_process(COMMAND rustc --version RESULT_VARIABLE rust_status OUTPUT_QUIET ERROR_QUIET)
if(rust_status EQUAL 0 AND NOT CMAKE_CROSSCOMPILING AND NOT ACBAKE_SANITIZE)
    set(libraries $<TARGET_LINKER_FILE_DIR:acpack::loader>)
    add_custom_command(OUTPUT client-rust
        COMMAND rustc --edition 2021 $<$<BOOL:${ACBAKE_WARNINGS_AS_ERRORS}>:--deny=warnings>
            -L ${libraries} -C link-arg=-Wl,-rpath,${libraries}
            -o client-rust ${CMAKE_CURRENT_SOURCE_DIR}/client.rs
        DEPENDS client.rs acpack::loader
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(client_rust ALL DEPENDS client-rust)
endif()

if(TARGET acpack::baker)
    add_executable(launcher launcher.c)
    target_link_libraries(launcher PRIVATE acpack::baker)
endif()

if(ACBAKE_BUILD_BAKER)
    add_subdirectory(dat_writer)
    add_subdirectory(sample_world)
endif()
