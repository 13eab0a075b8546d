# apt on a private copy of the system's repository list, which needs no root and changes nothing.
# shellcheck shell=bash

# prepare_apt SED_PROGRAM [APT_OPTION]...
# Edits the copy, reads the repositories, and sets $state to a scratch directory and $apt to the command.
prepare_apt() {
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    mkdir -p "$state"/{sources,lists/partial,cache}
    local list
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        if [[ -f $list ]]; then sed -E "$1" "$list" >"$state/sources/${list##*/}"; fi
    done
    apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state/sources"
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)" "${@:2}")
    # A third party's repository may lack what is asked for.
    "${apt[@]}" update || true
}
