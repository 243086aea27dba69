// A level as an editor holds it, in which most props are partly or wholly hidden by fine terrain.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/scene/scene.hpp>

namespace raypick::bench {

/// Hills of a million triangles for a backdrop, 5,000 props half sunk in them, 200 icons and 200 triggers.
Scene hilly_level();

/// Views across that level, from the height of a walker's eyes up to that of a roof.
std::vector<View> views_of_level(std::size_t count);

} // namespace raypick::bench
