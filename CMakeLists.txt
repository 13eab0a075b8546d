cmake_minimum_required(VERSION 3.21)
project(acbake VERSION 0.2.0 LANGUAGES C DESCRIPTION "A prepared-content pipeline for Asheron's Call")

option(ACBAKE_BUILD_BAKER "Build libacbake and the acbake program" ON)
option(ACBAKE_BUILD_VIEWER "Build acview, if Vulkan is found" ${PROJECT_IS_TOP_LEVEL})
option(ACBAKE_BUILD_EXAMPLES "Build the examples and make-sample-world" ${PROJECT_IS_TOP_LEVEL})
option(ACBAKE_BUILD_TESTS "Build the tests and the benchmark, if Check is found" ${PROJECT_IS_TOP_LEVEL})
option(ACBAKE_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(ACBAKE_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
set(ACBAKE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/libraries.cmake)

add_subdirectory(platform)
add_subdirectory(format)
add_subdirectory(loader)
add_public_library(acpack loader
    DESCRIPTION "Reads baked Asheron's Call packs where they lie"
    PREFIX acp_
    PARTS acbake_loader
    USES acbake_format acbake_platform
    HEADERS format/include loader/include
    REQUIRES acbake_zstd acbake_xxhash)

if(ACBAKE_BUILD_BAKER OR can_build_viewer)
    add_subdirectory(files)
    add_subdirectory(frontend)
endif()

if(ACBAKE_BUILD_BAKER)
    add_subdirectory(baker)
    add_subdirectory(migrations)
    add_public_library(acbake baker
        DESCRIPTION "Bakes Asheron's Call's DAT files into a pack, and keeps it current"
        PREFIX acb_
        PARTS acbake_migrations acbake_baker
        USES acbake_loader acbake_files acbake_format acbake_platform
        HEADERS baker/include migrations/include
        REQUIRES acbake_uv acbake_deflate acbake_turbojpeg acbake_zstd acbake_xxhash
        BUILDS_ON acpack)
    add_subdirectory(cli)
endif()

if(can_build_viewer)
    add_subdirectory(viewer)
endif()

if(ACBAKE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()

if(ACBAKE_BUILD_BAKER AND ACBAKE_BUILD_EXAMPLES AND ACBAKE_BUILD_TESTS)
    pkg_check_modules(check IMPORTED_TARGET check)
    if(check_FOUND)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
    # All that is installed, and the sample's writer, without waiting for the tests.
    add_custom_target(product)
    foreach(part acbake acview make-sample-world libacpack libacpack_static libacbake libacbake_static)
        if(TARGET ${part})
            add_dependencies(product ${part})
        endif()
    endforeach()
endif()

if(ACBAKE_INSTALL)
    include(cmake/install.cmake)
endif()
