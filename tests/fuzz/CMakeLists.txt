option(ACBAKE_BUILD_FUZZERS "Build the fuzz targets with libFuzzer, which takes clang" OFF)

if(ACBAKE_BUILD_FUZZERS)
    foreach(library acbake_format acbake_loader acbake_baker acbake_migrations)
        target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    target_compile_definitions(acbake_baker PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

# Compiled in every build, so that it is checked in every build.
add_library(fuzz_driver OBJECT driver.c)
target_link_libraries(fuzz_driver PRIVATE test_support)
add_custom_target(fuzzers)

# Without libFuzzer, a target is an ordinary test of its seeds.
foreach(target container records loader migrations stamp)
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
