#include "sandbox/desktop/options.hpp"

#include "report/console.hpp"
#include "report/help.hpp"

#include <raypick/error.hpp>
#include <raypick/io/utf8.hpp>
#include <raypick/version.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cmath>

namespace raypick::sandbox {
namespace {

constexpr const char* examples = R"(Examples:
  raypick-sandbox sphere
  raypick-sandbox bunny.obj --print
  raypick-sandbox bunny.obj --size 800x600 --click 400,300 --screenshot bunny.png
  raypick-sandbox bunny.obj --compare-gpu

Exit status: 0, or 2 for bad arguments, bad input, or no display with OpenGL 3.3.)";

WindowSize parse_size(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const auto width = report::parse_number(text.substr(0, cross));
    const auto height = report::parse_number(cross == std::string_view::npos ? "" : text.substr(cross + 1));
    const auto is_side = [](std::optional<double> side) {
        return side && *side >= 1 && *side == std::floor(*side);
    };
    if (!is_side(width) || !is_side(height))
        throw Error{fmt::format("--size needs a width and a height such as 1280x720, not \"{}\"", text)};
    if (std::max(*width, *height) > largest_side)
        throw Error{fmt::format("--size {} is past the limit of {} pixels a side", text, largest_side)};
    return {*width, *height};
}

double parse_time(std::string_view text) {
    const auto seconds = report::parse_number(text);
    if (!seconds || !std::isfinite(*seconds))
        throw Error{fmt::format("--time needs a number of seconds, not \"{}\"", text)};
    return *seconds;
}

WindowPoint parse_click(std::string_view text) {
    const std::vector<double> numbers = report::parse_numbers(text, "--click");
    if (numbers.size() != 2 || !std::isfinite(numbers[0]) || !std::isfinite(numbers[1]))
        throw Error{fmt::format("--click needs a position such as 640,360, not \"{}\"", text)};
    return {numbers[0], numbers[1]};
}

} // namespace

std::optional<Options> parse_options(int argc, char** argv) {
    Options options;
    const auto text_option = [](CLI::App& app, const char* name, const char* type, const char* help,
                                const std::function<void(const std::string&)>& take) {
        return app.add_option_function<std::string>(name, take, help)->type_name(type);
    };

    CLI::App app{"Drag a ray, click to pick, and see how it is worked out.", "raypick-sandbox"};
    app.footer(examples);
    report::keep_footer_as_written(app);
    app.set_version_flag("--version", fmt::format("raypick-sandbox {}", raypick::version));
    text_option(app, "scene", "",
                "plane, sphere, camera, triangle, box, transform, bvh, mesh, splats, many, a scene file or a "
                "model file",
                [&](const std::string& text) { options.scene = text; });
    text_option(app, "--animation", "NAME", "Play this animation, by its name or its number from 0",
                [&](const std::string& text) { options.playback.animation = text; });
    text_option(app, "--time", "SECONDS", "Hold that animation, or else the first, at this time",
                [&](const std::string& text) { options.playback.time = parse_time(text); });
    app.add_flag_callback(
        "--ignore-alpha", [&] { options.ignore_alpha = true; },
        "Open a model as solid, unasked, if its cut-outs cannot be decoded");
    text_option(app, "--size", "WxH", "The window's size; else the scene's viewport",
                [&](const std::string& text) { options.size = parse_size(text); });
    app.add_flag_callback("--no-panels", [&] { options.panels = false; }, "Start with the panels hidden");
    app.add_flag_callback("--print", [&] { options.print = true; }, "Write a line of JSON for each event");
    text_option(app, "--screenshot", "FILE.png", "Draw the scene, save the picture and exit",
                [&](const std::string& text) { options.screenshot = io::from_utf8(text); });
    text_option(app, "--click", "X,Y", "Click there once the scene is ready",
                [&](const std::string& text) { options.click = parse_click(text); });
    app.add_flag_callback(
        "--compare-gpu", [&] { options.compare_gpu = true; },
        "Pick every pixel by ray and by GPU, print how many differ and exit");
    const CLI::Option* scale = text_option(
        app, "--scale", "N", "Pixels per window unit for --screenshot and --compare-gpu, from 1 to 4",
        [&](const std::string& text) { options.scale = report::parse_number(text).value_or(0); });

    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        report::write_output(app.help());
        return std::nullopt;
    } catch (const CLI::CallForVersion& version) {
        report::write_output(std::string{version.what()} + "\n");
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw Error{fmt::format("{} (see --help)", error.what())};
    }
    if (!(options.scale >= 1 && options.scale <= 4))
        throw Error{"--scale needs a number from 1 to 4"};
    if (scale->count() > 0 && options.interactive())
        throw Error{"--scale goes with --screenshot or --compare-gpu; a window takes its display's scale"};
    return options;
}

} // namespace raypick::sandbox
