# shellcheck shell=bash
# ./dev npm: builds, tests and times the package for three.js.

npm_folder=${root:?}/engine/bindings/three

# Makes build/npm/raypick-VERSION.tgz.
build_npm() (
    cd "$root" || exit
    use_emscripten
    need cmake ninja-build python3
    use_stand_ins
    use_node_packages "$npm_folder"
    emcmake cmake --preset npm "${stand_ins[@]:?}" --log-level=WARNING >/dev/null
    cmake --build --preset npm >&2
    cd "$npm_folder" || exit
    npm run --silent build
    rm -f "$root"/build/npm/raypick-*.tgz
    echo "The package is $root/build/npm/$(npm pack --silent --pack-destination "$root/build/npm")" >&2
)

lint_npm() {
    use_node_packages "$npm_folder"
    npm run --prefix "$npm_folder" --silent lint
}

npm_package() {
    case ${1:-} in
    --build) build_npm ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
}
