# shellcheck shell=bash
# What ./dev and its scripts share: packages, builds and test runs. The caller sets $root.
: "${root:?}"

jobs=$(getconf _NPROCESSORS_ONLN)

# libtool is a long script that is read for each file compiled, and dash reads it twice as fast.
[ ! -x /bin/dash ] || export CONFIG_SHELL=/bin/dash

packages_for() {
    case $1 in
    play)
        echo gcc libc6-dev make autoconf automake libtool pkg-config libncurses-dev \
            libutf8proc-dev zlib1g-dev libpng-dev libjansson-dev libcgif-dev libfreetype-dev \
            libfontconfig-dev fonts-dejavu-core libopenal-dev libsndfile1-dev
        ;;
    test)
        echo check g++ clang tcc cmake meson tmux screen figlet toilet toilet-fonts zip asciinema \
            fonts-wqy-microhei fonts-noto-color-emoji procps locales man-db libsdl2-dev \
            libsdl2-ttf-dev ncurses-term libicu-dev fonts-noto-mono fonts-noto-core fontconfig \
            unicode-data
        ;;
    tools) echo clang-format clang-tidy libclang-rt-dev shellcheck abigail-tools gcovr git libtweeny-dev ;;
    cross) echo gcc-mingw-w64-x86-64-win32 musl-tools python3 unicode-data ;;
    ci) echo ccache ;;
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
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >/dev/null
    rm -f "$root"/.build/*/config.status # configure may now find more
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

install_missing() {
    local installed package missing=()
    installed=" $(installed_packages) "
    for package; do
        [[ $installed == *" $package "* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] || apt_install "${missing[@]}"
}

need_packages() {
    local group wanted=() more
    for group; do
        read -r -a more <<<"$(packages_for "$group")"
        wanted+=("${more[@]}")
    done
    if ! has_apt; then
        [ -f "$root/.build/default/config.status" ] && [ "$*" = play ] && return
        echo "dev: there is no apt here. This needs your system's equivalents of Debian's:" >&2
        echo "${wanted[*]}" | fold -s -w 78 | sed 's/^/  /' >&2
        return
    fi
    install_missing "${wanted[@]}"
}

# Installing OpenSSH would add a service, an account and /etc/ssh, so it is only unpacked, and the
# libraries that it needs are installed. Without it, the SSH tests say that they were skipped.
need_openssh() {
    export CUELINE_TEST_OPENSSH=${CUELINE_TEST_OPENSSH:-$root/.build/openssh}
    has_apt || return 0
    install_missing libuid-wrapper libnss-wrapper
    [ ! -x "$CUELINE_TEST_OPENSSH/usr/sbin/sshd" ] || return 0
    local downloads=$root/.build/downloads package libraries
    rm -rf "$downloads"
    mkdir -p "$downloads" "$CUELINE_TEST_OPENSSH"
    echo "Unpacking OpenSSH into $CUELINE_TEST_OPENSSH" >&2
    if ! (cd "$downloads" && quietly apt-get download openssh-client openssh-server); then
        echo "dev: the SSH tests will be skipped; apt-get update may mend that" >&2
        return 0
    fi
    for package in "$downloads"/*.deb; do
        mapfile -t libraries < <(dpkg-deb -f "$package" Depends | grep -oP '(^|, )\Klib[^ ,]+')
        install_missing "${libraries[@]}"
        dpkg-deb -x "$package" "$CUELINE_TEST_OPENSSH"
    done
    rm -r "$downloads"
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
    need_openssh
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

# Prints a -D flag for each path and version that the build defines. Any text will do for them.
build_definitions() {
    (echo PACKAGE_VERSION && grep -oP -- "-D\K\w+(?==')" "$root/Makefile.am") | sort -u |
        sed 's/.*/-D&="&"/'
}
