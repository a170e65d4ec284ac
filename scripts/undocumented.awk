# Prints each public declaration in a header that has no doc comment; see scripts/check-headers for the rules.
# It reads lines, and so relies on the layout that clang-format gives.

function count(text, pattern) { return gsub(pattern, "", text) }

# What the braces at this depth hold: "namespace", "type", or "other" for bodies and for all that is not public.
function is_public() { return scope[depth] == "namespace" || (scope[depth] == "type" && access[depth] == "public") }

function needs_comment(text, name) {
    if (text ~ /^(friend )?REPRISE_|^(extern |static_assert|(inline )?namespace |friend (class|struct) )/) return 0
    if (text ~ /^(template <.*> )?(class|struct) [A-Za-z_]+;$/) return 0
    if (text ~ /^(template <.*> )?struct [a-z:]*detail::/) return 0
    if (text ~ /^inline [^(]*::[a-z_]+\(/) return 0 # A member, which its class documents.
    if (scope[depth] == "namespace") return 1
    name = owner[depth]
    if (text ~ /operator(=|==|<=>|\*|->|\+\+)\(|[ &*](reprise_name|begin|end|run|react)\(/) return 0
    if (text ~ "~" name "\\(" || text ~ "^(constexpr )?" name "\\((|(const )?" name "&.*)\\)") return 0
    if (text ~ /^using ([a-z_]+ =|[A-Za-z]+::)/) return 0
    if (text ~ "^(explicit )?" name "\\(.*detail::") return 0
    if (text ~ /^(template|class|struct|enum|using|static) /) return 1
    sub(/ = .*|\{.*/, "", text)
    return text ~ /\(/ && text !~ /^(std::function|alignas)/
}

FNR == 1 { depth = 0; scope[0] = "namespace"; covered = 0; statement = ""; in_macro = 0 }

in_macro { in_macro = /\\$/; next }
/^[ ]*$/ { covered = 0; next }
/^[ ]*\/\/\// { covered = 1; next }
/^[ ]*\/\/ The rest is no promise/ { access[depth] = "private" }
/^[ ]*\/\// { next }
/^#/ {
    if ($1 == "#define" && $2 !~ /^REPRISE_DETAIL_/ && !covered) print FILENAME ":" FNR ": " $2 " has no doc comment"
    in_macro = /\\$/
    next
}
/^[ ]*(public|protected|private):/ { access[depth] = substr($1, 1, length($1) - 1); next }

{
    line = $0
    if (line ~ /\/\/\/</) trailing = 1
    gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)'/, "", line)
    sub(/[ ]*\/\/.*/, "", line)
    sub(/^[ ]+/, "", line)
    gsub(/\[\[[a-z_]+\]\] /, "", line)
    opened = count(line, "[{]") - count(line, "[}]")
    if (statement == "") first = FNR
    statement = statement == "" ? line : statement " " line
    if (opened == 0 && line !~ /[;}]$/) next

    if (opened >= 0 && is_public() && needs_comment(statement) && !covered && !trailing)
        print FILENAME ":" first ": no doc comment for " substr(statement, 1, 80)
    if (opened > 0) {
        kind = "other"
        if (is_public() && statement ~ /^(inline )?namespace / && statement !~ /detail/) kind = "namespace"
        if (is_public() && match(statement, /^(template <.*> )?(class|struct) [A-Za-z0-9_]+( final)? [:{]/)) {
            kind = "type"
            words = split(substr(statement, 1, RLENGTH - 2), word, " ")
            words -= word[words] == "final"
            owner[depth + 1] = word[words]
            access[depth + 1] = word[words - 1] == "struct" ? "public" : "private"
        }
        outer_covered[depth] = covered
        if (kind == "type") covered = 0
        while (opened-- > 0) scope[++depth] = kind
    } else if (opened < 0) {
        depth += opened
        covered = outer_covered[depth]
    }
    statement = ""
    trailing = 0
}
