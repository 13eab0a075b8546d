# A program links acbake_entry to have its main called with UTF-8 arguments on every system.
add_library(acbake_entry INTERFACE)

if(WIN32)
    file(GLOB sources CONFIGURE_DEPENDS windows/*.c)
    list(FILTER sources EXCLUDE REGEX /entry.c$)
    target_sources(acbake_entry INTERFACE windows/entry.c)
    target_link_options(acbake_entry INTERFACE $<$<BOOL:${MINGW}>:-municode>)
else()
    file(GLOB sources CONFIGURE_DEPENDS posix/*.c)
endif()
add_library(acbake_platform STATIC ${sources})
