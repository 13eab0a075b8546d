file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC acbake_migrations dat_writer PkgConfig::check PkgConfig::acbake_jansson)

# Under an emulator, a test starts a program through a script that starts the emulator again.
set(programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(programs ${PROJECT_BINARY_DIR}/emulated)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    foreach(program acbake make-sample-world)
        file(GENERATE OUTPUT ${programs}/${program}
            CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:${program}>' \"$@\"\n"
            FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    endforeach()
endif()
target_compile_definitions(test_support PUBLIC
    TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
    TEST_PROGRAMS="${programs}")

# Each FOLDER/NAME_test.c is the program and the test FOLDER_NAME_test.
function(add_suites folder)
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.c)
    foreach(suite ${suites})
        cmake_path(GET suite STEM stem)
        add_executable(${folder}_${stem} ${suite})
        set_target_properties(${folder}_${stem} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${folder}_${stem} PRIVATE test_support ${ARGN})
        add_test(NAME ${folder}_${stem} COMMAND ${folder}_${stem})
        if(folder STREQUAL cli)
            add_dependencies(${folder}_${stem} acbake)
        endif()
    endforeach()
endfunction()

add_suites(format)
add_suites(loader)
add_suites(baker PkgConfig::acbake_stb)
add_suites(migrations)
add_subdirectory(fuzz)
add_suites(cli PkgConfig::acbake_stb)
target_link_libraries(cli_outputs_test PRIVATE acbake_frontend)
include(cli/validator/fetch.cmake)

add_subdirectory(support/faults)
foreach(suite baker_file_sink baker_output loader_prefetch migrations_interruption migrations_lock
        migrations_stamp migrations_systems)
    target_link_libraries(${suite}_test PRIVATE test_faults)
endforeach()
target_link_options(migrations_steps_test PRIVATE LINKER:--wrap=catalogue_find)
add_test(NAME migrations_launcher_test
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/migrations/launcher_test.sh $<TARGET_FILE:launcher>)
add_executable(freeze-packs migrations/freeze_packs.c)
target_link_libraries(freeze-packs PRIVATE test_support)

if(TARGET acview)
    include(viewer/suites.cmake)
endif()
add_subdirectory(docs)
add_subdirectory(install)
add_subdirectory(windows)
add_subdirectory(bench)
