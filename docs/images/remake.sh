#!/usr/bin/env bash
# remake.sh SANDBOX: remakes the README's animation and the manual's figures, by driving the real window.
# It needs Xvfb, xdotool, ImageMagick and assimp-testmodels, which `./dev figures` installs.
set -euo pipefail

if [[ ${1:-} != --on-display ]]; then
    XDG_SESSION_TYPE=x11 exec xvfb-run -a -s '-screen 0 1100x620x24' "$0" --on-display "$@"
fi
images=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

"$2" mesh --size 1100x620 --time 0.4 --click 566,148 --screenshot "$images/missed-click.png"
"$2" /usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb --size 1100x620 \
    --click 620,340 --screenshot "$images/sandbox-engine.png"
mogrify -strip "$images"/{missed-click,sandbox-engine}.png

work=$(mktemp -d)
exec {events}< <(exec "$2" --size 1100x620 --print)
sandbox=$!
trap 'kill $sandbox; rm -r "$work"' EXIT
read -r -t 60 -u "$events" _ # "ready"
xdotool search --onlyvisible --name raypick windowmove 0 0 windowfocus mousemove 16 16

# capture FILE waits out the draft that follows any input, and then until the picture keeps still.
capture() {
    sleep 0.8
    import -window root "$work/now.ppm"
    until cmp -s "$work/now.ppm" "$work/before.ppm"; do
        mv "$work/now.ppm" "$work/before.ppm"
        sleep 0.2
        import -window root "$work/now.ppm"
    done
    convert "$work/now.ppm" -strip "$1"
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

# figure NAME KEY STEP
figure() {
    xdotool mousemove 16 16 key "$2"
    press_next "$3"
    capture "$images/lesson-$1.png"
}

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
