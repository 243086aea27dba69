#include "diagnose/wording/wording.hpp"
#include "text/wording.hpp"

#include <raypick/overloaded.hpp>

namespace raypick::detail {
namespace {

struct Displacement {
    double length;
    const char* if_positive;
    const char* if_negative;
};

/// "8 to the right and 27 down", without the parts that are within `error` of zero.
std::string displacement_text(std::initializer_list<Displacement> parts, double error) {
    std::vector<std::string> words;
    for (const Displacement& part : parts)
        if (std::abs(part.length) > error)
            words.push_back(roughly(std::abs(part.length)) + " " +
                            (part.length > 0 ? part.if_positive : part.if_negative));
    if (words.size() == 3)
        return words[0] + ", " + words[1] + " and " + words[2];
    return joined(words, " and ");
}

std::string size_text(WindowSize size) {
    return roughly(size.width) + " × " + roughly(size.height);
}

/// "45°", or a length if orthographic.
std::string height_text(double half_height, const View& view) {
    return view.is_orthographic() ? roughly(2 * half_height)
                                  : roughly(to_degrees(2 * std::atan(half_height))) + "°";
}

std::string lens_text(double half_height, const View& view) {
    const std::string height = height_text(half_height, view);
    return view.is_orthographic() ? "a view " + height + " high" : "a field of view of " + height;
}

const char* shift_cause_text(ShiftedCursor::Cause cause) {
    switch (cause) {
    case ShiftedCursor::Cause::corner_subtracted_twice:
        return "The viewport's corner is subtracted twice.";
    case ShiftedCursor::Cause::border_kept:
        return "A title bar, border or padding is not subtracted, or the cursor is measured on the screen or "
               "on a scrolled page.";
    case ShiftedCursor::Cause::needless_offset:
        break;
    }
    return "An offset is subtracted that should not be, such as that of a scrolled page or of another "
           "element.";
}

ReadingWords shift_words(const ShiftedCursor& shift) {
    const auto tenths = [](double value) { return std::round(value * 10) / 10; };
    const std::string moved = displacement_text(
        {{tenths(shift.by.x), "to the right", "to the left"}, {tenths(shift.by.y), "down", "up"}}, 0.25);
    return {"a cursor " + (moved.empty() ? "very near yours" : moved) + ". " + shift_cause_text(shift.cause),
            Remedy::offset};
}

ReadingWords viewport_words(const OtherViewport& other, const Viewport& right) {
    using enum OtherViewport::Cause;
    std::string text = "a viewport of " + size_text(other.theirs.size);
    if (other.cause == window)
        text += " at " + whole_point(other.theirs.offset);
    else if (other.cause != stale_size)
        text += ", with a projection made for it";
    text += "; yours is " + size_text(right.size);
    if (other.cause == stale_size || other.cause == stale_size_and_projection)
        return {text + ". That is a size from before a resize, or that of the window or a render target.",
                Remedy::units};
    return {text + " at " + whole_point(right.offset) + ". That is " +
                (other.cause == window ? "the window's or page's rectangle in place of the picture's"
                                       : "the whole window in place of the picture") +
                ", as with a letterbox, a side panel or a border.",
            Remedy::offset};
}

const char* lens_cause_text(OtherLens::Cause cause) {
    using enum OtherLens::Cause;
    switch (cause) {
    case no_aspect:
        return "The aspect ratio is left out.";
    case aspect_inverted:
        return "The aspect ratio is height / width, or divides where it should multiply.";
    case extents_swapped:
        return "The horizontal extent is taken for the vertical one, or the other way round.";
    case whole_angle:
        return "That is tan(fov) in place of tan(fov / 2).";
    case no_tangent:
        return "The factor tan(fov / 2) is left out.";
    case stale:
        break;
    }
    return "That is the projection from before a resize or a zoom, or another camera's.";
}

ReadingWords lens_words(const OtherLens& lens, const View& view) {
    std::vector<std::string> theirs;
    std::vector<std::string> right;
    if (lens.half_height) {
        theirs.push_back(lens_text(lens.half_height->theirs, view));
        right.push_back(height_text(lens.half_height->right, view));
    }
    if (lens.aspect) {
        theirs.push_back("an aspect ratio of " + roughly(lens.aspect->theirs));
        right.push_back(roughly(lens.aspect->right));
    }
    return {joined(theirs, " and ") + "; you draw with " + joined(right, " and ") + ". " +
                lens_cause_text(lens.cause),
            Remedy::lens};
}

/// "2 * x / width - 1".
std::string formula_text(AxisFormula formula, const char* fraction) {
    std::string text = roughly(formula.factor) + " * " + fraction;
    if (formula.constant != 0)
        text += (formula.constant < 0 ? " - " : " + ") + roughly(std::abs(formula.constant));
    return text;
}

std::string mirror_text(Mirror mirror) {
    if (mirror == Mirror::both)
        return "Your rays have left and right, and up and down mirrored";
    return mirror == Mirror::left_right ? "Your rays have left and right mirrored"
                                        : "Your rays have up and down mirrored";
}

/// `words` complete "Your rays are right for".
ReadingWords right_for(const ReadingWords& words, Mirror mirror) {
    if (mirror == Mirror::none)
        return {"Your rays are right for " + words.text, words.remedy};
    return {mirror_text(mirror) + ". Apart from that, they are right for " + words.text, Remedy::ndc};
}

/// "0.7 to the left, turned by 4°".
std::string move_text(const CameraMove& move) {
    const std::string step = displacement_text({{move.step.x, "to the right", "to the left"},
                                                {move.step.y, "higher", "lower"},
                                                {move.step.z, "further forward", "further back"}},
                                               0);
    if (move.turn_degrees == 0)
        return step.empty() ? "very near yours" : step;
    return step + (step.empty() ? "" : ", ") + "turned by " + roughly(move.turn_degrees) + "°";
}

/// "x, -z, y".
std::string axes_text(const Mat3& signs) {
    std::vector<std::string> names;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            if (signs[column][row] != 0)
                names.push_back(std::string{signs[column][row] < 0 ? "-" : ""} + "xyz"[column]);
    return joined(names, ", ");
}

ReadingWords pattern_words(Pattern pattern, Mirror mirror) {
    switch (pattern) {
    case Pattern::same_ray:
        return {"Your ray is the same for every cursor, and is not the right ray for any. It may never be "
                "set, or be printed before it is.",
                Remedy::cursor};
    case Pattern::same_ray_through_center:
        return {"Your ray is the same for every cursor: the one through the middle of the view. The position "
                "is never set, or the camera's own direction is used.",
                Remedy::cursor};
    case Pattern::same_ray_through_corner:
        return {"Your ray is the same for every cursor: the one through a corner. The position stays zero, "
                "is divided by the size as integers, or is a fraction where pixels are expected.",
                Remedy::cursor};
    case Pattern::pixels_as_ndc:
        return {"Your code uses the cursor's pixels where NDC, from -1 to 1, are expected.", Remedy::ndc};
    case Pattern::pixels_as_fractions:
        return {
            "Your code uses the cursor's pixels where fractions of the viewport, from 0 to 1, are expected.",
            Remedy::ndc};
    case Pattern::fractions_as_pixels:
        return {"Your code divides the cursor by the viewport's size, and then uses it where pixels are "
                "expected.",
                Remedy::ndc};
    case Pattern::x_ignored:
        return {"The cursor's x does not reach your rays.", Remedy::cursor};
    case Pattern::y_ignored:
        return {"The cursor's y does not reach your rays.", Remedy::cursor};
    case Pattern::only_mirrored:
        return {mirror_text(mirror) + ": a sign is wrong in the NDC, or in an axis made by a cross product.",
                Remedy::ndc};
    case Pattern::forward_negated:
        return {"Your rays go backward from the camera, though left, right, up and down are right: z has the "
                "wrong sign in view space, as for the other handedness.",
                Remedy::unprojection};
    case Pattern::cursor_as_origin:
        return {"Your origin is the cursor itself, in pixels or NDC: it is never unprojected into the world.",
                Remedy::unprojection};
    case Pattern::arguments_swapped:
        return {"Your origin is the right direction: origin and direction have changed places.",
                Remedy::unprojection};
    case Pattern::one_click_late:
        return {"Each of your rays is right for the click before it: the ray is made before the cursor is "
                "updated, or is printed before it is made.",
                Remedy::cursor};
    case Pattern::parallel_in_perspective:
        return {"Your rays all run along the camera's own direction, as an orthographic camera's do. In "
                "perspective they fan out from the eye.",
                Remedy::unprojection};
    case Pattern::x_and_y_swapped:
        return {"Your rays move sideways with the cursor's y, and up and down with its x: x and y are "
                "swapped, or the screen is rotated.",
                Remedy::ndc};
    case Pattern::world_axes:
        return {"Your rays are built on the world's axes, such as its up vector, in place of the camera's "
                "own. The camera's up is at right angles to its direction.",
                Remedy::unprojection};
    case Pattern::linear_in_angle:
        return {"Your rays turn by an angle in proportion to the cursor. The screen is flat, so it is the "
                "angle's tangent that is in proportion.",
                Remedy::unprojection};
    case Pattern::mirror_image:
        return {"Your rays are a mirror image of the right ones: an axis is negated, or a matrix on the way "
                "has a negative scale.",
                Remedy::pose};
    case Pattern::only_origins_right:
        return {"Your origins are right, and only the directions are wrong: an orthographic camera's rays "
                "all run along its own direction.",
                Remedy::direction};
    case Pattern::only_column_right:
        return {"Your rays land in the right column, so the fault is in how y is worked out.", Remedy::ndc};
    case Pattern::only_row_right:
        break;
    }
    return {"Your rays land in the right row, so the fault is in how x is worked out.", Remedy::ndc};
}

} // namespace

ReadingWords reading_words(const Reading& reading, const View& view) {
    const Overloaded words_for{
        [&](Pattern pattern) { return pattern_words(pattern, reading.mirror); },
        [](const ConstantCursor& constant) -> ReadingWords {
            return {"Your ray is the same for every cursor: the one for " + whole_point(constant.cursor) +
                        ". The position is a constant, or is read only once.",
                    Remedy::cursor};
        },
        [](const NdcFormula& ndc) -> ReadingWords {
            return {"Your rays are those for the NDC (" + formula_text(ndc.x, "x / width") + ", " +
                        formula_text(ndc.y, "y / height") + "); the right ones are (2 * x / width - 1, " +
                        formula_text(ndc.right_y, "y / height") + ").",
                    Remedy::ndc};
        },
        [&](const ShiftedCursor& shift) { return right_for(shift_words(shift), reading.mirror); },
        [&](ScaledCursor scaled) {
            return right_for({"a cursor that is multiplied by " + roughly(scaled.factor) +
                                  ": a browser's zoom, a pixel ratio or a scaled canvas.",
                              Remedy::units},
                             reading.mirror);
        },
        [&](SwampedCursor swamped) {
            return right_for(
                {"a cursor that moves only 1/" + roughly(1 / swamped.factor) +
                     " as far, and is elsewhere. The camera's position swamps the direction, as when a point "
                     "goes through a matrix with the wrong w or is not divided by it.",
                 Remedy::unprojection},
                reading.mirror);
        },
        [&](const OtherViewport& other) {
            return right_for(viewport_words(other, view.viewport()), reading.mirror);
        },
        [&](const OtherLens& lens) { return right_for(lens_words(lens, view), reading.mirror); },
        [](const CameraMove& move) -> ReadingWords {
            return {"Your rays are right for a camera " + move_text(move) +
                        ": last frame's view, another camera, a parent's transform, or a model matrix.",
                    Remedy::pose};
        },
        [&](const MoveAndLens& other) -> ReadingWords {
            return {"Your rays are right for another camera than the one that draws: " +
                        move_text(other.move) + ", with " + lens_text(other.half_height, view) + ".",
                    Remedy::lens};
        },
        [](const TurnedDirections& turned) -> ReadingWords {
            return {"Your directions are right for a camera " + move_text(turned.move) +
                        ", but the origins do not go with them: only one of the two is carried into another "
                        "space.",
                    Remedy::pose};
        },
        [](const PermutedAxes& axes) -> ReadingWords {
            return {"Where the right direction is (x, y, z), yours is (" + axes_text(axes.matrix) +
                        "): the ray is in a world with another handedness or another axis up.",
                    Remedy::pose};
        },
        [](const WrongStart& start) -> ReadingWords {
            return {"Your rays lie on the right lines, but start at a depth of " +
                        roughly(start.depth.theirs) + ", where the near plane is at " +
                        roughly(start.depth.right) + ". The origin is unprojected at the wrong depth.",
                    Remedy::origin};
        },
        [&](const WrongOrigins& origins) -> ReadingWords {
            return {"Your directions are right, and only the origins are wrong: the first is at " +
                        in_brackets(origins.first) + " and the eye at " + in_brackets(view.eye()) +
                        ". The origin is in another space, or is not divided by w.",
                    Remedy::origin};
        },
        [](const AimedFromElsewhere& aimed) -> ReadingWords {
            return {"Your rays start away from the right ones, the first at " +
                        in_brackets(aimed.first_origin) +
                        ", and each crosses its right ray at one depth only.",
                    Remedy::origin};
        },
        [&](const OtherApex& apex) -> ReadingWords {
            return {"Your rays fan out from " + in_brackets(apex.point) + ", while the eye is at " +
                        in_brackets(view.eye()) +
                        ", and at other angles. They are another camera's, or are in the space of a scaled "
                        "model.",
                    Remedy::pose};
        }};
    ReadingWords words = std::visit(words_for, reading.slip);
    if (reading.sense == Sense::backward)
        return {"Your rays point backward. Once turned round, they have a second fault. " + words.text,
                Remedy::direction};
    return words;
}

} // namespace raypick::detail
