# shellcheck shell=bash
# What ./dev and its scripts share: packages, builds and test runs. The caller sets $root.
: "${root:?}"

jobs=$(getconf _NPROCESSORS_ONLN)

packages_for() {
    case $1 in
    play)
        echo gcc libc6-dev make autoconf automake libtool pkg-config libncurses-dev ncurses-term \
            libutf8proc-dev zlib1g-dev libjansson-dev libcgif-dev libfreetype-dev \
            libfontconfig-dev fonts-dejavu-core
        ;;
    test)
        echo check g++ clang tmux screen figlet toilet toilet-fonts zip asciinema fonts-wqy-microhei fonts-noto-color-emoji \
            openssh-server openssh-client procps locales man-db
        ;;
    tools) echo clang-format clang-tidy libclang-rt-dev shellcheck abigail-tools gcovr git libtweeny-dev ;;
    bench) echo g++ libtweeny-dev check ;;
    esac
}

# With what they provide, since a name may be a virtual package in another release.
installed_packages() {
    dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr ',\n' '  '
}

apt_install() {
    local sudo=()
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "dev: as root, please run: apt-get install $*" >&2
            exit 1
        fi
        sudo=(sudo)
    fi
    echo "Installing $*" >&2
    "${sudo[@]}" apt-get update -qq >&2 || echo "dev: going on with the package lists as they are" >&2
    # The tests start their own sshd. Installing the package must not open the machine's.
    if [[ " $* " == *" openssh-server "* ]]; then
        "${sudo[@]}" mkdir -p /etc/ssh
        "${sudo[@]}" touch /etc/ssh/sshd_not_to_be_run
        echo "sshd stays off as a service; delete /etc/ssh/sshd_not_to_be_run to allow it" >&2
    fi
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >/dev/null
    rm -f "$root"/.build/*/config.status # configure may now find more
}

need_packages() {
    local group wanted=() missing=() more
    for group; do
        read -r -a more <<<"$(packages_for "$group")"
        wanted+=("${more[@]}")
    done
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        [ -f "$root/.build/default/config.status" ] && [ "$*" = play ] && return
        echo "dev: there is no apt here. This needs your system's equivalents of Debian's:" >&2
        echo "${wanted[*]}" | fold -s -w 78 | sed 's/^/  /' >&2
        return
    fi
    local installed package
    installed=" $(installed_packages) "
    for package in "${wanted[@]}"; do
        [[ $installed == *" $package "* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] || apt_install "${missing[@]}"
}

# Shows what a command printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" | grep -vE '^  CC(LD)? |^(PASS:|checking) ' | tail -n 60 >&2
        echo "dev: this failed: $*" >&2
        return 1
    }
}

# build NAME TARGET [CONFIGURE ARGUMENTS], in .build/NAME
build() (
    folder=$root/.build/$1 target=$2
    shift 2
    if [[ $root == *[[:space:]\"\'\\\$\&\;\#]* ]]; then
        echo "dev: libtool cannot build in a folder whose path has spaces or quotes: $root" >&2
        exit 1
    fi
    mkdir -p "$folder"
    cd "$folder" || exit
    if [ ! -f config.status ]; then
        echo "Building Cueline in $folder" >&2
        [ -x "$root/configure" ] || quietly autoreconf -i "$root" || exit
        quietly ../../configure "$@" || exit
    fi
    quietly make -j"$jobs" "$target"
)

# Prints "PASSED FAILED SKIPPED" for the last test run in .build/NAME.
count_results() {
    find "$root/.build/$1/tests" -name '*.trs' -exec cat {} + |
        awk '$1 == ":test-result:" { n[$2 == "PASS" ? 1 : $2 == "SKIP" ? 3 : 2]++ }
             END { print n[1] + 0, n[2] + 0, n[3] + 0 }'
}

print_count() {
    echo "$1 passed, $2 failed$([ "$3" -eq 0 ] || echo ", $3 skipped")"
}

# run_tests NAME [CONFIGURE ARGUMENTS]
run_tests() {
    local name=$1 status=0 passed failed skipped
    shift
    build "$name" all "$@" || return
    mkdir -p "$root/.build/$name/tests"
    find "$root/.build/$name/tests" -name '*.trs' -delete
    echo "Running the tests in $root/.build/$name" >&2
    make -s -C "$root/.build/$name" -j"$jobs" check >"$root/.build/$name/check.out" 2>&1 || status=1
    read -r passed failed skipped <<<"$(count_results "$name")"
    if [ "$status" -ne 0 ]; then
        # From each program's own log, since parallel runs mix their lines.
        grep -rh --include='*.log' -A 12 '^not ok' "$root/.build/$name/tests" |
            grep -vE '^(ok|PASS:|FAIL:) ' || tail -n 40 "$root/.build/$name/check.out"
        echo "The full output is in $root/.build/$name/test-suite.log"
    fi
    print_count "$passed" "$failed" "$skipped"
    [ "$status" -eq 0 ] && [ "$passed" -gt 0 ]
}
