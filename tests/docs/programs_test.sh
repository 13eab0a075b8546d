#!/usr/bin/env bash
# The README's program and the tutorial's do what their pages say. Usage: programs_test.sh BUILD_DIRECTORY
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh" || exit
build=$1

"$build/bin/make-sample-world" sample
"$build/bin/acbake" bake --dat-dir sample --out build/sample.acpack

"$build/tests/docs/docs_readme" >readme.txt
holds readme.txt '^[1-9][0-9]+ draws in [1-9][0-9]* calls$'

"$build/tests/docs/docs_tutorial" >tutorial.txt
"$root/tests/docs/blocks" text "$root/docs/tutorial.md" >promised.txt
diff <(cut -d '(' -f 1 promised.txt) <(cut -d '(' -f 1 tutorial.txt)
holds tutorial.txt '^cell A9B4.* [1-9][0-9]* arrived, 0 left'
holds tutorial.txt '^cell 0190.* [1-9][0-9]* left'
