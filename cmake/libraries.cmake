# The libraries that users link. Each is made from the folders' internal libraries, with every symbol
# but the API hidden, so libacbake's own copy of format/ never meets libacpack's or a client's names.
# The functions before add_public_library are its steps, and read its arguments.

# Lists the functions that the headers declare, for a DLL.
function(write_def_file file)
    list(TRANSFORM arg_HEADERS APPEND /*.h OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${patterns})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(text "LIBRARY ${name}.dll\nEXPORTS\n")
    foreach(header ${headers})
        file(READ ${header} source)
        string(REGEX MATCHALL "\n[a-z][a-z0-9_ ]*[ *]${arg_PREFIX}[a-z0-9_]+\\(" declarations "${source}")
        foreach(declaration ${declarations})
            string(REGEX MATCH "([a-z0-9_]+)\\($" _ "${declaration}")
            string(APPEND text "    ${CMAKE_MATCH_1}\n")
        endforeach()
    endforeach()
    file(CONFIGURE OUTPUT ${file} CONTENT "${text}")
endfunction()

function(add_shared_library target)
    list(TRANSFORM arg_PARTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_library(${target} SHARED ${objects})
    target_link_libraries(${target} PRIVATE ${arg_PARTS})
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(WIN32)
        write_def_file(${PROJECT_BINARY_DIR}/${name}.def)
        target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/${name}.def)
        set_target_properties(${target} PROPERTIES PREFIX "")
    else()
        file(CONFIGURE OUTPUT ${name}.map CONTENT "{ global: ${arg_PREFIX}*; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/${name}.map)
    endif()
endfunction()

# An archive cannot hide symbols that cross its members, so the parts are first linked into one object.
function(add_static_library target)
    list(TRANSFORM arg_PARTS REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE parts)
    list(TRANSFORM arg_USES REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE used)
    # Only xxHash's shared library has the dispatching forms, and a static link must work without it.
    foreach(hash XXH3_64bits XXH3_128bits)
        foreach(function ${hash} ${hash}_withSeed ${hash}_update)
            list(APPEND renames --redefine-sym=${function}_dispatch=${function})
        endforeach()
    endforeach()
    add_custom_command(OUTPUT ${name}.o
        COMMAND ${CMAKE_LINKER} -r -o ${name}.o --whole-archive ${parts} --no-whole-archive ${used}
        COMMAND ${CMAKE_OBJCOPY} ${renames} ${name}.o
        COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=${arg_PREFIX}* ${name}.o
        DEPENDS ${arg_PARTS} ${arg_USES}
        VERBATIM)
    add_library(${target} STATIC ${name}.o)
    list(TRANSFORM arg_REQUIRES PREPEND PkgConfig:: OUTPUT_VARIABLE required)
    target_link_libraries(${target} PRIVATE ${required} m)
endfunction()

function(write_pkg_config_file)
    foreach(dependency ${arg_REQUIRES})
        list(APPEND private_flags ${${dependency}_LDFLAGS})
    endforeach()
    list(JOIN private_flags " " private_flags)
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/library.pc.in ${name}.pc @ONLY)
endfunction()

function(publish target public_name)
    add_library(acpack::${public_name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${public_name} LINKER_LANGUAGE C)
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${arg_HEADERS}>")
    if(arg_BUILDS_ON)
        string(REPLACE lib${name} lib${arg_BUILDS_ON} base ${target})
        target_link_libraries(${target} INTERFACE ${base})
    endif()
    if(ACBAKE_INSTALL)
        install(TARGETS ${target} EXPORT acpack INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    endif()
endfunction()

# Makes acpack::ROLE and, except on Windows, acpack::ROLE_static.
#   PREFIX    begins every exported name
#   PARTS     internal libraries, taken whole
#   USES      internal libraries, taken as far as they are needed, each before those that it needs
#   HEADERS   directories of public headers
#   REQUIRES  names given to pkg_check_modules
#   BUILDS_ON a public library that its users get too
function(add_public_library name role)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "PREFIX;DESCRIPTION;BUILDS_ON" "PARTS;USES;HEADERS;REQUIRES")
    list(TRANSFORM arg_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/)
    add_shared_library(lib${name})
    publish(lib${name} ${role})
    if(NOT WIN32)
        add_static_library(lib${name}_static)
        publish(lib${name}_static ${role}_static)
        write_pkg_config_file()
    endif()

    if(ACBAKE_INSTALL)
        list(TRANSFORM arg_HEADERS APPEND /)
        install(DIRECTORY ${arg_HEADERS} TYPE INCLUDE)
        if(WIN32)
            install(FILES ${PROJECT_BINARY_DIR}/${name}.def TYPE LIB)
        else()
            install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
        endif()
    endif()
endfunction()
