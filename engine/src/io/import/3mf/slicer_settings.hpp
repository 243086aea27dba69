/// Reads what slicers record beside a 3MF model: the names of objects, and which volumes are not printed.
#pragma once

#include "io/import/codecs/zip_archive.hpp"

#include <pugixml.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::io {

/// One of the meshes that a slicer builds an object from.
struct SlicerVolume {
    std::string name{};
    /// Negative volumes, modifiers, and support blockers and enforcers are not.
    bool solid = true;
};

/// PrusaSlicer 2 merges an object's volumes into one mesh, and records the triangles of each.
struct VolumeRange {
    SlicerVolume volume{};
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// Bambu Studio, OrcaSlicer and PrusaSlicer 3 make each volume a component of the object.
struct VolumeComponent {
    SlicerVolume volume{};
    std::string object_id{};
};

struct SlicerObject {
    std::string name{};
    std::vector<VolumeRange> ranges{};
    std::vector<VolumeComponent> components{};
    /// The first of `components` for each object id.
    std::map<std::string, std::size_t, std::less<>> places{};

    /// Volumes of one shape share an object whatever their types, so the component's place is tried first.
    [[nodiscard]] SlicerVolume volume_of(std::size_t place, std::string_view object_id) const;
};

/// By object id.
using SlicerObjects = std::map<std::string, SlicerObject, std::less<>>;

/// Throws `Error` for damaged settings, since they decide what is solid.
[[nodiscard]] SlicerObjects read_slicer_objects(const ZipArchive& archive);

/// Cura marks its modifiers and support blockers in the `<object>` itself.
[[nodiscard]] bool is_cura_modifier(const pugi::xml_node& object);

} // namespace raypick::io
