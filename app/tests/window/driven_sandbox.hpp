/// The real program in a real window, used through xdotool.
#pragma once

#include "io/scratch_folder.hpp"
#include "window/live_program.hpp"

#include <raypick/camera/view.hpp>

#include <nlohmann/json.hpp>

namespace raypick::test {

inline constexpr const char* window_size_text = "800x500";
inline const Viewport window_viewport{.size = {800, 500}};

class DrivenSandbox {
public:
    /// Adds `--print` and the window's size, and waits for "ready".
    explicit DrivenSandbox(std::vector<std::string> arguments);

    /// One run of xdotool, with no pause between its commands.
    static void act(const std::string& commands);

    /// The next event of this name. Throws if the program ends first.
    nlohmann::json next(std::string_view event);
    /// The names of the events that `next` last passed over.
    [[nodiscard]] const std::vector<std::string>& skipped() const { return skipped_; }

    [[nodiscard]] LiveProgram& program() { return program_; }

private:
    ScratchFolder folder_;
    LiveProgram program_;
    std::vector<std::string> skipped_;
};

/// For xdotool: "mousemove X Y ".
[[nodiscard]] std::string move_to(WindowPoint at);
[[nodiscard]] std::string click_at(WindowPoint at);
[[nodiscard]] std::string drag(WindowPoint from, WindowPoint to);

/// The whole pixel where a point shows.
[[nodiscard]] WindowPoint pixel_of(const View& view, const Vec3& point);
[[nodiscard]] Vec3 to_vector(const nlohmann::json& numbers);

} // namespace raypick::test
