# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that each job needs, and how the missing ones are installed.

build_packages=(g++ cmake ninja-build pkg-config libglm-dev libhwy-dev libfmt-dev nlohmann-json3-dev
    libtinyobjloader-dev libassimp-dev zlib1g-dev libcli11-dev libglfw3-dev libimgui-dev libstb-dev python3-glad
    fonts-open-sans)
headless_packages=(xvfb xauth libgl1-mesa-dri)
test_packages=("${build_packages[@]}" "${headless_packages[@]}" libgtest-dev libgmock-dev librapidcheck-dev
    xdotool glmark2-data assimp-testmodels)
sanitizer_packages=(clang libclang-rt-dev llvm)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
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
    echo "Installing ${missing[*]}" >&2
    # One stale third-party source fails the update, while the lists that we need may be fine.
    as_root apt-get update -qq >&2 || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
