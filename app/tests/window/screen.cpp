#include "window/screen.hpp"

#include "io/scratch_folder.hpp"
#include "window/live_program.hpp"

#include <array>
#include <chrono>
#include <cstdlib>
#include <thread>

namespace raypick::test {
namespace {

struct Server {
    Server() {
        // It prints its number once it accepts clients.
        const auto number = program.read_line();
        if (!number)
            throw std::runtime_error{"cannot start Xvfb: " + bytes_of(folder / "errors")};
        setenv("DISPLAY", (":" + *number).c_str(), 1);
        // GLFW 3.4 tries Wayland first, and finds a desktop's compositor in this folder unasked.
        unsetenv("WAYLAND_DISPLAY");
        setenv("XDG_RUNTIME_DIR", folder.path().c_str(), 1);
    }

    ScratchFolder folder;
    LiveProgram program{{"Xvfb", "-displayfd", "1", "-screen", "0", "1000x640x24", "-nolisten", "tcp",
                         "-noreset", "-nocursor", "-fbdir", folder.path().string()},
                        folder / "errors"};
};

const Server& server() {
    static const Server running;
    return running;
}

} // namespace

void use_test_screen() {
    server();
}

/// Xvfb keeps the screen in a file of the XWD format: big-endian header fields, a color table, then pixels.
render::Rgb screen_pixel(WindowPoint at) {
    std::ifstream file{server().folder / "Xvfb_screen0", std::ios::binary};
    const auto four_bytes = [&](std::streamoff place) {
        std::array<std::uint8_t, 4> bytes{};
        file.seekg(place).read(reinterpret_cast<char*>(bytes.data()), bytes.size());
        return bytes;
    };
    const auto field = [&](std::streamoff number) {
        const auto bytes = four_bytes(4 * number);
        return std::streamoff{bytes[1] << 16 | bytes[2] << 8 | bytes[3]};
    };
    const std::streamoff header_bytes = field(0);
    const std::streamoff row_bytes = field(12);
    const std::streamoff colors = field(19);
    const auto [blue, green, red, unused] = four_bytes(
        header_bytes + 12 * colors + static_cast<int>(at.y) * row_bytes + 4 * static_cast<int>(at.x));
    return {red, green, blue};
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    return true;
}

Hue hue_of(render::Rgb color) {
    const auto leads = [](int channel, int second, int third) {
        return channel > std::max(second, third) + 50;
    };
    if (leads(color.red, color.green, color.blue))
        return Hue::red;
    if (leads(color.green, color.red, color.blue))
        return Hue::green;
    return leads(color.blue, color.red, color.green) ? Hue::blue : Hue::none;
}

} // namespace raypick::test
