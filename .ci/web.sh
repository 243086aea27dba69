# shellcheck shell=bash
# ./dev web: builds the site with Emscripten, and serves or tests it.

# Puts emcmake on the PATH, with its node and npm.
use_emscripten() {
    if command -v emcmake >/dev/null; then return; fi
    if [[ ! -x ${cache:?}/emscripten/bin/emcmake || ! -x $cache/binaryen/bin/wasm-opt ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "./dev web needs Emscripten 4. Put its emcmake on the PATH (see emscripten.org), or install" \
                "micromamba, with which ./dev fetches it." >&2
            exit 2
        fi
        echo "Installing Emscripten in $cache, which takes 2 GB" >&2
        micromamba create -q -y -p "$cache/emscripten" -c conda-forge emscripten=4.0.9 >&2
        # The Binaryen 117 that comes with it cannot optimise this Emscripten's output.
        micromamba create -q -y -p "$cache/binaryen" -c conda-forge binaryen=121 >&2
    fi
    export PATH=$cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$cache/binaryen
}

# use_node_packages FOLDER
use_node_packages() {
    command -v npm >/dev/null || need nodejs npm
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
        npm ci --prefix "$1" --no-audit --no-fund --loglevel=error >/dev/null
}

need_browsers() {
    # Firefox draws WebGL with Mesa, and only if it has a display.
    need "${headless_packages[@]:?}" libegl1 libegl-mesa0 libgles2 libpci3
    command -v chromium >/dev/null || need chromium
    command -v firefox >/dev/null || command -v firefox-esr >/dev/null || need firefox-esr
}

# build_web TARGET...
build_web() (
    cd "${root:?}" || exit
    use_stand_ins
    emcmake cmake --preset web "${stand_ins[@]:?}" --log-level=WARNING >/dev/null
    cmake --build --preset web --target "$@" >&2
)

lint_web() {
    use_node_packages "${npm_folder:?}" # has the types of three.js
    use_node_packages "$root/app/tests/web"
    npm run --prefix "$root/app/tests/web" --silent lint
}

web() {
    if [[ ! ${1:-} =~ ^(|--build|--test)$ ]]; then
        usage >&2
        exit 2
    fi
    local desktop_path=$PATH browser
    use_emscripten
    need cmake ninja-build python3 glmark2-data assimp-testmodels
    build_web site
    build_npm
    cmake -P "$root/app/site/copy_package.cmake"
    case ${1:-} in
    --build) echo "The site is in $root/build/web/site" ;;
    --test)
        need "${build_packages[@]:?}"
        need_browsers
        use_node_packages "$root/app/tests/web"
        # The browser's answers are held to the desktop's. Emscripten's folder has an ld that cannot link that.
        PATH=$desktop_path build release
        build_web engine_tests
        (cd "$root" && ctest --preset web)
        for browser in ${RAYPICK_BROWSER:-chromium firefox}; do
            echo "Testing the site in $browser" >&2
            RAYPICK_BROWSER=$browser npm test --prefix "$root/app/tests/web" --silent
        done
        ;;
    *) cd "$root/build/web/site" && exec python3 "$root/.ci/serve.py" ;;
    esac
}
