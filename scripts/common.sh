# Shared by the project's scripts, which source it.
# shellcheck shell=bash

root=$(CDPATH='' cd -- "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

has() {
    command -v "$1" >/dev/null
}

die() {
    echo "$1" >&2
    exit 2
}

# help_if_asked TEXT ARGUMENT...
help_if_asked() {
    if [[ ${2:-} == --help || ${2:-} == -h ]]; then
        echo "$1"
        exit 0
    fi
}

# choose NOUN ARGUMENT... sets `chosen` to the arguments, which must be among the caller's `all`; or to all of those.
# shellcheck disable=SC2034,SC2154
choose() {
    local name
    chosen=("${@:2}")
    (($# > 1)) || chosen=("${all[@]}")
    for name in "${chosen[@]}"; do
        [[ $name != *' '* && " ${all[*]} " == *" $name "* ]] || die "there is no $1 $name; there are: ${all[*]}"
    done
}

# quietly COMMAND... is silent unless it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        die "$output"
    fi
}

# configure PRESET [OPTION...]
configure() {
    quietly cmake -S "$root" --preset "$@"
}

# build PRESET TARGET... keeps standard output free for the program that runs next.
build() {
    cmake --build "$root/build/$1" --parallel "$jobs" --target "${@:2}" >&2
}

# ./run, ./test and bench/run share build/release, so they must agree on the compiler's flags. Warnings are errors
# with the compiler that CI checks; the new warnings of another must not keep anyone from playing.
configure_release() {
    local strict=OFF
    if [[ $("${CXX:-c++}" -dumpversion) == 12 ]]; then
        strict=ON
    fi
    configure release "-DREPRISE_WARNINGS_AS_ERRORS=${REPRISE_WARNINGS_AS_ERRORS:-$strict}" "$@"
}

# Installs Jolt, and sets `physics` to the options that build its module. Debian has no Jolt, so without micromamba or a
# build for this machine they leave the module out; unless REPRISE_BUILD_PHYSICS is ON, which makes that an error.
# shellcheck disable=SC2034
find_physics() {
    local jolt
    physics=(-DREPRISE_BUILD_PHYSICS=OFF)
    [[ ${REPRISE_BUILD_PHYSICS:-} != OFF ]] || return 0
    # Its dependencies would bring a second C++ library into every program that links it.
    if jolt=$("$root/scripts/install-conda" jolt --no-deps jolt-physics=5.5.0); then
        physics=(-DREPRISE_BUILD_PHYSICS=ON "-DCMAKE_PREFIX_PATH=$jolt")
    elif [[ ${REPRISE_BUILD_PHYSICS:-} == ON ]]; then
        exit 2
    else
        echo "Going on without Jolt, so the module physics is left out." >&2
    fi
}

# run_tests PRESET [CTEST-OPTION...]
run_tests() {
    ctest --test-dir "$root/build/$1" --parallel "$jobs" --output-on-failure --no-tests=error --timeout 300 \
        --progress "${@:2}"
}

# Prints the address, the suite and the component of the system's main Debian source, so that no script names a host.
debian_mirror() {
    local mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) main' 'Component: main' |
        grep -m 1 -E " ($(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)|stable) main$") || true
    [[ $mirror ]] || die "apt has no source for this release of Debian"
    echo "$mirror"
}

# Gives Wine a folder of the project's own, and keeps it from talking and from asking to install anything.
use_own_wine() {
    export WINEPREFIX=$root/build/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
}

# Calls the caller's step_NAME for each name in `chosen`, and says how long it took.
run_steps() {
    local step started
    for step in "${chosen[@]}"; do
        started=$SECONDS
        echo "== $step"
        "step_$step"
        echo "== $step: passed in $((SECONDS - started)) s"
    done
}
