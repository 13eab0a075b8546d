#!/usr/bin/env bash
# The installed headers suit C, C++ and the languages that bind to them.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

strict=(-I"$prefix/include" -Wall -Wextra -Wpedantic -Werror)
mapfile -t headers < <(find "$prefix/include" -name '*.h' -printf '%P\n')
for header in "${headers[@]}"; do
    printf '#include <%s>\nextern char something;\n' "$header" >alone.c
    cc -std=c99 "${strict[@]}" -fsyntax-only alone.c
    c++ -std=c++11 "${strict[@]}" -fsyntax-only -x c++ alone.c
done

# This links only if every function is declared as extern "C".
{
    printf '#include <%s>\n' "${headers[@]}"
    echo 'void (*functions[])() = {'
    declared_functions "$prefix/include" . | sed 's/.*/(void (*)())&,/'
    echo '}; int main() { return *acp_version() == 0; }'
} >every_function.cpp
c++ "${strict[@]}" every_function.cpp -o every_function -L"$libraries" -lacbake -lacpack
LD_LIBRARY_PATH=$libraries ./every_function

# No type whose size depends on the compiler, and no inline code, which a binding could not call.
(cd "$prefix/include" && cat "${headers[@]}") | gcc -w -E -P -fpreprocessed -x c - >code.txt
holds code.txt uint32_t
lacks code.txt '\b(bool|size_t|int|long|short|unsigned|inline|enum +\w+)\b'

[[ -s $prefix/include/acpack/fragment.glsl ]] || fail "fragment.glsl is not installed"
