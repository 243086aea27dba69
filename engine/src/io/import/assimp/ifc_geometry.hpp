/// Checks the shapes of an IFC file against those that Assimp builds rightly, and rewrites what it can.
#pragma once

#include "io/import/assimp/step_file.hpp"

#include <raypick/geometry/transform.hpp>

namespace raypick::io::ifc {

/// Returns the products that have a body to pick or to cut out of another. Rooms are not among them.
[[nodiscard]] std::vector<Record> products_with_bodies(const StepFile& file);

/// Rewrites the products' extrusions with holes, which Assimp would fill in. Throws `Error` for a shape that
/// it would leave out or build wrongly.
void repair_bodies(StepFile& file, const std::vector<Record>& products);

/// Returns the coordinates of a point or a direction, or `usual` where the record is not there.
[[nodiscard]] Vec3 coordinates_of(const Record& record, const Vec3& usual = Vec3(0));

/// Takes an IfcAxis2Placement3D.
[[nodiscard]] Transform frame_of(const StepFile& file, const Record& placement);

/// Returns the new record's id.
std::string_view add_point(StepFile& file, const Vec3& point);

/// Throws `Error` with the cause, and says how to convert the file.
[[noreturn]] void refuse(std::string_view cause);

/// Names a product in a message.
[[nodiscard]] std::string describe(const Record& product);

} // namespace raypick::io::ifc
