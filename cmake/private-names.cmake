# Writes HEADER, which gives a prefix to every external name in FOLDERS that is not public.
# It relies on the layout that clang-format gives: what is declared at file scope starts a line.
# tests/install/exports_test.sh fails if a name escapes.
cmake_minimum_required(VERSION 3.21)

set(word "[a-z_][a-z0-9_]*")
list(TRANSFORM FOLDERS APPEND /*.[ch])
file(GLOB_RECURSE files ${FOLDERS})
foreach(file ${files})
    file(READ ${file} text)
    # Semicolons and brackets would be read as CMake's own.
    string(REGEX REPLACE "[][;]" "=" text "${text}")
    string(REGEX MATCHALL "\n[a-z_][^\n]*(,\n +[^\n]*)*" declarations "${text}")
    list(FILTER declarations EXCLUDE REGEX "^\n(static|typedef|enum|${word}:)|\\) static |^\n(struct|union) ${word}( {|=)")
    foreach(declaration ${declarations})
        # What is left is a type, and then the names of a function or of one or more objects.
        string(REGEX REPLACE "__attribute__\\(\\([^\n]*\\)\\)" "" declaration "${declaration}")
        string(REGEX REPLACE "[(=].*" "," declaration "${declaration}")
        string(REGEX MATCHALL "[ *\n]${word} ?," found "${declaration}")
        list(APPEND names ${found})
    endforeach()
endforeach()

list(TRANSFORM names REPLACE "[ *,\n]" "")
list(FILTER names EXCLUDE REGEX "^(ac[pb]_.*|w?main)$")
list(REMOVE_DUPLICATES names)
list(SORT names)
list(TRANSFORM names REPLACE ".+" "#define \\0 acp_private_\\0\n")
list(JOIN names "" content)
# Left alone if it is the same, so that an edit does not recompile everything.
file(CONFIGURE OUTPUT ${HEADER} CONTENT "${content}")
