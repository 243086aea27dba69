# shellcheck shell=bash disable=SC2154
# Other operating systems, processors and displays.

drive_window=$root/engine/tests/drive_window.sh

# write_ball FILE: a scene whose ball is under the cursor at 350,190, but not at twice or half that.
write_ball() {
    echo '{"camera": {"eye": [0, 0, 5], "target": [0, 0, 0], "height": 4}, "viewport": {"size": [640, 400]},
           "objects": [{"name": "ball", "type": "sphere", "center": [0, 0, 0], "radius": 1}]}' >"$1"
}

# A window unit there is 0.01, so that cursor meets the ball at x = 0.3, y = 0.1.
ball_is_picked='expect "event": "pick".*"point": \[0\.(3|30000[0-9]+|29999[0-9]+), 0\.(1|10000[0-9]+|09999[0-9]+),'

# red_at X Y prints a step that waits for the red marker to be drawn at that pixel of the X screen.
red_at() {
    echo "for _ in {1..50}; do sleep 0.2; import -window root '$work/screen.png'; [[ \$(convert '$work/screen.png' \
        -crop 1x1+$1+$2 -format '%[fx:r > 1.5 * g && r > 1.5 * b]' info:) == 1 ]] && exit; done; exit 1"
}

check_windows() {
    need g++-mingw-w64-x86-64-posix wine wine64 python3 imagemagick
    use_stand_ins
    build_in windows --toolchain "$here/windows.cmake" "${stand_ins[@]}"
    cmake --install "$work/windows" --prefix "$work/windows/installed" >/dev/null
    ls "$work"/windows/installed/share/doc/raypick/third_party/{webp/COPYING,stb/LICENSE}
    (
        export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
        [[ -d $WINEPREFIX ]] || xvfb-run -a sh -c 'wineboot -i; wineserver -w'
        test_in windows

        local bin=$work/windows/bin folder='модели 模型 🐇'
        cd "$work/windows" || exit
        mkdir -p "$folder"
        printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >"$folder/τρίγωνο.obj"
        printf 'OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n' >"$folder/τρίγωνο.off"
        for format in obj off; do
            expect_text '"object": "τρίγωνο"' \
                wine "$bin/raypick.exe" cast "$folder\\τρίγωνο.$format" --from 0.2,0.2,1 --dir 0,0,-1 --json
        done

        write_ball "$folder/мяч.json"
        wineserver -w # it keeps the display that it started with
        xvfb-run -a -s '-screen 0 1280x800x24' "$drive_window" 'expect "ready"' \
            "xdotool search --onlyvisible --name raypick windowmove 0 0 sleep 1 mousemove --window %1 350 190 click 1" \
            "$ball_is_picked" "$(red_at 350 190)" -- wine "$bin/raypick-sandbox.exe" "$folder/мяч.json" --no-panels --print
        wineserver -w
    )
}

check_arm() {
    need g++-aarch64-linux-gnu qemu-user python3
    use_stand_ins
    build_in arm --toolchain "$here/arm.cmake" "${stand_ins[@]}" -DRAYPICK_PROGRAMS=OFF -DRAYPICK_ASSIMP=OFF
    test_in arm --timeout 1800
}

check_no_avx() {
    need qemu-user
    cmake --preset test >/dev/null
    cmake --build --preset test --target core_tests tools_tests
    for program in core_tests tools_tests; do
        qemu-x86_64 -cpu Westmere "build/release/bin/$program" --gtest_brief=1
    done
}

check_scale_2() {
    need weston imagemagick
    ./dev build
    # Debian's GLFW for Wayland cannot be installed beside the one for X11, so it is only unpacked.
    local glfw=$cache/glfw-wayland
    if [[ ! -d $glfw ]]; then
        (cd "$cache" && apt-get download -qq libglfw3-wayland && dpkg -x libglfw3-wayland_*.deb "$glfw")
    fi
    make_outside_folder
    write_ball "$outside/ball.json"
    # shellcheck disable=SC2016 # the inner shell expands it
    XDG_RUNTIME_DIR=$outside xvfb-run -a -s '-screen 0 1280x800x24' bash -c '
        weston --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config --idle-time=0 \
            --scale=2 --width=640 --height=400 --socket=scale-2 >/dev/null 2>&1 &
        trap "kill $!" EXIT
        until [[ -S $XDG_RUNTIME_DIR/scale-2 ]]; do sleep 0.1; kill -0 $! || exit; done
        "$@"' - "$drive_window" 'expect "ready"' "xdotool sleep 1 mousemove 690 370 mousemove 700 380 click 1" \
        'expect "event": "pick".*"object": "ball"' "xdotool mousemove 900 600" \
        "$(red_at 700 380)" -- env WAYLAND_DISPLAY=scale-2 \
        "LD_LIBRARY_PATH=$(echo "$glfw"/usr/lib/*/)" build/release/bin/raypick-sandbox "$outside/ball.json" \
        --size 600x360 --no-panels --print # the size leaves room for a frame, until Weston fills the screen
}

# in_bare_debian SUITE COMMANDS runs the README's two commands on the last commit, and then COMMANDS.
in_bare_debian() {
    need debootstrap git
    local system=$work/$1
    [[ -d $cache/$1 ]] || as_root debootstrap --variant=minbase "$1" "$cache/$1" "$(debian_mirror)" >/dev/null
    as_root rm -rf --one-file-system "$system"
    as_root cp -a "$cache/$1" "$system"
    git archive --prefix=raypick/ HEAD | as_root tar -x -C "$system"
    # Only the commands after those two need micromamba.
    [[ -z ${2:-} ]] || as_root cp "$(command -v micromamba)" "$system/usr/bin"
    # It and npm are to trust what this system does, as behind a company's proxy.
    as_root cp /etc/ssl/certs/ca-certificates.crt "$system/host-ca.crt"
    # The namespaces end its processes and unmount its /proc when it is done.
    as_root unshare --mount --pid --fork --mount-proc="$system/proc" chroot "$system" \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin {NODE_EXTRA_CA_CERTS,MAMBA_SSL_VERIFY}=/host-ca.crt bash -ec \
        "cd /raypick; time ./dev run; test -s build/screenshot.png; time ./dev test; ${2:-}"
}

check_bare() {
    in_bare_debian bookworm
}

check_bare_13() {
    in_bare_debian trixie './dev bench --help; ./dev lint --quick'
}
