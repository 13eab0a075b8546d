# The toolchain file for another processor's Linux, whose programs run under qemu if need be.
# CROSS_PROCESSOR is aarch64 or i686.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CROSS_PROCESSOR)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${CROSS_PROCESSOR})
set(CMAKE_C_COMPILER ${CROSS_PROCESSOR}-linux-gnu-gcc)
string(REPLACE i686 i386 emulator qemu-${CROSS_PROCESSOR})
# With the host's own 32-bit C library under the cross compiler's dynamic linker, fork hangs.
set(system /usr/${CROSS_PROCESSOR}-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR ${emulator} -L ${system} -E LD_LIBRARY_PATH=${system}/lib)

# Most x86-64 kernels run 32-bit programs themselves, and many times faster.
if(CROSS_PROCESSOR STREQUAL i686)
    execute_process(COMMAND ${system}/lib/ld-linux.so.2 --version RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
        set(CMAKE_CROSSCOMPILING_EMULATOR ${system}/lib/ld-linux.so.2 --library-path ${system}/lib)
    endif()
endif()
