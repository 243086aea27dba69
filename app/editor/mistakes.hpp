/// The Mistakes tool: a wrong ray beside the right one, made by switches or pasted from another program.
#pragma once

#include "editor/draw_list.hpp"

#include <raypick/explain/diagnose.hpp>

namespace raypick::editor {

struct PastedRays {
    Evidence evidence;
    Diagnosis diagnosis;
};

struct MistakesTool {
    Mistakes switched_on{Mistake::y_flipped};
    /// The sandbox's own view from before the user stepped outside it. The cursor goes on picking through it.
    std::optional<View> held{};
    /// Takes the place of the switches.
    std::optional<PastedRays> pasted{};
    /// Why the last paste was refused.
    std::string paste_problem{};
};

struct MistakesContext {
    const Scene& scene;
    const View& view;
    /// Where it was last seen over the scene.
    std::optional<WindowPoint> cursor;
    QueryOptions options;
};

/// What one cursor position gives, done right and done wrong.
struct RayPair {
    WindowPoint cursor;
    Ray right;
    /// None where the wrong code gives NaN.
    std::optional<Ray> wrong{};
    std::optional<Vec3> right_hit{};
    std::optional<Vec3> wrong_hit{};
    /// Where on the picking camera's screen the wrong ray lands, if it lands in front of it.
    std::optional<WindowPoint> lands{};
};

struct RayComparison {
    /// The camera that picks, which may not be the one that draws.
    View view;
    /// How far from that camera things are worth drawing.
    double reach = 1;
    std::vector<RayPair> pairs{};
};

/// `viewport_offset` is shown as if the viewport began here.
inline const WindowPoint pretended_offset{160, 40};

[[nodiscard]] RayComparison compare_rays(const MistakesTool& tool, const MistakesContext& context);

/// In window units.
[[nodiscard]] std::optional<double> off_by(const RayPair& pair);

/// These return the camera for the sandbox to go to.
[[nodiscard]] LookAt step_outside(MistakesTool& tool, const MistakesContext& context);
/// Also puts away what was pasted.
[[nodiscard]] std::optional<LookAt> step_back_in(MistakesTool& tool, const MistakesContext& context);
/// A text that cannot be diagnosed changes only `paste_problem`.
[[nodiscard]] std::optional<LookAt> paste_rays(MistakesTool& tool, const MistakesContext& context,
                                               std::string_view text);

void draw_mistakes(const MistakesTool& tool, const MistakesContext& context, DrawList& list);

} // namespace raypick::editor
