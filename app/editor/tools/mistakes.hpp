/// The Mistakes tool: a wrong ray beside the right one, made by switches or pasted from another program.
#pragma once

#include "editor/tools/tool.hpp"

#include <raypick/explain/diagnose.hpp>

namespace raypick::editor {

struct PastedRays {
    Evidence evidence;
    Diagnosis diagnosis;
    /// What was pasted.
    std::string text;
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

/// In window units.
[[nodiscard]] std::optional<double> off_by(const RayPair& pair);

/// What the wrong ray does to the pick. The last four land on the cursor.
enum class Harm { no_ray, points_away, off_cursor, loses_hit, gains_hit, moves_hit, none };

[[nodiscard]] Harm harm_of(const RayPair& pair, const View& view);

struct MistakesTool : Tool {
    MistakesPage page = MistakesPage::switches;
    /// It also words the advice, for the switches and for a block that names no engine.
    Snippet snippet = snippets.front();
    Mistakes switched_on{Mistake::y_flipped};
    /// The sandbox's own view from before the user stepped outside it. The cursor goes on picking through it.
    std::optional<View> picking_view;
    /// Takes the place of the switches.
    std::optional<PastedRays> pasted;
    /// Why the last paste was refused. `pasted` is then an earlier one.
    std::string paste_problem;

    [[nodiscard]] RayComparison compare_rays(const EditContext& context) const;
    /// Moves the camera to where it sees the picking camera and its rays.
    void step_outside(const EditContext& context);
    /// Also puts away what was pasted.
    void step_back_in(const EditContext& context);
    /// Diagnoses a printed block and steps outside. A text that cannot be diagnosed only sets
    /// `paste_problem`.
    void paste(const EditContext& context, std::string_view text);

    [[nodiscard]] About about() const override { return {"Mistakes"}; }
    [[nodiscard]] bool has_tab() const override { return true; }
    [[nodiscard]] std::vector<Handle> handles(const EditContext& /*context*/) override { return {}; }
    [[nodiscard]] std::vector<Hint> hints(const EditContext& /*context*/) const override {
        if (pasted)
            return {{"Right drag", "orbit"}, {"Scroll", "zoom"}};
        return {{"Move the cursor", "compare the two rays"}, {"Right drag", "orbit"}, {"Scroll", "zoom"}};
    }
    void draw(const EditContext& context, draw::DrawList& list) const override;
    /// A camera that it moved aside, perhaps into a model, goes back.
    void leave(const EditContext& context) override { step_back_in(context); }
};

} // namespace raypick::editor
