// The commands that answer with a hit: cast, pick and nearest.
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/values.hpp"
#include "report/console.hpp"
#include "report/text.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/io/ray_list.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/cone.hpp>
#include <raypick/picking/nearby.hpp>
#include <raypick/picking/pick.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::cli {
namespace {

constexpr std::size_t closest_call_count = 10;

/// Why a query can hit nothing, whatever the scene holds.
struct NoRay {
    Reason reason;
    std::string text;
};

std::optional<NoRay> check_ray(const Ray& ray) {
    if (ray.direction != Vec3{0} && ray.length > 0)
        return std::nullopt;
    return NoRay{Reason::zero_length, "the ray has no length"};
}

std::optional<NoRay> check_ray(const View& view, WindowPoint cursor) {
    if (cursor_ray(view, cursor))
        return std::nullopt;
    const WindowSize size = view.viewport().size;
    return NoRay{Reason::outside_viewport,
                 fmt::format("the cursor is outside the viewport of {} x {}", size.width, size.height)};
}

struct Answer {
    std::optional<SceneHit> nearest{};
    std::optional<std::vector<SceneHit>> all{};
    std::optional<std::vector<Explanation>> misses{};
    std::optional<NoRay> no_ray{};
};

std::optional<double> sweep_radius(const Arguments& arguments) {
    if (!arguments.sweep)
        return std::nullopt;
    if (arguments.all || arguments.explain || !arguments.objects.empty())
        throw Error{
            "--sweep gives only the first contact, so it cannot be given with --all, --explain or --object"};
    return length_from(*arguments.sweep);
}

std::optional<double> cone_degrees(const Arguments& arguments) {
    if (!arguments.cone)
        return std::nullopt;
    if (arguments.sweep)
        throw Error{"--cone cannot be given with --sweep"};
    const double degrees = numbers_from(*arguments.cone).front();
    if (degrees < 0 || degrees >= 90)
        throw bad_value(*arguments.cone, "the angle from the ray must be at least 0 and under 90 degrees");
    return degrees;
}

/// Runs the queries that the flags ask for, on any number of rays or cursors in one scene.
class SceneQuery {
public:
    SceneQuery(const Arguments& arguments, const QueryOptions& options, const io::LoadedScene& loaded)
        : scene_{&loaded.scene}, options_{options}, all_{arguments.all}, explain_{arguments.explain},
          cone_{cone_degrees(arguments)}, sweep_{sweep_radius(arguments)} {
        for (const Value& name : arguments.objects)
            for (const ObjectId id : objects_named(loaded, name))
                if (std::ranges::find(named_, id) == named_.end())
                    named_.push_back(id);
    }

    [[nodiscard]] Answer run(const Ray& ray) const {
        if (sweep_) { // even a sphere that does not move can start in contact
            const std::optional<SceneHit> contact = sweep(*scene_, ray, *sweep_, options_);
            return {.nearest = contact, .no_ray = contact ? std::nullopt : check_ray(ray)};
        }
        if (cone_)
            return picked(check_ray(ray), Cone{ray, *cone_});
        return {cast(*scene_, ray, options_),
                all_ ? std::optional{cast_all(*scene_, ray, options_)} : std::nullopt, misses(ray),
                check_ray(ray)};
    }

    [[nodiscard]] Answer run(const View& view, WindowPoint cursor) const {
        return picked(check_ray(view, cursor), view, cursor);
    }

private:
    /// `query` is a cone, or a view and a cursor.
    template <typename... Query>
    [[nodiscard]] Answer picked(std::optional<NoRay> no_ray, const Query&... query) const {
        return {pick(*scene_, query..., options_),
                all_ ? std::optional{pick_all(*scene_, query..., options_)} : std::nullopt, misses(query...),
                std::move(no_ray)};
    }

