// The slab method of Kay and Kajiya (1986), with a bound on the rounding of each slab.
#include "picking/crossing.hpp"

namespace raypick::detail {
namespace {

enum class BoxSide { low, high };

Crossing on_box_face(const Box& box, int axis, BoxSide side) {
    Crossing crossing{.anchor = side == BoxSide::low ? box.min : box.max, .front = true};
    crossing.normal[axis] = side == BoxSide::low ? -1 : 1;
    return crossing;
}

Crossing through_box_face(const Line& line, const Box& box, int axis, BoxSide side) {
    Crossing crossing = on_box_face(box, axis, side);
    const double rate = line.direction[axis];
    crossing.distance = (crossing.anchor[axis] - line.origin[axis]) / rate;
    crossing.error = (line.error_at(crossing.distance)[axis] + rounding * std::abs(crossing.anchor[axis])) /
                     std::abs(rate);
    crossing.front = rate * crossing.normal[axis] < 0;
    return crossing;
}

struct Passage {
    Crossing entry{.distance = -infinity};
    Crossing exit{.distance = infinity};
    /// A face that the line runs along.
    std::optional<Crossing> glide;
};

/// False if the line runs beside the slab.
bool pass_along_slab(const Line& line, const Box& box, int axis, Passage& passage) {
    const double at = line.origin[axis];
    const double reach = largest(upper(magnitudes(box.min - line.origin), magnitudes(box.max - line.origin)));
    const double error = 2 * line.error_at(reach / largest(magnitudes(line.direction)))[axis];
    if (std::abs(at - box.min[axis]) <= error)
        passage.glide = on_box_face(box, axis, BoxSide::low);
    if (std::abs(at - box.max[axis]) <= error)
        passage.glide = on_box_face(box, axis, BoxSide::high);
    return at >= box.min[axis] - error && at <= box.max[axis] + error;
}

std::optional<Passage> passage_through(const Line& line, const Box& box) {
    Passage passage;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 normal{0, 0, 0};
        normal[axis] = 1;
        if (line.is_parallel(line.direction[axis], normal)) {
            if (!pass_along_slab(line, box, axis, passage))
                return std::nullopt;
            continue;
        }
        const bool rising = line.direction[axis] > 0;
        const Crossing in = through_box_face(line, box, axis, rising ? BoxSide::low : BoxSide::high);
        const Crossing out = through_box_face(line, box, axis, rising ? BoxSide::high : BoxSide::low);
        if (in.distance - in.error > passage.entry.distance - passage.entry.error)
            passage.entry = in;
        if (out.distance + out.error < passage.exit.distance + passage.exit.error)
            passage.exit = out;
    }
    return passage;
}

} // namespace

void cross_box(const Line& line, Range range, const Box& box, CrossingSink& sink) {
    std::optional<Passage> passage = passage_through(line, box);
    if (!passage)
        return;
    auto& [entry, exit, glide] = *passage;
    const double chord = exit.distance - entry.distance;
    const double error = entry.error + exit.error;
    if (!(chord >= -error) || !is_finite(chord))
        return;
    const bool starts_inside = entry.distance < range.from && range.from < exit.distance - exit.error;
    if (settle_in(range, entry)) {
        sink.take(entry);
    } else if (glide && starts_inside) {
        glide->distance = range.from;
        sink.take(*glide);
    }
    // Touching an edge, or crossing a box with no thickness, is one crossing.
    if (chord > error && settle_in(range, exit))
        sink.take(exit);
}

} // namespace raypick::detail
