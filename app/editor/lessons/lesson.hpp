/// A lesson: a small scene of its own that shows, a step at a time, why one formula is true.
#pragma once

#include "editor/lessons/kit/figure.hpp"
#include "editor/mode.hpp"

namespace raypick::editor {

/// What never changes in a lesson.
struct LessonInfo {
    std::vector<Term> terms{};
    /// Steps count from 0, which only says what to drag.
    int last_step = 0;
    /// On their buttons. They count from 1.
    std::vector<std::string> failures{};
    /// The files of docs/snippets that "Copy the code" joins.
    std::vector<std::string> code{};
    /// Whether its first step shows so little that the handles can be large.
    bool opens_sparse = false;
};

/// It gives the card a `Page`, and draws the same terms with a `Figure`. Reset replaces it with a new one.
class Lesson : public Mode {
public:
    /// The objects, the segment and the camera that it opens with. Edits to those can be undone.
    [[nodiscard]] virtual io::Document document() const = 0;
    [[nodiscard]] virtual LessonInfo info() const = 0;
    /// A page for each step, with live numbers.
    [[nodiscard]] virtual std::vector<Page> steps(const EditContext& context) const = 0;
    /// Starts the lesson in that scene, and puts its parameters in the scene's undo history.
    void attach(const EditContext& context);
    /// Called once, by `attach`.
    virtual void start(const EditContext& /*context*/) {}

    /// What the card shows now: a step, all of them, a failure, or the last click.
    [[nodiscard]] Page page(const EditContext& context) const;
    /// With the document and the camera, these are its whole state.
    [[nodiscard]] std::vector<Parameter> parameters();

    /// Each of these shows the lesson's own ray in place of a click. A failure starts from the opening scene,
    /// and leaving one brings back what the student had set up.
    void go_to(const EditContext& context, int to_step);
    void show_everything(const EditContext& context, bool shown);
    void choose_failure(const EditContext& context, int chosen);

    [[nodiscard]] int step() const { return step_; }
    [[nodiscard]] bool everything() const { return everything_; }
    /// 0 for none.
    [[nodiscard]] int failure() const { return failure_; }

    /// Whether that step's idea has been introduced, and whether it is the one being explained.
    [[nodiscard]] bool reached(int number) const { return failure_ == 0 && (everything_ || step_ >= number); }
    [[nodiscard]] bool at(int number) const { return failure_ == 0 && !everything_ && step_ == number; }
    /// Whether it is being explained, or everything is shown.
    [[nodiscard]] bool in_focus(int number) const { return at(number) || (failure_ == 0 && everything_); }

    /// The card says which term it has under the cursor, or none, in every frame.
    void point_at(std::string term) { on_card_ = std::move(term); }
    [[nodiscard]] const std::string& lit_term() const { return in_scene_.empty() ? on_card_ : in_scene_; }

    [[nodiscard]] std::vector<Hint> hints(const EditContext& context) const override;
    [[nodiscard]] std::vector<Handle> handles(const EditContext& context) final;
    void update(const EditContext& context) override { finish_update(context, context.window.cursor); }
    void draw(const EditContext& context, draw::DrawList& list) const final;

    /// Where a second view covers the first, which handles keep out from under.
    [[nodiscard]] virtual std::optional<Viewport> inset(const EditContext& /*context*/) const {
        return std::nullopt;
    }

protected:
    /// Every `update` ends with this. It keeps the figure in the camera's depth range, and finds the term
    /// under the cursor.
    void finish_update(const EditContext& context, std::optional<WindowPoint> cursor);

    /// The handles, where they really are. By default A and B.
    [[nodiscard]] virtual std::vector<Handle> own_handles(const EditContext& context);
    /// Where their shadows fall.
    [[nodiscard]] virtual Plane floor(const EditContext& context) const { return context.document.ground; }
    /// Draws the ray, its hit, and what the step or failure adds.
    virtual void illustrate(const EditContext& context, Figure& figure) const = 0;
    /// Moves the opening scene to where `failure()` happens. It must then be computed, like all else.
    virtual void set_up_failure(const EditContext& /*context*/) {}
    [[nodiscard]] virtual Page failure_page(const EditContext& /*context*/) const { return {}; }
    [[nodiscard]] virtual std::vector<Parameter> own_parameters() { return {}; }
    /// Draws the red marker of a click that hit.
    virtual void draw_marker(const ClickResult& click, draw::DrawList& list) const;

    /// A, B and C are large at the opening, and then small enough to leave a figure in sight.
    [[nodiscard]] draw::Ball end_ball(double later_radius = 0.16) const {
        return {.radius = at(0) && info().opens_sparse ? 0.3 : later_radius};
    }

private:
    /// What a failure sets aside.
    struct Setup {
        std::map<ObjectId, Item> items;
        std::optional<Segment> segment;
        std::vector<Parameter::Value> own_values;
    };

    void set_aside(const EditContext& context);
    void bring_back(const EditContext& context);
    void draw_figure(const EditContext& context, draw::DrawList& list, Highlight& highlight) const;

    int step_ = 0;
    int failure_ = 0;
    bool everything_ = false;
    /// All are kept, because Undo can return to any earlier failure.
    std::vector<Setup> setups_;
    /// The one that the failure on show set aside, counted from 1. It is 0 if a link opened on the failure.
    int setup_ = 0;
    std::string on_card_;
    std::string in_scene_;
    /// As of the last `update`.
    std::vector<Handle> own_handles_;
};

/// Only one ray is on show at a time: the segment, or a click that came after its last move.
[[nodiscard]] bool shows_click(const EditContext& context);

/// The lesson's first object.
[[nodiscard]] const Item& lesson_item(const EditContext& context);
template <typename Geometry>
[[nodiscard]] const Geometry& lesson_geometry(const EditContext& context) {
    return std::get<Geometry>(*lesson_item(context).geometry);
}
/// Throws `Error` for a shape that a scene refuses.
void set_lesson_geometry(const EditContext& context, io::Geometry geometry);

/// The segment AB as an origin, a unit direction and a length. The direction is NaN if A is B.
struct UnitRay {
    Vec3 origin{0, 0, 0};
    Vec3 direction{0, 0, 0};
    double length = 0;

    explicit UnitRay(const EditContext& context);
    [[nodiscard]] Vec3 at(double distance) const { return origin + distance * direction; }
};

/// Draws AB, and dashed, its line out to a distance that lies off either end.
void draw_ray(const EditContext& context, Figure& figure, std::initializer_list<double> out_to = {});

} // namespace raypick::editor
