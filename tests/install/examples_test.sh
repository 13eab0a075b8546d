#!/usr/bin/env bash
# The examples build against an install, away from the checkout, and load the sample that it bakes.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

cp -r "$root/examples" "my examples"
cmake -S "my examples" -B build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build build --parallel "$(nproc)" >/dev/null

"$prefix/bin/make-sample-world" sample
"$prefix/bin/acbake" bake --dat-dir sample --out sample.acpack
build/launcher sample launched.acpack
cmp sample.acpack launched.acpack

build/client sample.acpack >meshes.txt
holds meshes.txt '^mesh 0x01[0-9A-F]{6}: [1-9][0-9]* triangles, top at [1-9]'

if [[ -e $prefix/bin/acview ]]; then
    ldd "$prefix/bin/acview" >libraries.txt
    holds libraries.txt "libacpack.* => $prefix/"
fi
