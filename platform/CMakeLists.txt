file(GLOB sources CONFIGURE_DEPENDS *.c posix/*.c)
add_library(acbake_platform STATIC ${sources})
