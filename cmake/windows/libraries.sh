#!/usr/bin/env bash
# Builds navscope's libraries for Windows from Debian's source packages, and prints the folder that they are in. Each is
# built once. Delete that folder's parent to build them again.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/navscope/windows
prefix=$cache/installed
mkdir -p "$cache/lists/partial" "$prefix"/{include,share/cmake,licences}

# apt gets a list of its own, so that this needs neither root nor a change to the system's.
fetch() {
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$cache/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$cache/lists" -o "Dir::Cache=$cache/apt")
    if [[ -z ${has_lists:-} ]]; then
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
            "${DEBIAN_MIRROR:-http://deb.debian.org/debian} bookworm main" >"$cache/sources.list"
        "${apt[@]}" update
        has_lists=1
    fi
    rm -rf "${cache:?}/$1"
    mkdir "$cache/$1"
    (cd "$cache/$1" && "${apt[@]}" source --download-only "$1" && dpkg-source --no-check -x ./*.dsc source)
}

# Takes a source package and flags for CMake. A folder of its name beside this script replaces its own build.
build() {
    local package=$1 folder=$cache/$1 project=$cache/$1/source
    if [[ -d $here/$package ]]; then project=$here/$package; fi
    if [[ -f $folder/flags && $(<"$folder/flags") == "$*" ]]; then return; fi
    echo "Building $package for Windows" >&2
    trap 'tail -n 30 "$cache/log" >&3' EXIT
    {
        fetch "$package"
        cmake -S "$project" -B "$folder/build" -DSOURCE="$folder/source" -G Ninja --toolchain "$here/mingw.cmake" \
            -DNAVSCOPE_WINDOWS_LIBRARIES="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_SHARED_LIBS=OFF \
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG -ffp-contract=off" "${@:2}"
        cmake --build "$folder/build" --target install --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    } >"$cache/log" 2>&1
    trap - EXIT
    cp "$folder/source/debian/copyright" "$prefix/licences/$package.txt"
    rm -rf "$folder/build"
    echo "$*" >"$folder/flags"
}

# Takes an installed package that has only headers, and the names of its files and folders in /usr/include.
copy_headers() {
    (cd /usr/include && cp -ruL "${@:2}" "$prefix/include")
    cp "/usr/share/doc/$1/copyright" "$prefix/licences/$1.txt"
}

exec 3>&2
copy_headers libcli11-dev CLI
copy_headers libexpected-dev tl
copy_headers libglm-dev glm
copy_headers libstb-dev stb/stb_image.h stb/stb_image_write.h
copy_headers libtinygltf-dev tiny_gltf.h
copy_headers libutfcpp-dev utf8.h utf8
copy_headers libxxhash-dev xxhash.h
copy_headers nlohmann-json3-dev nlohmann
cp -ru /usr/share/cmake/{CLI11,glm,nlohmann_json,tl-expected} "$prefix/share/cmake"

build fmtlib -DFMT_TEST=OFF -DFMT_DOC=OFF
build zlib
build libyaml -DBUILD_TESTING=OFF
build pugixml
build meshoptimizer
build highway -DBUILD_TESTING=OFF -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
build tinyobjloader -DTINYOBJLOADER_USE_DOUBLE=ON
build recastnavigation -DRECASTNAVIGATION_{DEMO,TESTS,EXAMPLES}=OFF -DRECASTNAVIGATION_STATIC=ON
build onetbb -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
build glfw3 -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
build imgui
build googletest
build draco -DDRACO_GLTF_BITSTREAM=ON -DDRACO_JS_GLUE=OFF
build assimp -DASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF -DASSIMP_BUILD_FBX_IMPORTER=ON -DASSIMP_NO_EXPORT=ON \
    -DASSIMP_BUILD_{TESTS,ASSIMP_TOOLS,ZLIB}=OFF -DASSIMP_WARNINGS_AS_ERRORS=OFF \
    -DCMAKE_CXX_FLAGS="-isystem $prefix/include" -DASSIMP_BUILD_MINIZIP=ON -DUNZIP_FOUND=ON
echo "$prefix"
