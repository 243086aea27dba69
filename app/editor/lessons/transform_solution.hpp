/// The transform lesson's numbers: the ray in each box's own space, and what each way of choosing answers.
#pragma once

#include "editor/lessons/lesson.hpp"

#include <array>

namespace raypick::editor {

/// One box, and the ray as that box sees it.
struct CarriedRay {
    ObjectId id{};
    /// The box's handle and term.
    const char* name = "";
    /// In its own space.
    Box box;
    Transform model;
    /// A′ and D′, which are not finite if the model matrix has no inverse. D′ is not normalized.
    Vec3 origin{0, 0, 0};
    Vec3 direction{0, 0, 0};
    /// Where AB first meets the box's surface.
    std::optional<double> t;

    [[nodiscard]] Vec3 at(double steps) const { return origin + steps * direction; }
    [[nodiscard]] Vec3 position() const { return Vec3{model.matrix[3]}; }
    [[nodiscard]] bool has_inverse() const;
    /// From A′ to the hit, in the box's own units.
    [[nodiscard]] std::optional<double> own_distance() const;
};

/// What a picker answers: a box, and how far along AB it takes the hit to be.
struct BoxAnswer {
    std::string_view name;
    double t = 0;
};

struct TransformSolution {
    UnitRay ray;
    /// P and Q, in the order in which they are tested.
    std::array<CarriedRay, 2> boxes;

    explicit TransformSolution(const EditContext& context);

    [[nodiscard]] std::optional<BoxAnswer> nearest() const;
    /// What code with that failure of the lesson answers.
    [[nodiscard]] std::optional<BoxAnswer> answer_with(int failure) const;
    /// Two boxes that are hit at one point are both right.
    [[nodiscard]] bool is_right(const std::optional<BoxAnswer>& answer) const;

private:
    [[nodiscard]] std::optional<BoxAnswer> nearest_untransformed() const;
    [[nodiscard]] std::optional<BoxAnswer> nearest_in_own_units() const;
    [[nodiscard]] std::optional<BoxAnswer> last_found() const;
};

} // namespace raypick::editor
