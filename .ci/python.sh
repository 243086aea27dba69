# shellcheck shell=bash
# ./dev python: builds, tests and times the package for NumPy.

python_folder=${root:?}/engine/bindings/python

# conda_python NAME PACKAGE... prints the interpreter of an environment with those packages.
conda_python() {
    conda_environment "$1" pip "${@:2}"
    echo "${cache:?}/$1/bin/python"
}

# Sets `python` to an interpreter that has what builds, tests and checks the package.
use_python() {
    python=$(conda_python python python=3.12 nanobind=2.12 scikit-build-core=1.1 numpy=2.5 trimesh=5.1 rtree scipy \
        matplotlib-base pytest mypy=1.20)
}

# Makes build/python/raypick-VERSION-TAGS.whl, with every library linked in.
build_wheel() {
    need g++ cmake ninja-build
    use_python
    use_stand_ins
    rm -f "$root"/build/python/raypick-*.whl
    SKBUILD_CMAKE_ARGS=$(printf '%s;' "${stand_ins[@]:?}")-DRAYPICK_WERROR=ON SKBUILD_BUILD_DIR=build/python/cmake \
        "$python" -m pip wheel --quiet --no-build-isolation --no-deps --no-index -w "$root/build/python" "$root"
    echo "The package is $(echo "$root"/build/python/raypick-*.whl)" >&2
}

# in_python_project PACKAGE installs a wheel or a URL in a new folder outside the checkout, where nothing that it
# fails to ship can be found, and goes there.
in_python_project() {
    project=$(mktemp -d)
    trap 'rm -rf "$project"' EXIT
    (cd "$root" && cp -r --parents docs/python*.md engine/bindings/python/tests "$project")
    cd "$project" || exit
    "$python" -m pip install --quiet --no-build-isolation --no-deps --no-index --root-user-action=ignore \
        --target site "$1"
    export PYTHONPATH=$project/site PYTHONDONTWRITEBYTECODE=1
}

test_wheel() (
    build_wheel
    need assimp-testmodels
    in_python_project "$root"/build/python/raypick-*.whl
    "$python" -m pytest --quiet engine/bindings/python/tests "$@"
)

# The manual's page saves its own picture.
remake_python_figure() (
    build_wheel
    in_python_project "$root"/build/python/raypick-*.whl
    "$python" -m pytest --quiet engine/bindings/python/tests/test_manual.py --basetemp pages
    cp pages/*0/jobs.png "$root/docs/images/python-jobs.png"
)

# bench_wheel [MODEL] [--threads N]
bench_wheel() (
    local open3d trimesh arguments=("$@")
    [[ ! -f ${1:-} ]] || arguments[0]=$(realpath "$1")
    build_wheel
    need glmark2-data
    cmake --build "$root/build/python/cmake" --target raypick_python_bench >&2
    open3d=$(conda_python open3d python=3.12 open3d=0.19)
    # Later versions of trimesh take only embreex, which conda-forge lacks.
    trimesh=$(conda_python trimesh python=3.12 trimesh=4.11 pyembree rtree scipy)
    in_python_project "$root"/build/python/raypick-*.whl
    "$python" "$python_folder/bench/run.py" "$root/build/python/cmake/bin/raypick_python_bench" "$open3d" "$trimesh" \
        "${arguments[@]}"
)

lint_python() {
    use_python
    "$python" -m mypy --strict --cache-dir "$root/build/mypy-python" --config-file "$root/pyproject.toml" \
        "$python_folder"/{raypick,bench}
}

python_package() {
    case ${1:-} in
    --build) build_wheel ;;
    --test) test_wheel "${@:2}" ;;
    --figure) remake_python_figure ;;
    --bench) bench_wheel "${@:2}" ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
}
