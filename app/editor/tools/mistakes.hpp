/// The Mistakes tool: a wrong ray beside the right one, made by switches or pasted from another program.
#pragma once

#include "editor/tools/tool.hpp"

#include <raypick/explain/diagnose.hpp>

namespace raypick::editor {

struct PastedRays {
    Evidence evidence;
    Diagnosis diagnosis;
};

/// A file of docs/snippets, and whose users it is for.
struct Snippet {
    const char* title;
    std::string_view file;
    GameEngine engine = GameEngine::none;
    Vectors vectors = Vectors::columns;
};

inline constexpr std::array<Snippet, 6> snippets{{
    {"GLM", "print_pick_glm.hpp"},
    {"DirectXMath", "print_pick_directxmath.hpp", GameEngine::none, Vectors::rows},
    {"raylib", "print_pick_raylib.h", GameEngine::raylib},
    {"three.js", "print_pick_three.js", GameEngine::three},
    {"Unity", "print_pick_unity.cs", GameEngine::unity},
    {"Godot", "print_pick_godot.gd", GameEngine::godot},
}};

enum class MistakesPage { switches, own_code };

struct MistakesState {
    MistakesPage page = MistakesPage::switches;
    /// It also words the advice, for the switches and for a block that names no engine.
    Snippet snippet = snippets.front();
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
    View view;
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
    double depth = 1;
    std::vector<RayPair> pairs{};
};

/// `viewport_offset` is shown as if the viewport began here.
inline const WindowPoint pretended_offset{160, 40};

[[nodiscard]] RayComparison compare_rays(const MistakesState& tool, const MistakesContext& context);

/// In window units.
[[nodiscard]] std::optional<double> off_by(const RayPair& pair);

/// These return the camera for the sandbox to go to.
[[nodiscard]] LookAt step_outside(MistakesState& tool, const MistakesContext& context);
/// Also puts away what was pasted.
[[nodiscard]] std::optional<LookAt> step_back_in(MistakesState& tool, const MistakesContext& context);
/// A text that cannot be diagnosed only shows its `paste_problem`.
[[nodiscard]] std::optional<LookAt> paste_rays(MistakesState& tool, const MistakesContext& context,
                                               std::string_view text);

void draw_mistakes(const MistakesState& tool, const MistakesContext& context, draw::DrawList& list);

[[nodiscard]] MistakesContext mistakes_context(const EditContext& context);

struct MistakesTool : Tool {
    MistakesState state;

    [[nodiscard]] About about() const override { return {"Mistakes"}; }
    [[nodiscard]] bool has_tab() const override { return true; }
    [[nodiscard]] std::vector<Handle> handles(const EditContext& /*context*/) override { return {}; }
    [[nodiscard]] std::vector<Hint> hints(const EditContext& /*context*/) const override {
        return {{"Move the cursor", "compare the two rays"}, {"Right drag", "orbit"}, {"Scroll", "zoom"}};
    }
    void draw(const EditContext& context, draw::DrawList& list) const override {
        draw_mistakes(state, mistakes_context(context), list);
    }
    /// A camera that it moved aside, perhaps into a model, goes back.
    void leave(const EditContext& context) override;
};

} // namespace raypick::editor
