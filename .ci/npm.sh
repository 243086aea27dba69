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

# Tests the tarball in a project outside the checkout, where nothing that it fails to ship can be found.
test_npm() (
    use_emscripten
    build_npm
    need_browsers
    project=$(mktemp -d)
    trap 'rm -rf "$project"' EXIT
    local tests=engine/bindings/three/tests
    cd "$root" || exit
    cp -r --parents "$tests" app/tests/web/{driver,chromium,firefox}.js "$project"
    cd "$project" || exit
    # The project keeps the pinned versions. With the package's name and exports, it would import itself.
    cp "$npm_folder"/package{,-lock}.json .
    npm pkg delete name exports
    npm install --prefer-offline --no-audit --no-fund --loglevel=error "$root"/build/npm/raypick-*.tgz >/dev/null
    xvfb-run -a node --test --test-concurrency=2 "$tests"/*/*.test.js "$tests"/*.test.js

    echo "Testing with the oldest three.js that the package supports" >&2
    rm -r node_modules/three
    mv node_modules/three-oldest node_modules/three
    node --test --test-concurrency=2 --test-reporter=dot "$tests"/*.test.js
)

# bench_npm [MODEL.obj]
bench_npm() (
    local model
    model=$(realpath -m "${1:-/usr/share/glmark2/models/bunny.obj}")
    [[ -z ${RAYPICK_SCAN:-} ]] || RAYPICK_SCAN=$(realpath "$RAYPICK_SCAN")
    use_emscripten
    build_npm
    need_browsers
    need glmark2-data
    use_node_packages "$root/app/tests/web"
    cd "$npm_folder" || exit
    node bench/run.js "$model"
)

lint_npm() {
    use_node_packages "$npm_folder"
    npm run --prefix "$npm_folder" --silent lint
}

npm_package() {
    case ${1:-} in
    --build) build_npm ;;
    --test) test_npm ;;
    --bench) bench_npm "${@:2}" ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
}
