# Khronos's validator comes from npm, into the build directory, just before the test that needs it.
find_program(NPM npm)
set(validator ${CMAKE_CURRENT_BINARY_DIR}/validator)
foreach(file package.json package-lock.json validate.js)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${file} ${validator}/${file} COPYONLY)
endforeach()
target_compile_definitions(cli_valid_gltf_test PRIVATE VALIDATOR="${validator}/validate.js")

if(NPM)
    add_test(NAME cli_fetch_validator WORKING_DIRECTORY ${validator}
        COMMAND ${NPM} ci --prefer-offline --ignore-scripts --no-audit --no-fund)
    set_tests_properties(cli_fetch_validator PROPERTIES FIXTURES_SETUP validator)
    set_tests_properties(cli_valid_gltf_test PROPERTIES FIXTURES_REQUIRED validator)
else()
    message(WARNING "There is no npm, so exported files will not be checked with gltf-validator.")
    set_tests_properties(cli_valid_gltf_test PROPERTIES DISABLED ON)
endif()
