#!/usr/bin/env bash
# The tutorial's shaders compile.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh" || exit

"$root/tests/docs/blocks" glsl "$root/docs/tutorial.md" 1 >mesh.vert
"$root/tests/docs/blocks" glsl "$root/docs/tutorial.md" 2 >mesh.frag
glslc -Werror -c -I "$root/loader/include" mesh.vert mesh.frag
