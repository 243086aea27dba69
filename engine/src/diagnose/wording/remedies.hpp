/// Advice in the calls of three.js, Unity, Godot and raylib.
#pragma once

#include <raypick/explain/mistakes.hpp>

namespace raypick::detail {

/// The step of picking that has to change. Many mistakes share one, since an engine does the step in one
/// call.
enum class Remedy {
    cursor,       ///< read it at all
    offset,       ///< measure it from the viewport's corner
    units,        ///< measure it in the viewport's units
    ndc,          ///< bring it into the range and direction that the next call takes
    lens,         ///< use the projection that draws
    pose,         ///< use the view that draws
    unprojection, ///< leave the matrices to the engine
    direction,
    end_point,
    origin,
    hit_test,
};

/// With no engine, this is general advice, for rays that are described but not named.
[[nodiscard]] std::string_view advice_on(Remedy remedy, GameEngine engine);

} // namespace raypick::detail
