#!/usr/bin/env bash
# The manual's links lead to files and headings that exist, and so do the paths and C names that it quotes.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh" || exit
export LC_ALL=C

prose() {
    awk '/^ *```/ { inside = !inside; next } !inside' "$1"
}

anchors() {
    prose "$1" | sed -nE 's/^#+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

check_links() {
    prose "$1" | { grep -oP '(\]\(|src=")\K(?!https?:)[^)"]+' || true; } | while IFS='#' read -r file anchor; do
        target=$1
        [[ -z $file ]] || target=$(dirname "$1")/$file
        [[ -e $target && (-z $anchor || $'\n'$(anchors "$target")$'\n' == *$'\n'$anchor$'\n'*) ]] ||
            echo "$1 links to $file#$anchor"
    done
}

check_paths() {
    local folders='baker|bindings|cli|cmake|docs|examples|files|format|frontend|loader|migrations|platform|scripts|tests|viewer'
    # A capital stands for any name, and the step to recipe 11 is only an example.
    prose "$1" | { grep -oP "\`\K($folders)/[a-z0-9_./-]+(?=[\` ])" || true; } | while read -r path; do
        [[ -e $path || $path == */10_to_11.c ]] || echo "$1 names $path"
    done
}

check_names() {
    grep -oP '\b(ac[pb]|AC[PB])_\w*[^\W_]\b' "$1" | sort -u | comm -23 - "$scratch/names.txt" | sed "s|^|$1 names |" || true
}

cd "$root"
grep -rohP '\b(ac[pb]|AC[PB])_\w+' ./*/include | sort -u >"$scratch/names.txt"
for page in ./*.md docs/*.md examples/*.md; do
    [[ -e $page ]] || continue
    check_links "$page"
    [[ $page == ./CHANGELOG.md ]] || check_paths "$page"
    check_names "$page"
done >"$scratch/faults.txt"
lacks "$scratch/faults.txt" .
