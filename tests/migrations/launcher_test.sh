#!/bin/bash
# The example launcher, through the life of an install. Usage: launcher_test.sh LAUNCHER
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh" || exit
launcher=$1

# start ACTION
start() {
    "$launcher" "Asheron's Call" packs/dereth.acpack >out 2>progress
    holds out "^ready to play \($1: "
}

cp -r "$root/tests/data/basic" "Asheron's Call"
start bake
holds progress '%'
cp packs/dereth.acpack fresh.acpack
start none

truncate --size=-1 packs/dereth.acpack
start repair
cmp packs/dereth.acpack fresh.acpack

cp "$root/tests/data/recipe-8.acpack" packs/dereth.acpack
start refresh
cmp packs/dereth.acpack fresh.acpack

rm "Asheron's Call/client_highres.dat"
start refresh

echo "not a pack" >packs/dereth.acpack
if "$launcher" "Asheron's Call" packs/dereth.acpack 2>message; then fail "it started with no pack"; fi
holds message '^cannot start: .*not a pack'
