# A sanitized library cannot be linked by the plain builds that these tests make.
if(ACBAKE_SANITIZE OR NOT ACBAKE_INSTALL)
    return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
    cmake_path(GET script STEM stem)
    add_test(NAME install_${stem} COMMAND ${script})
    set_tests_properties(install_${stem} PROPERTIES ENVIRONMENT ACBAKE_BUILD=${PROJECT_BINARY_DIR})
endforeach()
