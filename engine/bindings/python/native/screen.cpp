// Picks, explanations and selection. Positions are in window units here; the Python half converts its pixels.
#include "hit_arrays.hpp"
#include "query.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/picking/pick.hpp>
#include <raypick/picking/select.hpp>

namespace raypick::python {
namespace {

/// The engine measures from the near plane, and a depth image from the eye.
void pick_rows(const Query& query, const View& view, const Rows<2>& cursors, nb::handle picks) {
    const HitArrays arrays{picks};
    double* const distances = nb::cast<Column<double>>(picks.attr("distance"), false).data();
    double* const depths = nb::cast<Column<double>>(picks.attr("depth"), false).data();
    const bool is_flat = view.is_orthographic();
    const Vec3 forward = is_flat ? ray_through(view, {}).direction : glm::normalize(Vec3{view.frustum().w});
    query.run([&](const Scene& scene, const auto& options) {
        pick_batch(scene, view, strided(cursors), options,
                   [&](std::size_t row, const std::optional<SceneHit>& hit) {
                       arrays.write(row, hit);
                       depths[row] = hit ? glm::dot(hit->point - view.eye(), forward) : HitArrays::infinity;
                       distances[row] = hit && !is_flat ? glm::distance(hit->point, view.eye()) : depths[row];
                   });
    });
}

/// With no object, it is about the hit, or else the nearest miss.
std::optional<Explanation> explanation_at(const Query& query, const View& view, WindowPoint cursor,
                                          std::optional<std::uint64_t> object) {
    const nb::gil_scoped_release released;
    const Scene& scene = query.handle.scene();
    const QueryOptions& filters = query.options.filters;
    if (object)
        return explain(scene, view, cursor, ObjectId{*object}, filters);
    if (const auto hit = pick(scene, view, cursor, filters))
        return explain(scene, view, cursor, hit->object, filters);
    const std::vector<Explanation> misses = closest_calls(scene, view, cursor, 1, filters);
    return misses.empty() ? std::nullopt : std::optional{misses.front()};
}

nb::object explain_pixel(const Query& query, const View& view, double x, double y,
                         std::optional<std::uint64_t> object) {
    const std::optional<Explanation> found = explanation_at(query, view, {x, y}, object);
    if (!found)
        return nb::none();
    return nb::make_tuple(to_text(id_of(found->reason)), to_text(found->text),
                          static_cast<std::uint64_t>(found->object),
                          found->by ? nb::cast(static_cast<std::uint64_t>(*found->by)) : nb::none(),
                          found->gap ? nb::cast(found->gap->length) : nb::none(),
                          found->screen_gap ? nb::cast(found->screen_gap->length) : nb::none());
}

/// A row is an object, a part and a face, which is -1 if the part was taken whole.
auto select_rows(const Query& query, const View& view, const Column<const double, 2>& outline,
                 Coverage coverage, Sight sight, Level level) {
    std::vector<std::int64_t> rows;
    {
        const nb::gil_scoped_release released;
        Region region;
        for (std::size_t corner = 0; corner < outline.shape(0); ++corner)
            region.outline.emplace_back(outline(corner, 0), outline(corner, 1));
        for (const Selected& selected :
             select(query.handle.scene(), view, region, {coverage, sight, level, query.options.filters})) {
            const auto object = static_cast<std::int64_t>(selected.object);
            for (const SelectedPart& part : selected.parts) {
                if (part.faces.empty())
                    rows.insert(rows.end(), {object, part.part, -1});
                for (const std::uint32_t face : part.faces)
                    rows.insert(rows.end(), {object, part.part, face});
            }
        }
    }
    const std::size_t count = rows.size() / 3;
    return to_numpy(std::move(rows), {count, 3});
}

} // namespace

void bind_screen(nb::module_& module) {
    nb::enum_<Coverage>(module, "Coverage")
        .value("touching", Coverage::touching)
        .value("inside", Coverage::inside);
    nb::enum_<Sight>(module, "Sight").value("through", Sight::through).value("visible", Sight::visible);
    nb::enum_<Level>(module, "Level")
        .value("objects", Level::objects)
        .value("parts", Level::parts)
        .value("faces", Level::faces);
    module.def("pick", pick_rows);
    module.def("explain", explain_pixel, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
    module.def("select", select_rows);
}

} // namespace raypick::python
