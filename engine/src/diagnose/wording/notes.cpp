#include "diagnose/wording/wording.hpp"
#include "text/wording.hpp"

#include <raypick/overloaded.hpp>

namespace raypick::detail {
namespace {

const char* remark_text(Remark remark, GameEngine engine) {
    switch (remark) {
    case Remark::matrices_swapped:
        return "The view and projection matrices look swapped, and were read the other way round.";
    case Remark::view_transposed:
        return "The view matrix looks transposed, and was read so. Give it in memory order, before any "
               "transposing for a shader.";
    case Remark::projection_transposed:
        return "The projection matrix looks transposed, and was read so. Give it in memory order, before any "
               "transposing for a shader.";
    case Remark::read_as_reversed:
        return "The projection's depth is reversed, which was not stated. It was read as reversed.";
    case Remark::read_as_standard:
        return "The projection's depth is not reversed, as was stated. It was read as standard.";
    case Remark::read_as_direct3d:
        return "The projection does not fit the stated clip: its depth never comes to -1. It was read with "
               "depths from 1 to 0 (direct3d).";
    case Remark::y_not_flipped_for_vulkan:
        return "The projection does not seem to fit the stated clip: for vulkan it usually flips y. If you "
               "draw with a negative viewport height, state direct3d.";
    case Remark::y_flipped_as_for_vulkan:
        return "The projection does not seem to fit the stated clip: it flips y, as for vulkan.";
    case Remark::right_if_view_is_inverted:
        return "If what you gave as the view is the camera's world matrix, your rays are right. Give its "
               "inverse.";
    case Remark::several_cameras:
        return "The camera or the viewport changed between clicks. Each ray was checked against its own.";
    case Remark::keep_camera_still:
        return "Three clicks with the camera at rest may tell more.";
    case Remark::cursor_outside:
        return "A cursor is outside the viewport. If that click was on the picture, the viewport is not "
               "where the picture is drawn, or the two are in different units. Give both in window units "
               "from the window's top left, and the cursor before your code changes it.";
    case Remark::right_if_y_runs_up:
        return "If the y of the cursor that you gave runs up, as in Unity, your rays are right. Give it from "
               "the top.";
    case Remark::not_a_ray:
        if (engine == GameEngine::three)
            return "NaN most often comes of a position that is undefined. A touch event has no clientX, so "
                   "use event.changedTouches[0]. Otherwise look for a size that is zero or undefined, as in "
                   "the camera's aspect.";
        return "NaN or no length comes of normalizing a zero vector, of dividing by a size or a w that is "
               "zero, or of inverting a matrix that is not yet set.";
    case Remark::origin_needed:
        return "Give the ray's origin too: with an orthographic camera, most mistakes show only there.";
    case Remark::origin_unchecked:
        return "Only the direction was checked. A wrong depth range shows in the origin alone.";
    case Remark::hit_needs_target:
        return "The hit point was not checked: that needs the plane or sphere too.";
    case Remark::hit_needs_exact_ray:
        return "The hit point was not checked: that needs a ray that is right to its last digit, not only to "
               "within a pixel.";
    case Remark::harmless_noise:
        return "Float's noise shows with this camera, though here it stays under a pixel.";
    case Remark::noise_hides_mistakes:
        return "Float's noise can hide other mistakes. Mend it, then ask again.";
    case Remark::no_divide_hides_mistakes:
        break;
    }
    return "Without the divide the direction does not follow the cursor, which can hide other mistakes. Mend "
           "this one, then ask again.";
}

} // namespace

std::string note_text(const Note& note, const View& view, GameEngine engine) {
    const Overloaded text_of{
        [&](Remark remark) { return std::string{remark_text(remark, engine)}; },
        [](const LikelierClip& likelier) {
            return "The projection does not seem to fit the stated clip. It looks made for depths from " +
                   std::string{likelier.clip == Clip::opengl ? "-1 to 1 (opengl)"
                                                             : "0 to 1 (direct3d, vulkan)"} +
                   ", with its near plane at " + roughly(likelier.near_plane) +
                   "; as stated, that is at about " + roughly(likelier.stated_near_plane) + ".";
        },
        [](const HarmlessOffset& offset) {
            return "Your code also moves the cursor by " + in_brackets(offset.by) +
                   ", as for a pixel's centre or row. That does no harm.";
        },
        [](const FewDigits& few) {
            return "These numbers place the ray only to within " + in_pixels(few.tolerance_in_pixels) +
                   ". More digits, or another sample, would make this surer.";
        },
        [](const Coincidence& coincidence) {
            return "With this camera, " + std::string{id_of(coincidence.mistake)} +
                   " would give the same rays.";
        },
        [](const NotUnitLength& direction) {
            return "Your direction also has a length of " + number_text(direction.length) +
                   ", and three.js needs 1. Normalize it.";
        },
        [](const LatestAreRight& latest) {
            return "The last " + std::to_string(latest.count) +
                   " rays are right. If you changed your code after the earlier ones, leave those out.";
        },
        [](const OnlyLatestExplained& latest) {
            return "This accounts only for the " + std::to_string(latest.count) +
                   " rays from the latest camera and viewport.";
        },
        [&](const Reading& other) {
            return "The same numbers can be read another way. " + reading_words(other, view).text;
        }};
    return std::visit(text_of, note);
}

} // namespace raypick::detail
