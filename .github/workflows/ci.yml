name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  debian:
    name: Tests, lint, sanitizers and the site on Debian 12
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: bash .ci/run

  package:
    name: Tests and archive on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      CMAKE_BUILD_PARALLEL_LEVEL: 4
    steps:
      - uses: actions/checkout@v7
      - name: Install what GLFW and the window tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends xorg-dev libwayland-dev libxkbcommon-dev \
            libgl1 libgl1-mesa-dri xvfb xauth xdotool
      - run: cmake --preset package -DRAYPICK_TESTS=ON
      - run: cmake --build --preset package
      - run: ctest --test-dir build/package --build-config Release --output-on-failure --no-tests=error
      - run: cpack --preset package
      - uses: actions/upload-artifact@v7
        with:
          name: raypick-${{ runner.os }}
          if-no-files-found: error
          path: |
            build/package/raypick-*.tar.gz
            build/package/raypick-*.zip

  wheels:
    name: Python wheels on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: pypa/cibuildwheel@v3.3.0
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-${{ runner.os }}
          if-no-files-found: error
          path: wheelhouse/*.whl
