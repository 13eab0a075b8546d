# Installs the build in $ACBAKE_BUILD, then moves it, so every test also shows that it can be moved.
# shellcheck shell=bash
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/script.sh"

cmake --install "$ACBAKE_BUILD" --prefix "$scratch/first-place" >/dev/null
prefix=$scratch/prefix
mv first-place "$prefix"
# shellcheck disable=SC2034
libraries=$(dirname "$(find "$prefix" -name libacpack.a)")

bake_basic() {
    "$prefix/bin/acbake" bake --dat-dir "$root/tests/data/basic" --out basic.acpack
}

# Checks that a build of examples/client.c lists as many meshes as the conformance set has.
lists_basic_meshes() {
    "$1" basic.acpack >meshes.txt
    [[ $(wc -l <meshes.txt) == $(grep -cE '"kind": ?"mesh"' "$root/tests/data/basic/expected.jsonl") ]] ||
        fail "$1 listed: $(cat meshes.txt)"
}

needed_by() {
    objdump --private-headers "$1" | awk '$1 == "NEEDED" { print $2 }'
}
