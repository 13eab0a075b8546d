set(wrapped uv_fs_open uv_fs_read uv_fs_write uv_fs_fsync uv_fs_rename uv_fs_stat uv_fs_fstat uv_fs_statfs
    uv_sleep directory_sync open_files_block_rename file_is_held reads_take_turns
    file_system_lacks_change_time mmap64 posix_madvise)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)

add_library(test_faults OBJECT faults.c)
target_link_libraries(test_faults PUBLIC acbake_baker)
target_link_options(test_faults INTERFACE ${wrapped})
