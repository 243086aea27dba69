#!/usr/bin/env bash
# remake.sh SANDBOX: remakes the README's animation and the manual's figures, by driving the real window.
# It needs Xvfb, xdotool, xclip, ImageMagick and assimp-testmodels, which `./dev figures` installs.
set -euo pipefail

if [[ ${1:-} != --on-display ]]; then
    XDG_SESSION_TYPE=x11 exec xvfb-run -a -s '-screen 0 1400x700x24' "$0" --on-display "$@"
fi
images=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
program=$2

"$program" mesh --size 1100x620 --time 0.4 --click 566,148 --screenshot "$images/missed-click.png"
"$program" /usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb --size 1100x620 \
    --click 620,340 --screenshot "$images/sandbox-engine.png"
"$program" splats --size 1100x720 --click 664,377 --screenshot "$images/splats.png"
mogrify -strip "$images"/{missed-click,sandbox-engine,splats}.png

work=$(mktemp -d)
trap 'kill $sandbox; rm -r "$work"' EXIT

# start SIZE AREA ARGUMENT... opens the window. Captures keep that area of it.
start() {
    exec {events}< <(exec "$program" --size "$1" --print "${@:3}")
    sandbox=$!
    area=$2
    read -r -t 60 -u "$events" _ # "ready"
    xdotool search --all --onlyvisible --pid "$sandbox" --name raypick windowmove 0 0 windowfocus mousemove 16 16
}

# capture FILE waits out the draft that follows any input, and then until the picture keeps still.
capture() {
    sleep 0.8
    import -window root "$work/now.ppm"
    until cmp -s "$work/now.ppm" "$work/before.ppm"; do
        mv "$work/now.ppm" "$work/before.ppm"
        sleep 0.2
        import -window root "$work/now.ppm"
    done
    convert "$work/now.ppm" -crop "$area" +repage -strip "$1"
    rm "$work/before.ppm"
}

# frame X Y DELAY moves the mouse there and keeps a frame for DELAY hundredths of a second.
frames=()
frame() {
    local file=$work/frame${#frames[@]}.png
    xdotool mousemove "$1" "$2"
    capture "$file"
    # A capture leaves the mouse pointer out.
    convert "$file" -fill white -stroke black \
        -draw "translate $1,$2 polygon 0,0 0,19 5,15 8,22 11,21 8,14 14,14" "$file"
    frames+=(-delay "$3" "$file")
}

# glide X0 Y0 X1 Y1 COUNT eases the mouse from one point to the other.
glide() {
    local i share
    for ((i = 1; i <= $5; i++)); do
        share=$((1000 * i * i * (3 * $5 - 2 * i) / $5 ** 3))
        frame $(($1 + ($3 - $1) * share / 1000)) $(($2 + ($4 - $2) * share / 1000)) 7
    done
}

press_next() {
    for ((i = 0; i < $1; i++)); do xdotool key Right; done
}

# click X Y lets the window see the mouse arrive first.
click() {
    xdotool mousemove "$1" "$2" sleep 1 click 1 sleep 1
}

# figure NAME KEY STEP
figure() {
    xdotool mousemove 16 16 key "$2"
    press_next "$3"
    capture "$images/lesson-$1.png"
}

start 1100x620 1100x620+0+0
figure plane 1 3
figure sphere 2 3
figure camera 4 4
figure triangle 5 2
figure box 6 4
figure transform 8 3
figure bvh 7 4

# The animation drags B in the sphere lesson, and then clicks the sphere.
xdotool key 2
frame 970 364 60
xdotool mousedown 1
glide 970 364 960 170 9
frame 960 170 50
glide 960 170 965 390 12
xdotool mouseup 1
frame 965 390 60
glide 965 390 690 380 6
xdotool click 1
frame 690 380 40
xdotool mousedown 1
glide 690 380 770 270 7
xdotool mouseup 1
frame 770 270 140
convert -loop 0 "${frames[@]}" +dither +remap -layers optimize "$images/drag-and-pick.gif"

# The Mistakes tab is shown without the card on the left.
kill "$sandbox"
start 1400x700 1060x650+340+0 mesh --time 0.4
click 1345 31
xdotool mousemove 600 170
capture "$images/mistakes-y-flipped.png"
click 1290 81
grep '^raypick: ' "$images/../my-picking-is-off.md" | sed '/engine three/q' | xclip -selection clipboard &>/dev/null
xdotool key ctrl+v sleep 2 mousemove 16 16
capture "$images/mistakes-pasted.png"
