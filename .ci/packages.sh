# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that each job needs, and how the missing ones are installed.

build_packages=(g++ cmake ninja-build pkg-config libglm-dev libhwy-dev libfmt-dev nlohmann-json3-dev
    libmeshoptimizer-dev libdraco-dev libwebp-dev libpugixml-dev libfast-float-dev libzip-dev
    libassimp-dev zlib1g-dev libzstd-dev libcli11-dev libglfw3-dev libimgui-dev libstb-dev python3-glad
    fonts-open-sans)
headless_packages=(xvfb xauth libgl1-mesa-dri)
test_packages=("${build_packages[@]}" "${headless_packages[@]}" libgtest-dev libgmock-dev librapidcheck-dev
    glslang-tools xdotool glmark2-data assimp-testmodels godot3-server)
sanitizer_packages=(clang libclang-rt-dev llvm)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Stops before anything is installed on a system whose packages are too old, such as Ubuntu 22.04.
refuse_old_system() {
    local offered
    offered=$(LC_ALL=C apt-cache policy cmake | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    if [[ -n $offered ]] && dpkg --compare-versions "$offered" lt 3.25; then
        echo "./dev needs Debian 12, Ubuntu 24.04 or later: this system's CMake is ${offered%%-*}, and its libraries" \
            "are as old. With CMake 3.25 and GCC 12 or later, the presets fetch the libraries: see docs/building.md" >&2
        exit 2
    fi
}

# need PACKAGE... installs those that are missing.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "./dev is for Debian and Ubuntu. Elsewhere, use the CMake presets: see docs/building.md" >&2
        exit 2
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    # One stale third-party source fails the update, while the lists that we need may be fine.
    as_root apt-get update -qq >&2 || true
    refuse_old_system
    echo "Installing ${missing[*]}" >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_environment NAME PACKAGE... makes $cache/NAME, unless it already has those packages.
conda_environment() {
    local folder=${cache:?}/$1
    if grep -qsxF "$*" "$folder/installed"; then return; fi
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba (see mamba.readthedocs.io), with which ./dev fetches ${*:2}." >&2
        exit 2
    fi
    echo "Installing ${*:2} in $folder" >&2
    rm -rf "$folder"
    micromamba create -q -y -p "$folder" --override-channels -c conda-forge "${@:2}" >&2 || exit
    echo "$*" >"$folder/installed"
}
