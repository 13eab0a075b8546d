option(ACBAKE_BUILD_FUZZERS "Build the fuzz targets with libFuzzer, which takes clang" OFF)

if(ACBAKE_BUILD_FUZZERS)
    foreach(library acbake_format acbake_loader acbake_baker acbake_migrations acbake)
        target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    target_link_options(acbake PRIVATE -fsanitize=fuzzer-no-link)
    target_compile_definitions(acbake_baker PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

# Compiled in every build, so that it is checked in every build.
add_library(fuzz_driver OBJECT driver.c)
target_link_libraries(fuzz_driver PRIVATE test_support)
add_custom_target(fuzzers)

# Without libFuzzer, a target is an ordinary test of its seeds.
foreach(target container records loader commands migrations stamp)
    add_executable(fuzz_${target} ${target}.c checks.c)
    set_target_properties(fuzz_${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(fuzz_${target} PRIVATE test_support)
    add_dependencies(fuzzers fuzz_${target})
    if(ACBAKE_BUILD_FUZZERS)
        target_link_libraries(fuzz_${target} PRIVATE fuzz_driver -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${target} PRIVATE seed_suite.c)
        add_test(NAME fuzz_${target} COMMAND fuzz_${target})
    endif()
endforeach()

# This one holds the whole of acbake, with its main under another name.
set(acbake_main ${PROJECT_SOURCE_DIR}/cli/main.c)
set_source_files_properties(${acbake_main} PROPERTIES COMPILE_OPTIONS "-Dmain=run_acbake;-Wno-missing-prototypes")
target_sources(fuzz_commands PRIVATE ${acbake_main} "$<FILTER:$<TARGET_OBJECTS:acbake>,EXCLUDE,/main[.]c[.]o>")
target_link_libraries(fuzz_commands PRIVATE acbake_frontend)
target_link_options(fuzz_commands PRIVATE LINKER:--wrap=watch_pack,--wrap=acp_create_world)
