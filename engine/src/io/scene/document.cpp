#include <raypick/io/document.hpp>

#include "io/scene/names.hpp"

namespace raypick::io {

Transform to_transform(const Placement& placement) {
    if (const auto* trs = std::get_if<Trs>(&placement))
        return Transform::from_trs(trs->translation, trs->rotation, trs->scale);
    return std::get<Transform>(placement);
}

std::string_view type_name(const Geometry& geometry) {
    static_assert(std::variant_size_v<Geometry> == geometry_names.size(),
                  "Give each geometry its name in names.hpp, in the same order.");
    return geometry_names[geometry.index()];
}

} // namespace raypick::io
