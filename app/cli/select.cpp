#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/values.hpp"
#include "report/answers.hpp"
#include "report/console.hpp"

#include <fmt/format.h>

namespace raypick::cli {
namespace {

/// A scribble takes time as the square of its corners.
constexpr std::size_t most_lasso_corners = 5000;

Region given_region(const Arguments& arguments) {
    if (arguments.rect.has_value() == arguments.lasso.has_value())
        throw Error{"select needs either --rect or --lasso"};
    if (arguments.rect) {
        const std::vector<double> numbers = numbers_like("X0,Y0,X1,Y1", *arguments.rect, "--rect");
        return Region::rectangle({numbers[0], numbers[1]}, {numbers[2], numbers[3]});
    }
    const std::vector<double> numbers = finite_numbers(*arguments.lasso, "--lasso");
    if (numbers.size() < 6 || numbers.size() % 2 != 0)
        throw Error{fmt::format("--lasso takes X,Y for each of three or more corners, not {} numbers",
                                numbers.size())};
    if (numbers.size() / 2 > most_lasso_corners)
        throw Error{fmt::format("--lasso has {} corners, and the limit is {}", numbers.size() / 2,
                                most_lasso_corners)};
    Region region;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        region.outline.emplace_back(numbers[i], numbers[i + 1]);
    return region;
}

} // namespace

void run_select(const Arguments& arguments) {
    const Region region = given_region(arguments);
    const SelectOptions options{arguments.inside ? Coverage::inside : Coverage::touching,
                                arguments.visible ? Sight::visible : Sight::through,
                                arguments.faces ? Level::faces : Level::objects, query_options(arguments)};
    const io::LoadedScene loaded = open_scene(arguments.scene, Tree::build);
    const Scene& scene = loaded.scene;
    const std::vector<Selected> selection =
        select(scene, io::initial_view(loaded.document, scene), region, options);
    report::write_output(arguments.json
                             ? report::selection_json(scene, selection, options.level).text() + '\n'
                             : report::selection_text(scene, selection, options.level));
}

} // namespace raypick::cli
