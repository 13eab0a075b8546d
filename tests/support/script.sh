# What the tests written as shell scripts share. They start in an empty directory outside the checkout.
# shellcheck shell=bash
set -euo pipefail

# shellcheck disable=SC2034
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "failed: $*" >&2
    exit 1
}

# holds FILE PATTERN
holds() {
    grep -qE -- "$2" "$1" || fail "$1 has nothing like $2 in: $(head -c 2000 "$1")"
}

# lacks FILE PATTERN
lacks() {
    [[ -e $1 ]] || fail "there is no $1"
    if grep -E -- "$2" "$1"; then fail "$1 has $2"; fi
}

# declared_functions INCLUDE_DIRECTORY PATTERN, as a compiler sees them.
declared_functions() {
    (cd "$1" && find . -name '*.h' -printf '#include <%P>\n') |
        gcc -I"$1" -x c -fsyntax-only -aux-info declarations.txt -
    grep -F "/* $1/" declarations.txt | grep -oP '\w+(?= \((?!\*))' | grep -E "$2" | sort -u
}
