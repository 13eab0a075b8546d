#!/usr/bin/env bash
# cpack's packages hold what an install does, and the .deb names the libraries that it needs.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

files_in() {
    find "$1" ! -type d -printf '%P\n' | sort
}

cpack --config "$ACBAKE_BUILD/CPackConfig.cmake" -B . >/dev/null
mkdir tar deb
tar --extract --file acbake-*.tar.gz --directory tar --strip-components 1
dpkg-deb --extract acbake_*.deb deb

files_in "$prefix" >installed.txt
holds installed.txt '^share/man/man1/acbake\.1$'
holds installed.txt '/LICENSE$'
holds installed.txt '^share/doc/acbake/docs/command-line\.md$'
holds installed.txt '^bin/make-sample-world$'
bake_basic
for unpacked in tar deb/usr; do
    diff installed.txt <(files_in $unpacked)
    "$unpacked/bin/acbake" verify basic.acpack
done

dpkg-deb --field acbake_*.deb Depends >depends.txt
for package in libzstd libxxhash libuv libdeflate libturbojpeg; do
    holds depends.txt "$package"
done
