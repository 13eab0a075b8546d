# Each shader becomes a list of SPIR-V words that shaders.c includes.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
file(GLOB shader_includes CONFIGURE_DEPENDS shaders/*.glsl ${PROJECT_SOURCE_DIR}/loader/include/acpack/*.glsl)
foreach(shader ${shaders})
    cmake_path(GET shader FILENAME name)
    add_custom_command(OUTPUT ${name}.inc
        COMMAND Vulkan::glslc -Werror -mfmt=num -I ${PROJECT_SOURCE_DIR}/loader/include -o ${name}.inc ${shader}
        DEPENDS ${shader} ${shader_includes}
        VERBATIM)
    list(APPEND compiled_shaders ${name}.inc)
endforeach()

# All but main.c is a library, so that tests can draw many pictures on one device.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(acview_parts OBJECT ${sources} ${compiled_shaders})
target_include_directories(acview_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(acview_parts SYSTEM PUBLIC ${acbake_cglm_INCLUDE_DIRS} ${acbake_stb_INCLUDE_DIRS})
target_compile_definitions(acview_parts PUBLIC CGLM_FORCE_DEPTH_ZERO_TO_ONE)
target_link_libraries(acview_parts PUBLIC Vulkan::Vulkan PkgConfig::acbake_glfw acbake_frontend m)
target_include_directories(acview_parts PUBLIC $<TARGET_PROPERTY:acpack::loader,INTERFACE_INCLUDE_DIRECTORIES>)

add_executable(acview main.c)
target_link_libraries(acview PRIVATE acview_parts acbake_entry acpack::loader)
