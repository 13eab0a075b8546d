# The libraries that users link. Each is made from the folders' internal libraries, with every symbol
# but the API hidden, so libacbake's own copy of format/ never meets libacpack's or a client's names.
# The functions before add_public_library are its steps, and read its arguments.

# It changes only with a release that breaks programs built against an earlier one.
set(abi_version 0.1)

# Only the parts' own ACP_API functions are exported, and not those of a library that they use.
function(add_shared_library target)
    foreach(part ${arg_PARTS})
        if(WIN32)
            # A DLL exports whatever is marked, so the objects that others link stay unmarked.
            get_target_property(sources ${part} SOURCES)
            add_library(${part}_exported OBJECT ${sources})
            target_link_libraries(${part}_exported PRIVATE ${part})
            target_compile_definitions(${part}_exported PRIVATE $<TARGET_PROPERTY:${part},COMPILE_DEFINITIONS>)
            target_include_directories(${part}_exported SYSTEM PRIVATE ${acbake_cglm_INCLUDE_DIRS})
            set(part ${part}_exported)
        endif()
        target_compile_definitions(${part} PRIVATE ACP_EXPORTS)
        set_target_properties(${part} PROPERTIES C_VISIBILITY_PRESET hidden)
        list(APPEND objects $<TARGET_OBJECTS:${part}>)
    endforeach()
    add_library(${target} SHARED ${objects})
    target_link_libraries(${target} PRIVATE ${arg_PARTS})
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
    if(WIN32)
        # The linker names the DLL in the .def file that it writes only if it has read that name in one.
        file(CONFIGURE OUTPUT ${name}-name.def CONTENT "LIBRARY ${name}.dll\n")
        target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/${name}-name.def)
        target_link_options(${target} PRIVATE LINKER:--output-def,${PROJECT_BINARY_DIR}/${name}.def)
        set_target_properties(${target} PROPERTIES PREFIX "")
    else()
        target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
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
