// The commands that answer with a selection: select, overlap and contains.
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/values.hpp"
#include "report/console.hpp"
#include "report/text.hpp"

#include <raypick/overloaded.hpp>
#include <raypick/picking/contains.hpp>
#include <raypick/picking/nearby.hpp>
#include <raypick/picking/select.hpp>

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::cli {
namespace {

/// A self-intersecting lasso takes time quadratic in its corners.
constexpr std::size_t max_lasso_corners = 5000;
/// `--visible` takes time for each pixel. This is the size of the sandbox's largest picture.
constexpr double max_visible_pixels = 8192.0 * 8192;

Region given_region(const Arguments& arguments) {
    if (arguments.rect.has_value() == arguments.lasso.has_value())
        throw Error{"select needs either --rect or --lasso"};
    if (arguments.rect) {
        const std::vector<double> numbers = numbers_from(*arguments.rect);
        return Region::rectangle({numbers[0], numbers[1]}, {numbers[2], numbers[3]});
    }
    const std::vector<double> numbers = numbers_from(*arguments.lasso);
    if (numbers.size() < 6 || numbers.size() % 2 != 0)
        throw Error{fmt::format("--lasso takes X,Y for each of three or more corners, not {} numbers",
                                numbers.size())};
    if (numbers.size() / 2 > max_lasso_corners)
        throw Error{fmt::format("--lasso has {} corners, and the limit is {}", numbers.size() / 2,
                                max_lasso_corners)};
    Region region;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        region.outline.emplace_back(numbers[i], numbers[i + 1]);
    return region;
}

/// Counts the framebuffer pixels that the region's bounds cover within the viewport.
void check_visible_pixels(const Region& region, const Viewport& viewport) {
    const auto pixels_along = [&](double WindowPoint::* axis, double size) {
        const auto [low, high] = std::ranges::minmax(region.outline, {}, axis);
        const double start = viewport.offset.*axis;
        const double covered = std::min(high.*axis, start + size) - std::max(low.*axis, start);
        return covered < 0 ? 0 : std::max(1.0, std::ceil(covered * viewport.scale));
    };
    const double across = pixels_along(&WindowPoint::x, viewport.size.width);
    const double down = pixels_along(&WindowPoint::y, viewport.size.height);
    if (across * down > max_visible_pixels)
        throw Error{
            fmt::format("--visible: the region covers {} x {} of the viewport's pixels, and the limit is "
                        "{} in all; use a smaller region, viewport or scale",
                        across, down, max_visible_pixels)};
}

std::variant<Sphere, Box> given_volume(const Arguments& arguments) {
    if (arguments.sphere.has_value() == arguments.box.has_value())
        throw Error{"overlap needs either --sphere or --box"};
    const std::vector<double> n = numbers_from(arguments.sphere ? *arguments.sphere : *arguments.box);
    const Vec3 first{n[0], n[1], n[2]};
    if (arguments.sphere) {
        if (n[3] < 0)
            throw bad_value(*arguments.sphere, "its radius must not be negative");
        return Sphere{first, n[3]};
    }
    const Vec3 second{n[3], n[4], n[5]};
    return Box{glm::min(first, second), glm::max(first, second)};
}

Json faces_json(const Object& object, const Selected& selected) {
    Json faces = Json::array();
    for (const SelectedPart& part : selected.parts)
        for (const std::uint32_t face : part.faces)
            faces.push(object.parts.size() > 1 ? Json::array_of(std::array{part.part, face}) : Json{face});
    return faces;
}

/// "0-4, 9, 12-13", cut short where it would fill the screen.
std::string runs_text(std::span<const std::uint32_t> numbers) {
    constexpr std::size_t longest = 60;
    std::string text;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        if (text.size() > longest)
            return text + ", and more (--json lists all)";
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1)
            ++last;
        text += fmt::format("{}{}", first == 0 ? "" : ", ", numbers[first]);
        if (last > first)
            text += fmt::format("-{}", numbers[last]);
    }
    return text;
}

std::string faces_text(const Shape& shape, std::span<const std::uint32_t> faces) {
    if (faces.empty())
        return {};
    const std::string_view kind = std::visit(
        Overloaded{[](const Lines&) { return "segment"; }, [](const Points&) { return "point"; },
                   [](const Billboards&) { return "billboard"; }, [](const Splats&) { return "splat"; },
                   [](const OneOf<Plane, Sphere, Box, Mesh> auto&) { return "face"; }},
        shape);
    return fmt::format(": {}: {}", report::count(faces.size(), kind), runs_text(faces));
}

Json selection_json(const Scene& scene, std::span<const Selected> selection, Level level) {
    Json names = Json::array();
    Json faces = Json::object();
    report::UniqueKeys key;
    for (const Selected& selected : selection) {
        const Object& object = scene.object(selected.object);
        names.push(object.name);
        if (level == Level::faces)
            faces.add(key(object.name), faces_json(object, selected));
    }
    Json json = Json::object().add("objects", names);
    if (level == Level::faces)
        json.add("faces", faces);
    return json;
}

std::string selection_text(const Scene& scene, std::span<const Selected> selection, Level level) {
    if (selection.empty())
        return "Nothing selected\n";
    std::string text = fmt::format("Selected {}\n", report::count(selection.size(), "object"));
    for (const Selected& selected : selection) {
        const Object& object = scene.object(selected.object);
        if (level == Level::objects) {
            text += fmt::format("  {}\n", report::printable(object.name));
            continue;
        }
        for (const SelectedPart& part : selected.parts)
            text += fmt::format("  {}{}\n", report::name_of(scene, selected.object, part.part),
                                faces_text(object.parts[part.part].shape, part.faces));
    }
    return text;
}

void write_selection(const Arguments& arguments, const Scene& scene, std::span<const Selected> selection,
                     Level level) {
    report::write_output(arguments.json ? selection_json(scene, selection, level).text() + '\n'
                                        : selection_text(scene, selection, level));
}

} // namespace

void run_select(const Arguments& arguments) {
    const Region region = given_region(arguments);
    const SelectOptions options{arguments.inside ? Coverage::inside : Coverage::touching,
                                arguments.visible ? Sight::visible : Sight::through,
                                arguments.faces ? Level::faces : Level::objects, query_options(arguments)};
    const io::LoadedScene loaded = open_scene(arguments, Tree::build);
    const Scene& scene = loaded.scene;
    const View view = io::initial_view(loaded.document, scene);
    if (arguments.visible)
        check_visible_pixels(region, view.viewport());
    write_selection(arguments, scene, select(scene, view, region, options), options.level);
}

void run_overlap(const Arguments& arguments) {
    const std::variant<Sphere, Box> volume = given_volume(arguments);
    const OverlapOptions options{arguments.faces ? Level::faces : Level::objects, query_options(arguments)};
    // It asks once, which a scan answers sooner than building the BVHs would.
    const io::LoadedScene loaded = open_scene(arguments, Tree::skip);
    const Scene& scene = loaded.scene;
    const std::vector<Selected> found =
        std::visit([&](const auto& given) { return overlap(scene, given, options); }, volume);
    write_selection(arguments, scene, found, options.level);
}

void run_contains(const Arguments& arguments) {
    const Vec3 point = vector_from(*arguments.point);
    const QueryOptions options = query_options(arguments);
    const io::LoadedScene loaded = open_scene(arguments, Tree::skip);
    write_selection(arguments, loaded.scene, containing(loaded.scene, point, options), Level::objects);
}

} // namespace raypick::cli
