# shellcheck shell=bash
# For the tests that are scripts: a scratch folder, and a line of TAP for each check.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
checks=0

# check NAME COMMAND...
check() {
    local name=$1 output
    shift
    checks=$((checks + 1))
    if output=$("$@" 2>&1); then
        echo "ok $checks - $name"
    else
        echo "not ok $checks - $name"
        printf '%s\n' "$output" | sed 's/^/# /'
    fi
}

# The command of the C++ compiler that goes with the build's C compiler and its sanitizers.
cpp_compiler() {
    case ${CC-} in
    *clang*) echo "clang++ ${CFLAGS-}" ;;
    *) echo "c++ ${CFLAGS-}" ;;
    esac
}

skip() {
    checks=$((checks + 1))
    echo "ok $checks - $1 # SKIP $2"
}

done_checking() {
    echo "1..$checks"
}
