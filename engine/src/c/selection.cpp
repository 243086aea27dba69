// The queries that answer with lists of objects, parts or faces.
#include "c/values.hpp"

#include <raypick/picking/contains.hpp>
#include <raypick/picking/nearby.hpp>

namespace raypick::c {
namespace {

struct Selection {
    std::vector<Selected> objects;
    Level level = Level::objects;
};

Level level_from(std::int32_t level) {
    constexpr std::array levels{Level::objects, Level::parts, Level::faces};
    return constant(levels, level, "level", "RAYPICK_LEVEL");
}

Region region_from(const raypick_region& given) {
    if (checked_count(given.point_count, "point_count") < 2)
        throw Error{"a region needs two or more points"};
    const std::span<const double> numbers = array_of(given.points, 2 * given.point_count, "points");
    Region region;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        region.outline.push_back(cursor_from(numbers[i], numbers[i + 1]));
    return given.point_count == 2 ? Region::rectangle(region.outline[0], region.outline[1]) : region;
}

/// `level` applies unless the region asks for faces.
Selection select_in(const Scene& scene, const raypick_view* view, const raypick_region* region,
                    const raypick_options* options, Level level) {
    const raypick_region given = input(region, "region");
    const Options filters{options};
    const SelectOptions how{given.inside != 0 ? Coverage::inside : Coverage::touching,
                            given.visible != 0 ? Sight::visible : Sight::through,
                            given.triangles != 0 ? Level::faces : level, filters};
    return {raypick::select(scene, view_from(view), region_from(given), how), how.level};
}

template <typename Solid>
Selection overlap_with(const Scene& scene, const Solid& solid, std::int32_t level,
                       const raypick_options* options) {
    const Options filters{options};
    const OverlapOptions how{level_from(level), filters};
    return {overlap(scene, solid, how), how.level};
}

/// Calls `add` with the part and the face of each of an object's entries.
template <typename Add>
void for_each_entry(const Selected& selected, Level level, const Add& add) {
    if (level == Level::objects)
        return add(-1, -1);
    for (const SelectedPart& part : selected.parts) {
        if (part.faces.empty())
            add(part.part, -1);
        for (const std::uint32_t face : part.faces)
            add(part.part, face);
    }
}

template <typename Entry, typename Query>
raypick_status give_selection(const raypick_scene* scene, Entry* entries, std::size_t capacity,
                              std::size_t* count, const Query& query) {
    return guarded([&] {
        std::size_t& total = required(count, "count");
        const std::span<Entry> room = array_of(entries, capacity, "selected");
        const Selection selection = query(required(scene, "scene").scene);
        total = 0;
        for (const Selected& selected : selection.objects)
            for_each_entry(selected, selection.level,
                           [&]([[maybe_unused]] std::int64_t part, std::int64_t face) {
                               Entry entry{to_c(selected.object), selected.tag, face};
                               if constexpr (requires { entry.part; })
                                   entry.part = part;
                               if (total < room.size())
                                   room[total] = entry;
                               ++total;
                           });
    });
}

} // namespace
} // namespace raypick::c

using namespace raypick;
using namespace raypick::c;

raypick_status raypick_select(const raypick_scene* scene, const raypick_view* view,
                              const raypick_region* region, const raypick_options* options,
                              raypick_selected* selected, size_t capacity, size_t* count) {
    return give_selection(scene, selected, capacity, count, [&](const Scene& in) {
        return select_in(in, view, region, options, Level::objects);
    });
}

raypick_status raypick_select_parts(const raypick_scene* scene, const raypick_view* view,
                                    const raypick_region* region, const raypick_options* options,
                                    raypick_selected_part* selected, size_t capacity, size_t* count) {
    return give_selection(scene, selected, capacity, count, [&](const Scene& in) {
        return select_in(in, view, region, options, Level::parts);
    });
}

raypick_status raypick_overlap_sphere(const raypick_scene* scene, const double center[3], double radius,
                                      int32_t level, const raypick_options* options,
                                      raypick_selected_part* selected, size_t capacity, size_t* count) {
    return give_selection(scene, selected, capacity, count, [&](const Scene& in) {
        return overlap_with(in, Sphere{vector_from(center, "center"), radius_from(radius)}, level, options);
    });
}

raypick_status raypick_overlap_box(const raypick_scene* scene, const double min[3], const double max[3],
                                   int32_t level, const raypick_options* options,
                                   raypick_selected_part* selected, size_t capacity, size_t* count) {
    return give_selection(scene, selected, capacity, count, [&](const Scene& in) {
        const Box box{vector_from(min, "min"), vector_from(max, "max")};
        if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z)
            throw Error{"a box's min must not be above its max"};
        return overlap_with(in, box, level, options);
    });
}

raypick_status raypick_containing(const raypick_scene* scene, const double point[3],
                                  const raypick_options* options, raypick_selected_part* selected,
                                  size_t capacity, size_t* count) {
    return give_selection(scene, selected, capacity, count, [&](const Scene& in) {
        return Selection{containing(in, vector_from(point, "point"), Options{options})};
    });
}
