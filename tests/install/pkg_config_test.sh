#!/usr/bin/env bash
# Programs build from the pkg-config files, against shared and static libraries.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

export PKG_CONFIG_PATH=$libraries/pkgconfig

# build PROGRAM EXAMPLE FLAGS
build() {
    local flags
    read -ra flags <<<"$3"
    cc "$root/examples/$2" -o "$1" "${flags[@]}"
}

bake_basic
build shared_client client.c "$(pkg-config --cflags --libs acpack)"
LD_LIBRARY_PATH=$libraries lists_basic_meshes ./shared_client
build static_client client.c "-static $(pkg-config --static --cflags --libs acpack)"
lists_basic_meshes ./static_client

build shared_launcher launcher.c "$(pkg-config --cflags --libs acbake)"
LD_LIBRARY_PATH=$libraries ./shared_launcher "$root/tests/data/basic" shared.acpack
cmp basic.acpack shared.acpack

build static_launcher launcher.c "-static $(pkg-config --static --cflags --libs acbake)"
./static_launcher "$root/tests/data/basic" static.acpack
cmp basic.acpack static.acpack
