# shellcheck shell=bash
# ./dev python: builds, tests and times the package for NumPy.

python_folder=${root:?}/engine/bindings/python

# conda_python NAME PACKAGE... prints the interpreter of an environment with those packages, which it makes once.
conda_python() {
    local folder=${cache:?}/$1
    if ! grep -qsxF "$*" "$folder/installed"; then
        if ! command -v micromamba >/dev/null; then
            echo "This needs micromamba (see mamba.readthedocs.io), with which ./dev fetches ${*:2}." \
                "Without it, pip builds the package: see docs/python.md" >&2
            exit 2
        fi
        echo "Installing ${*:2} in $folder" >&2
        rm -rf "$folder"
        micromamba create -q -y -p "$folder" -c conda-forge python=3.12 pip "${@:2}" >&2 || exit
        echo "$*" >"$folder/installed"
    fi
    echo "$folder/bin/python"
}

# Sets `python` to an interpreter that has what builds, tests and checks the package.
use_python() {
    python=$(conda_python python nanobind=2.12 scikit-build-core=1.1 numpy=2.5 trimesh=5.1 rtree scipy pytest mypy=1.20)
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

# in_python_project INTERPRETER PIP_ARGUMENT... installs the package in a new folder outside the checkout, where
# nothing that it fails to ship can be found. It goes there, and puts that Python on the PATH.
in_python_project() {
    project=$(mktemp -d)
    trap 'rm -rf "$project"' EXIT
    (cd "$root" && cp -r --parents docs/python*.md engine/bindings/python/tests "$project")
    cd "$project" || exit
    "$1" -m venv --system-site-packages --without-pip venv
    PATH=$project/venv/bin:$PATH
    python -m pip install --quiet --no-index --root-user-action=ignore "${@:2}"
}

test_wheel() (
    build_wheel
    need assimp-testmodels
    in_python_project "$python" "$root"/build/python/raypick-*.whl
    python -m pytest --quiet engine/bindings/python/tests "$@"
    python -m mypy.stubtest raypick._engine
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
    --bench) bench_wheel "${@:2}" ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
}
