# shellcheck shell=bash disable=SC2154
# Other people's projects, compilers and libraries.

# Sets `outside` to an empty folder outside the checkout, with a space in its name, until the script ends.
make_outside_folder() {
    [[ -n ${scratch:-} ]] || scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    outside=$(mktemp -d "$scratch/else where.XXX")
}

# consume CMAKE_ARGUMENT... builds and runs a copy of the consumer project.
consume() {
    echo "-- consumer $*"
    make_outside_folder
    cp -r engine/tests/consumer "$outside/source"
    cmake -S "$outside/source" -B "$outside/build" --log-level=WARNING --no-warn-unused-cli "$@" >/dev/null
    cmake --build "$outside/build" >"$outside/log" || { cat "$outside/log" && return 1; }
    ctest --test-dir "$outside/build" --output-on-failure --no-tests=error
}

check_archive() {
    ./dev build
    make_outside_folder
    (cd build/release && cpack -B "$outside" >/dev/null)
    tar -xf "$outside"/raypick-*.tar.gz -C "$outside"
    local unpacked=("$outside"/raypick-*/)
    (
        cd /
        expect_text '"triangles": 69666' "${unpacked[0]}/bin/raypick" info /usr/share/glmark2/models/bunny.obj --json
        expect_text '"hit": true' xvfb-run -a "${unpacked[0]}/bin/raypick-sandbox" sphere --size 640x400 --no-panels \
            --print --click 320,200 --screenshot "$outside/sphere.png"
    )
    consume -DWAY=find_package -DSETTINGS=plain -DWITH_IO=ON "-DCMAKE_PREFIX_PATH=${unpacked[0]}"
}

check_consumers() {
    need git
    ./dev build
    make_outside_folder
    local prefix=$outside settings
    cmake --install build/release --prefix "$prefix" >/dev/null
    for settings in plain fast_aligned strict low_precision; do
        consume -DWAY=find_package -DSETTINGS=$settings "-DCMAKE_PREFIX_PATH=$prefix"
    done
    consume -DWAY=add_subdirectory -DSETTINGS=fast_aligned -DCMAKE_UNITY_BUILD=ON "-DRAYPICK_SOURCE=$root" \
        -DCMAKE_BUILD_TYPE=Release
    consume -DWAY=add_subdirectory -DSETTINGS=no_exceptions -DCMAKE_UNITY_BUILD=ON "-DRAYPICK_SOURCE=$root"
    # Unoptimised, the linker has the most copies of inline functions to confuse.
    consume -DWAY=FetchContent -DSETTINGS=strict -DCMAKE_UNITY_BUILD=ON "-DRAYPICK_SOURCE=file://$root" \
        "-DRAYPICK_COMMIT=$(git rev-parse HEAD)"
}

# pip clones the last commit, and links the system's libraries.
check_python() (
    need git
    python=$(conda_python oldest-python python=3.10 numpy=1.26 nanobind=2.12 scikit-build-core trimesh=4 rtree scipy \
        matplotlib-base pytest)
    in_python_project "git+file://$root"
    "$python" -m pytest --quiet engine/bindings/python/tests -k "not test_the_wheel"
)

check_clang() {
    need clang
    build_in clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_COMPILER=clang -DRAYPICK_DEPENDENCIES=installed
    test_in clang
}

check_conda() {
    conda_environment libraries assimp cli11 draco fast_float fmt glfw glm gmock gtest imgui libhwy libvulkan-headers \
        libwebp libzip meshoptimizer nlohmann_json pugixml zlib zstd
    # Its libraries need its own, newer libstdc++. CMake takes a folder given with -L for one of the
    # system's, and would leave it out of the run path.
    local flags="-L$cache/libraries/lib -Wl,-rpath,$cache/libraries/lib"
    build_in conda "-DCMAKE_PREFIX_PATH=$cache/libraries" -DRAYPICK_DEPENDENCIES=installed \
        "-DCMAKE_EXE_LINKER_FLAGS=$flags"
    LDFLAGS=$flags test_in conda
}

check_workflow() {
    need shellcheck
    conda_environment actionlint actionlint
    "$cache/actionlint/bin/actionlint" .github/workflows/*.yml
}