    /// `query` is a ray, a cone, or a view and a cursor.
    template <typename... Query>
    [[nodiscard]] std::optional<std::vector<Explanation>> misses(const Query&... query) const {
        if (named_.empty())
            return explain_ ? std::optional{closest_calls(*scene_, query..., closest_call_count, options_)}
                            : std::nullopt;
        std::vector<Explanation> found;
        for (const ObjectId id : named_)
            if (Explanation miss = explain(*scene_, query..., id, options_); miss.reason != Reason::hit)
                found.push_back(std::move(miss));
        return found;
    }

    const Scene* scene_;
    QueryOptions options_;
    bool all_;
    bool explain_;
    std::optional<double> cone_;
    std::optional<double> sweep_;
    std::vector<ObjectId> named_;
};

Json miss_json(const Scene& scene, const Explanation& miss) {
    Json json = Json::object().add("reason", id_of(miss.reason)).add("text", miss.text);
    if (miss.by)
        json.add("by", scene.object(*miss.by).name);
    if (miss.gap)
        json.add("gap", miss.gap->length);
    if (miss.screen_gap)
        json.add("gap_px", miss.screen_gap->length);
    if (miss.gap_degrees)
        json.add("gap_degrees", *miss.gap_degrees);
    return json;
}

std::string miss_line(const Scene& scene, const Explanation& miss) {
    return report::printable(fmt::format("{}: {}", scene.object(miss.object).name, miss.text));
}

/// Extends `json`, the nearest hit, with `hits` and `misses`. `describe` gives the JSON of each hit.
template <typename Describe>
std::string answer_json(const Scene& scene, const Answer& answer, Json json, const Describe& describe) {
    if (answer.no_ray)
        json.add("reason", id_of(answer.no_ray->reason)).add("text", answer.no_ray->text);
    if (answer.all) {
        Json hits = Json::array();
        for (const SceneHit& hit : *answer.all)
            hits.push(describe(hit));
        json.add("hits", hits);
    }
    if (answer.misses) {
        Json misses = Json::object();
        report::UniqueKeys key;
        for (const Explanation& miss : *answer.misses)
            misses.add(key(scene.object(miss.object).name), miss_json(scene, miss));
        json.add("misses", misses);
    }
    return json.text() + '\n';
}

std::string cast_json(const Arguments& arguments, const Scene& scene, const Answer& answer) {
    const auto describe = [&](const std::optional<SceneHit>& hit) {
        return arguments.cone ? report::pick_json(scene, hit, std::nullopt) : report::hit_json(scene, hit);
    };
    return answer_json(scene, answer, describe(answer.nearest), describe);
}

std::string answer_text(const Scene& scene, const Answer& answer) {
    std::string text =
        answer.no_ray ? "No hit: " + answer.no_ray->text + '\n' : report::hit_text(scene, answer.nearest);
    if (answer.all && !answer.all->empty()) {
        text += fmt::format("\n{}, nearest first\n", report::count(answer.all->size(), "hit"));
        for (const SceneHit& hit : *answer.all)
            text += fmt::format("  {}\n", report::hit_line(scene, hit));
    }
    if (answer.misses && !answer.misses->empty()) {
        text += "\nWhy not\n";
        for (const Explanation& miss : *answer.misses)
            text += fmt::format("  {}\n", miss_line(scene, miss));
    }
    return text;
}

std::string answer_line(const Scene& scene, const Answer& answer) {
    std::string line =
        answer.no_ray ? "no hit: " + answer.no_ray->text : report::hit_line(scene, answer.nearest);
    if (answer.all) {
        // What a cone takes need not be the first of its hits. Across a shared edge, distances differ by
        // rounding.
        const auto winner = std::ranges::find_if(*answer.all, [&](const SceneHit& hit) {
            return answer.nearest && hit.object == answer.nearest->object &&
                   std::abs(hit.distance - answer.nearest->distance) <= 1e-6 * hit.distance;
        });
        for (auto hit = answer.all->begin(); hit != answer.all->end(); ++hit)
            if (hit != winner)
                line += "; " + report::hit_line(scene, *hit);
    }
    if (answer.misses)
        for (const Explanation& miss : *answer.misses)
            line += " | " + miss_line(scene, miss);
    return line + '\n';
}

/// One plain query is answered sooner by a scan than by building the BVHs first.
Tree tree_for(const Arguments& arguments) {
    return arguments.rays || arguments.radius || arguments.cone || arguments.explain ||
                   !arguments.objects.empty()
               ? Tree::build
               : Tree::skip;
}

std::optional<Ray> given_ray(const Arguments& arguments) {
    const bool has_dir = !arguments.dir.empty();
    if (arguments.from.empty() && !arguments.to && !has_dir)
        return std::nullopt;
    if (arguments.rays)
        throw Error{"--rays cannot be given with --from, --to or --dir"};
    if (arguments.from.empty())
        throw Error{fmt::format("{} needs --from", has_dir ? "--dir" : "--to")};
    const Vec3 from = vector_from(arguments.from.front());
    if (has_dir == arguments.to.has_value())
        throw Error{"--from needs either --to or --dir"};
    return has_dir ? Ray{from, vector_from(arguments.dir.front())}
                   : Ray{Segment{from, vector_from(*arguments.to)}};
}

void cast_list(const Arguments& arguments, const QueryOptions& options) {
    TextInput input{arguments.rays->text};
    const io::LoadedScene loaded = open_scene(arguments, tree_for(arguments));
    const SceneQuery query{arguments, options, loaded};
    io::RayList rays{*input.stream().rdbuf(), input.name()};
    std::optional<Ray> ray = rays.next();
    if (!ray)
        warn({input.name() + ": it holds no ray"});
    for (; ray; ray = rays.next()) {
        const Answer answer = query.run(*ray);
        report::write_output(arguments.json ? cast_json(arguments, loaded.scene, answer)
                                            : answer_line(loaded.scene, answer));
        if (!rays.has_input_ready())
            report::flush_output();
    }
}

} // namespace

