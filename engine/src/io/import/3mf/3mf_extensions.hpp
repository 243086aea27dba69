/// Refuses the 3MF extensions that give an object a shape other than its triangles.
#pragma once

#include <pugixml.hpp>

namespace raypick::io {

/// Throws `Error` if a `<model>` requires an extension whose effect on the shapes is unknown.
void check_3mf_requirements(const pugi::xml_node& model);

/// Throws `Error` unless the mesh or the components of an `<object>` are its whole shape.
void check_3mf_shape(const pugi::xml_node& object);

} // namespace raypick::io
