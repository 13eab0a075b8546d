#!/usr/bin/env bash
# The libraries export the headers' functions and nothing else, but for an archive's prefixed names.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

defined() {
    nm --defined-only --format=just-symbols "$@" | grep -vE '^$|:$' | sort
}

declared_functions "$prefix/include" . >all.txt
grep ^acp_ all.txt >acpack.txt
grep -v ^acp_ all.txt >acbake.txt
holds acpack.txt '^acp_version$'
holds acbake.txt '^acb_bake$'
for library in acpack acbake; do
    diff "$library.txt" <(defined --dynamic "$libraries/lib$library.so")
    diff "$library.txt" <(defined --extern-only "$libraries/lib$library.a" | grep -v ^acp_private_)
done
defined --extern-only "$libraries"/libac{pack,bake}.a | uniq --repeated >repeated.txt
lacks repeated.txt .

needed_by "$libraries/libacpack.so" | grep -vE '^(ld-|lib[cm]\.)' | sed 's/\..*//' | sort >needed.txt
diff needed.txt <(printf '%s\n' libxxhash libzstd)
