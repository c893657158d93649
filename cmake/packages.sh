# shellcheck shell=bash disable=SC2034  # The scripts that source this file use the lists.
# The Debian 12 packages that navscope needs.

program_packages=(
    g++ cmake ninja-build pkg-config
    libcli11-dev libexpected-dev libfmt-dev libglm-dev libstb-dev libtbb-dev nlohmann-json3-dev
    libdraco-dev libmeshoptimizer-dev libtinygltf-dev libtinyobjloader-dev libpugixml-dev librecast-dev zlib1g-dev
    libassimp-dev libhwy-dev libxxhash-dev libyaml-dev
    libgl-dev libgl1-mesa-dri libglfw3-dev libimgui-dev python3-glad fonts-inter fonts-droid-fallback
    fonts-material-design-icons-iconfont
)
test_packages=(libgmock-dev libgtest-dev mono-mcs x11-xkb-utils xauth xdotool xvfb)
windows_packages=(dpkg-dev g++-mingw-w64-x86-64-posix libutfcpp-dev)
wine_packages=(imagemagick python3 wine wine64 xauth xdotool xvfb)
picture_packages=(imagemagick python3 xdotool xvfb)
lint_packages=(clang-19 clang-format-19 clang-tidy-19 flake8 git mypy shellcheck)

# Installs those of the named packages that are missing, and says so.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed for you. The build needs the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then return; fi

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 2
        fi
        as_root=(sudo)
    fi
    echo "Installing missing packages${as_root[*]:+ with sudo}: ${missing[*]}" >&2
    # One broken source fails the update, though the others may still have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2 || exit 2
}
