#!/usr/bin/env bash
# What was written against release 0.1.0 keeps working, in source and in binary.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

released=$root/tests/data/release-0.1.0

# Each constant, struct, size and function, one a line. GCC spells them out for the sake of Go programs.
describe() {
    printf '#include <%s>\n' acpack.h acmigrate.h | gcc -I"$1" -x c -c -o /dev/null -fdump-go-spec=described.go -
    grep -E '^(// )?(const|type|func) _(sizeof_)?(ac[pb]|AC[PB])_' described.go | sort
}

describe "$released" | grep -vE '_ACP_(KIND|CAUSE)_COUNT ' >before.txt
describe "$prefix/include" >after.txt
holds before.txt '^type _acp_mesh struct'
comm -23 before.txt after.txt >changed.txt
[[ ! -s changed.txt ]] || fail "these have changed or gone: $(cat changed.txt)"

bake_basic
for program in client launcher; do
    cc -I"$released" "$released/$program.c" -o $program -L"$libraries" -Wl,-rpath,"$libraries" -lacbake -lacpack
done
needed_by client >needed.txt
holds needed.txt '^libacpack\.so\.0\.1$'
lists_basic_meshes ./client
./launcher "$root/tests/data/basic" launched.acpack
cmp basic.acpack launched.acpack