void run_cast(const Arguments& arguments) {
    const QueryOptions options = query_options(arguments);
    const std::optional<Ray> ray = given_ray(arguments);
    if (arguments.rays)
        return cast_list(arguments, options);
    const io::LoadedScene loaded = open_scene(arguments, tree_for(arguments));
    if (!ray && !loaded.document.ray)
        throw Error{arguments.scene + ": it has no \"ray\", so give --from with --to or --dir"};
    const Answer answer = SceneQuery{arguments, options, loaded}.run(ray ? *ray : Ray{*loaded.document.ray});
    report::write_output(arguments.json ? cast_json(arguments, loaded.scene, answer)
                                        : answer_text(loaded.scene, answer));
}

void run_pick(const Arguments& arguments) {
    const QueryOptions options = query_options(arguments);
    const WindowPoint cursor = cursor_from(arguments.at.front());
    const io::LoadedScene loaded = open_scene(arguments, tree_for(arguments));
    const Scene& scene = loaded.scene;
    const View view = io::initial_view(loaded.document, scene);
    const Answer answer = SceneQuery{arguments, options, loaded}.run(view, cursor);
    if (!arguments.json)
        return report::write_output(answer_text(scene, answer));
    const auto describe = [&](const SceneHit& hit) { return report::pick_json(scene, hit, std::nullopt); };
    report::write_output(answer_json(
        scene, answer, report::pick_json(scene, answer.nearest, cursor_ray(view, cursor)), describe));
}

void run_nearest(const Arguments& arguments) {
    const Vec3 point = vector_from(*arguments.point);
    const double within = arguments.within ? length_from(*arguments.within) : Ray::endless;
    const QueryOptions options = query_options(arguments);
    const io::LoadedScene loaded = open_scene(arguments, tree_for(arguments));
    const std::optional<SceneHit> hit = nearest(loaded.scene, point, within, options);
    report::write_output(arguments.json ? report::pick_json(loaded.scene, hit, std::nullopt).text() + '\n'
                                        : report::hit_text(loaded.scene, hit));
}

} // namespace raypick::cli
