# The libraries that users link, made from the folders' internal libraries. No internal name can meet a
# client's: a shared library hides them, and a static one has them prefixed.
# The functions before add_public_library are its steps, and read its arguments.

# It changes only with a release that breaks programs built against an earlier one.
set(abi_version 0.1)

# Compiles an internal library again, as objects that can be given other settings.
function(add_twin twin part)
    get_target_property(sources ${part} SOURCES)
    get_target_property(directory ${part} SOURCE_DIR)
    set(files "")
    foreach(source ${sources})
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory})
        list(APPEND files ${source})
    endforeach()
    add_library(${twin} OBJECT ${files})
    set_target_properties(${twin} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(${twin} PRIVATE $<TARGET_PROPERTY:${part},COMPILE_DEFINITIONS>)
    target_include_directories(${twin} PRIVATE $<TARGET_PROPERTY:${part},INCLUDE_DIRECTORIES>)
    target_include_directories(${twin} SYSTEM PRIVATE ${acbake_cglm_INCLUDE_DIRS})
endfunction()

# Only the parts' own ACP_API functions are exported, and not those of a library that they use.
function(add_shared_library target)
    foreach(part ${arg_PARTS})
        if(WIN32)
            # A DLL exports whatever is marked, so the objects that others link stay unmarked.
            add_twin(${part}_exported ${part})
            set(part ${part}_exported)
        endif()
        target_compile_definitions(${part} PRIVATE ACP_EXPORTS)
        set_target_properties(${part} PROPERTIES C_VISIBILITY_PRESET hidden)
        list(APPEND objects $<TARGET_OBJECTS:${part}>)
    endforeach()
    add_library(${target} SHARED ${objects})
    target_link_libraries(${target} PRIVATE ${arg_PARTS})
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
    if(MINGW)
        # The linker names the DLL in the .def file that it writes only if it has read that name in one.
        file(CONFIGURE OUTPUT ${name}-name.def CONTENT "LIBRARY ${name}.dll\n")
        target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/${name}-name.def)
        target_link_options(${target} PRIVATE LINKER:--output-def,${PROJECT_BINARY_DIR}/${name}.def)
        set_target_properties(${target} PROPERTIES PREFIX "")
    elseif(APPLE)
        target_link_options(${target} PRIVATE LINKER:-exported_symbol,_${arg_PREFIX}*)
    elseif(NOT WIN32)
        file(CONFIGURE OUTPUT ${name}.map CONTENT "{ global: ${arg_PREFIX}*; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script,${PROJECT_BINARY_DIR}/${name}.map)
    endif()
endfunction()

# An archive cannot hide symbols that cross its members, so its sources are compiled under a header that
# prefixes them. What the library that it builds on has is not repeated, so the two never clash.
function(add_static_library target)
    set(parts ${arg_PARTS} ${arg_USES})
    set(header ${PROJECT_BINARY_DIR}/${name}-private-names.h)
    if(arg_BUILDS_ON)
        get_target_property(shared_parts lib${arg_BUILDS_ON}_static ACBAKE_PARTS)
    endif()
    foreach(part ${parts})
        get_target_property(folder ${part} SOURCE_DIR)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.[ch])
        list(APPEND sources ${files})
        list(APPEND folders ${folder})
    endforeach()
    add_custom_command(OUTPUT ${header}.checked BYPRODUCTS ${header}
        COMMAND ${CMAKE_COMMAND} "-DFOLDERS=${folders}" -DHEADER=${header} -P ${PROJECT_SOURCE_DIR}/cmake/private-names.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${header}.checked
        DEPENDS ${sources} cmake/private-names.cmake
        VERBATIM)
    add_custom_target(${name}_private_names DEPENDS ${header}.checked)

    add_library(${target} STATIC)
    set_target_properties(${target} PROPERTIES ACBAKE_PARTS "${parts}")
    list(REMOVE_ITEM parts ${shared_parts})
    foreach(part ${parts})
        add_twin(${part}_prefixed ${part})
        add_dependencies(${part}_prefixed ${name}_private_names)
        set_target_properties(${part}_prefixed PROPERTIES C_VISIBILITY_PRESET hidden)
        # Only xxHash's shared library has the dispatching forms, and a static link must work without it.
        target_compile_options(${part}_prefixed PRIVATE -include ${header} -UHAVE_XXHASH_DISPATCH)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}_prefixed>)
    endforeach()
    list(TRANSFORM arg_REQUIRES PREPEND PkgConfig:: OUTPUT_VARIABLE required)
    target_link_libraries(${target} PRIVATE ${required} m pthread)
endfunction()

function(write_pkg_config_file)
    # Before 1.45, libuv's archive has a name and a module of its own.
    pkg_check_modules(acbake_uv_archive QUIET libuv-static)
    foreach(dependency ${arg_REQUIRES})
        if(${dependency}_archive_FOUND)
            set(dependency ${dependency}_archive)
        endif()
        list(APPEND private_flags ${${dependency}_STATIC_LDFLAGS})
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
        if(MINGW)
            install(FILES ${PROJECT_BINARY_DIR}/${name}.def TYPE LIB)
        elseif(NOT WIN32)
            install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
        endif()
    endif()
endfunction()
