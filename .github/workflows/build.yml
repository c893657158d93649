# This workflow has not been run. Its jobs for MSVC and macOS may need changes.
name: build
on: [push, pull_request]

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    strategy:
      matrix:
        script: [.ci/run, .ci/sanitizers, .ci/wine]
    steps:
      - run: apt-get update && apt-get install --yes git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*' && ${{ matrix.script }}

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, macos-15]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: |
          pipx install glad2
          git clone https://github.com/microsoft/vcpkg "$RUNNER_TEMP/vcpkg"
      - run: |
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DNAVSCOPE_TESTS=OFF \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$GITHUB_WORKSPACE/build" \
            --toolchain "$RUNNER_TEMP/vcpkg/scripts/buildsystems/vcpkg.cmake"
          cmake --build build --config Release --parallel
      - run: build/navscope check assets/courtyard.navscope.json
