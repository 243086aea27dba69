# shellcheck shell=bash
# Puts Debian's source packages in the place of the releases that third_party downloads.

# The name in third_party/releases.cmake, and the source package. Trixie's RapidCheck and stb_image are the
# pinned ones, as is Forky's Basis Universal, and Trixie's libzip is of the pinned series.
declare -A source_packages=(
    [assimp]=assimp/bookworm [cli11]=cli11/bookworm [fmt]=fmtlib/bookworm [glad]=python-glad/bookworm
    [glfw]=glfw3/bookworm [glm]=glm/bookworm [googletest]=googletest/bookworm [highway]=highway/bookworm
    [imgui]=imgui/bookworm [jinja2]=jinja2/bookworm [json]=nlohmann-json3/bookworm
    [markupsafe]=markupsafe/bookworm [opensans]=fonts-open-sans/bookworm [rapidcheck]=rapidcheck/trixie
    [stb]=libstb/trixie [libzip]=libzip/trixie [zlib]=zlib/bookworm [zstd]=libzstd/bookworm
    [draco]=draco/bookworm [fastfloat]=fast-float/bookworm [meshoptimizer]=meshoptimizer/bookworm
    [pugixml]=pugixml/bookworm [webp]=libwebp/bookworm [basisu]=basis-universal/forky
)

debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# unpack_sources FOLDER. Uses package lists of its own, so that the system's stay as they are.
unpack_sources() (
    mkdir -p "$1/apt/lists/partial"
    cd "$1" || exit
    printf "deb-src $(debian_mirror) %s main\n" bookworm trixie forky >apt/sources.list
    local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$1/apt/sources.list" -o Dir::Etc::sourceparts=-
        -o "Dir::State::lists=$1/apt/lists" -o "Dir::Cache=$1/apt" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source --tar-only "${source_packages[@]}" >/dev/null
    for name in "${!source_packages[@]}"; do
        mkdir -p "$name"
        local top_folders=1
        if [[ $name == rapidcheck ]]; then top_folders=0; fi
        tar -xf "${source_packages[$name]%/*}"_*.orig.tar.*[z2] -C "$name" --strip-components=$top_folders
    done

    # Debian moves the fonts, and takes out of Assimp the libraries that it packages separately.
    mkdir -p opensans/fonts/ttf assimp/contrib/{stb,utf8cpp}
    mv opensans/*.ttf opensans/fonts/ttf
    cp stb/stb_image.h assimp/contrib/stb
    cp -rT /usr/include/utf8cpp assimp/contrib/utf8cpp/source
    cp -rT zlib/contrib/minizip assimp/contrib/unzip
    touch assimp/contrib/unzip/crypt.c
    cp -rT zlib assimp/contrib/zlib
    sed -i -e '/add_test/d' -e 's|win32/zlib1.rc||' \
        -e '$a install(TARGETS zlibstatic EXPORT assimpTargets)' assimp/contrib/zlib/CMakeLists.txt
)

# Sets `stand_ins` to the CMake arguments that take every library from a source package.
use_stand_ins() {
    local folder=${cache:?}/stand-ins name recipe
    recipe=$(declare -p source_packages && declare -f unpack_sources)
    need bzip2 libutfcpp-dev xz-utils
    if ! cmp -s "$folder/unpacked" <<<"$recipe"; then
        rm -rf "$folder"
        unpack_sources "$folder"
        echo "$recipe" >"$folder/unpacked"
    fi
    stand_ins=(-DRAYPICK_DEPENDENCIES=fetched -DFETCHCONTENT_FULLY_DISCONNECTED=ON
        --no-warn-unused-cli -Wno-dev -Wno-deprecated)
    for name in "${!source_packages[@]}"; do
        stand_ins+=("-DFETCHCONTENT_SOURCE_DIR_RAYPICK_${name^^}=$folder/$name")
    done
    # Building all of Assimp's readers takes twice as long as those that the tests need.
    stand_ins+=(-DASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF)
    for name in 3DS COLLADA GLTF IFC RAW X; do
        stand_ins+=("-DASSIMP_BUILD_${name}_IMPORTER=ON")
    done
}
