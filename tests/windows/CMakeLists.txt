# scripts/build-windows runs the tests here. This is the one program of theirs that is built for Linux.
add_executable(make-jpeg-world make_jpeg_world.c)
target_link_libraries(make-jpeg-world PRIVATE dat_writer PkgConfig::acbake_turbojpeg)
