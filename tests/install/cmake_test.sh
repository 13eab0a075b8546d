#!/usr/bin/env bash
# A CMake project gets the same targets from find_package, add_subdirectory and FetchContent.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# build_parent DIRECTORY OPTION...
build_parent() {
    cmake -S "$root/tests/install/parent" -B "$1" -DEXAMPLES="$root/examples" \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}" >/dev/null
    cmake --build "$1" --parallel "$(nproc)" >/dev/null
    lists_basic_meshes "$1/client"
    lists_basic_meshes "$1/client_static"
    needed_by "$1/client_static" >needed.txt
    lacks needed.txt 'libac|libuv|libdeflate|jpeg'
}

launchers_bake() {
    for launcher in "$1"/launcher{,_static}; do
        "$launcher" "$root/tests/data/basic" "$launcher.acpack"
        cmp basic.acpack "$launcher.acpack"
    done
}

leaks_nothing() {
    grep '"command".*/client\.c' "$1/compile_commands.json" >commands.txt
    sed -i -E 's/ -flto[^ ]*| -fno-fat-lto-objects//g' commands.txt
    lacks commands.txt ' -[DfOW]| -std| -include'
    holds "$1/CMakeCache.txt" '^CMAKE_BUILD_TYPE:STRING=$'
    ctest --test-dir "$1" --show-only >tests.txt
    holds tests.txt 'Total Tests: 0'
    cmake --install "$1" --prefix "$1/installed" >/dev/null
    [[ ! -e $1/installed ]] || fail "acbake's files are installed with the parent's"
}

bake_basic

build_parent found -DCMAKE_PREFIX_PATH="$prefix"
launchers_bake found

build_parent added -DCHECKOUT="$root"
launchers_bake added
leaks_nothing added

# A repository of the files as they are now, with nothing but what the loader may depend on.
# It is built with link-time optimisation.
mkdir repository modules
cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,platform,format,loader} repository
git -C repository init --quiet --initial-branch main
git -C repository add .
git -C repository -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message sources
for module in libzstd libxxhash cglm; do
    cp "$(pkg-config --variable pcfiledir $module)/$module.pc" modules
done
PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$scratch/modules build_parent fetched -DGIT_URL="file://$scratch/repository" \
    -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
leaks_nothing fetched
