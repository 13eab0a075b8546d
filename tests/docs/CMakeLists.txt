# The C blocks of each of these pages are one program.
foreach(page README docs/tutorial)
    cmake_path(GET page STEM stem)
    string(TOLOWER docs_${stem} program)
    add_custom_command(OUTPUT ${program}.c
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/blocks c ${PROJECT_SOURCE_DIR}/${page}.md > ${program}.c
        DEPENDS blocks ${PROJECT_SOURCE_DIR}/${page}.md
        VERBATIM)
    add_executable(${program} ${program}.c)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${program} PRIVATE acpack::loader)
endforeach()

add_test(NAME docs_links_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links_test.sh)
if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME docs_programs_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs_test.sh ${PROJECT_BINARY_DIR})
endif()
if(TARGET acview)
    add_test(NAME docs_shaders_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shaders_test.sh)
endif()
