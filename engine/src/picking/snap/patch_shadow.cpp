// Of triangles that are all drawn with the same winding, the sides that two share cancel, and the rest are an
// outline. The number of triangles over a point changes only across that outline. So a convex region that
// holds the occluder's point and none of the outline is covered, whichever triangles were left out.
#include "picking/snap/patch_shadow.hpp"

#include "geometry/closest_point.hpp"
#include "geometry/sort.hpp"

#include <tuple>

namespace raypick::detail {
namespace {

constexpr std::size_t most_patch_triangles = 4096;
constexpr std::size_t most_patch_sides = 12;

/// In window units. The shadow stays this far inside the outline, where a ray may pass either way.
constexpr double patch_margin = 0x1p-16;

/// A side of a triangle on screen. Its ends are in order, and `turn` is -1 if that reversed it.
struct DrawnSide {
    Vec2 from;
    Vec2 to;
    int turn;

    [[nodiscard]] auto ends() const { return std::tie(from.x, from.y, to.x, to.y); }
    /// Sorting is most of a patch's cost, and the first number mostly decides.
    bool operator<(const DrawnSide& other) const {
        return from.x != other.from.x ? from.x < other.from.x : ends() < other.ends();
    }
};

/// The triangles that are in a convex volume and drawn with the winding of a first one.
class MeshPatch {
public:
    /// It takes those that touch all of `touched` and are wholly in all of `holding`. `center` is on screen.
    MeshPatch(const ProjectedShape& part, const Primitive& first, const Vec2& center,
              std::vector<HalfSpace> touched, std::vector<HalfSpace> holding)
        : part_{part}, touched_{std::move(touched)}, holding_{std::move(holding)}, center_{center},
          winding_{area_of(drawn(first))} {
        gather(Child::node(0));
    }

    /// A ray also hits a triangle that it misses by the rounding of its vertices, so the first may not.
    [[nodiscard]] bool covers_center() const { return covers_center_; }
    [[nodiscard]] std::size_t triangles_read() const { return read_; }
    /// The least value of the last plane of `holding` on the patch.
    [[nodiscard]] double clearance() const { return clearance_; }

    [[nodiscard]] std::vector<DrawnSide> outline() {
        sort_by(sides_);
        std::vector<DrawnSide> left;
        for (const DrawnSide& side : sides_)
            if (!left.empty() && left.back().ends() == side.ends() && left.back().turn != side.turn)
                left.pop_back();
            else
                left.push_back(side);
        return left;
    }

private:
    [[nodiscard]] std::array<Vec2, 3> drawn(const Primitive& triangle) const {
        const auto at = [&](unsigned corner) { return part_.screen().position(triangle.corners[corner]); };
        return {at(0), at(1), at(2)};
    }
    static double area_of(const std::array<Vec2, 3>& at) {
        return (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
    }

    void gather(Child parent) {
        Node scratch;
        const Node& node = part_.primitives().node(parent, scratch);
        for (unsigned slot = 0; slot < node.child_count() && read_ < most_patch_triangles; ++slot) {
            if (is_outside(CenteredBox{node.box(slot)}, touched_))
                continue;
            if (const Child child = node.children[slot]; child.is_leaf())
                part_.primitives().for_each_in_leaf(child,
                                                    [this](const Primitive& triangle) { add(triangle); });
            else
                gather(child);
        }
    }

    void add(const Primitive& triangle) {
        ++read_;
        const auto values = [&](const HalfSpace& plane) {
            return std::minmax({glm::dot(plane, triangle.corners[0]), glm::dot(plane, triangle.corners[1]),
                                glm::dot(plane, triangle.corners[2])});
        };
        if (std::ranges::any_of(touched_, [&](const HalfSpace& plane) { return values(plane).second < 0; }) ||
            !std::ranges::all_of(holding_, [&](const HalfSpace& plane) { return values(plane).first > 0; }))
            return;
        const std::array<Vec2, 3> at = drawn(triangle);
        if (!(area_of(at) * winding_ > 0))
            return;
        bool covers = true;
        clearance_ = std::min(clearance_, values(holding_.back()).first);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const DrawnSide side{at[corner], at[(corner + 1) % 3], 1};
            const DrawnSide reversed{side.to, side.from, -1};
            sides_.push_back(std::min(side, reversed));
            covers = covers && area_of({side.from, side.to, center_}) * winding_ >= 0;
        }
        covers_center_ = covers_center_ || covers;
    }

    const ProjectedShape& part_;
    std::vector<HalfSpace> touched_;
    std::vector<HalfSpace> holding_;
    Vec2 center_;
    double winding_;
    bool covers_center_ = false;
    std::size_t read_ = 0;
    double clearance_ = infinity;
    std::vector<DrawnSide> sides_;
};

/// The sides of a convex region round `center` that holds none of an outline within `radius` of the origin.
/// Each is square to the way to the nearest point of the outline that is left.
std::optional<ShadowVolume> region_within(std::vector<DrawnSide> outline, const Vec2& center, double radius,
                                          const ScreenSpace& screen) {
    const auto way_to = [](const DrawnSide& side, const Vec2& point) {
        return side.from + (side.to - side.from) * closest_t(side.from, side.to, point) - point;
    };
    std::erase_if(outline, [&](const DrawnSide& side) { return glm::length(way_to(side, {0, 0})) > radius; });
    ShadowVolume sides;
    while (!outline.empty()) {
        const auto nearest = std::ranges::min_element(
            outline, {}, [&](const DrawnSide& side) { return glm::length(way_to(side, center)); });
        const Vec2 way = way_to(*nearest, center);
        if (sides.size() == most_patch_sides || !(glm::length(way) > 2 * patch_margin))
            return std::nullopt;
        const Vec2 outward = glm::normalize(way);
        const auto start_of = [&](const DrawnSide& side) {
            return std::min(glm::dot(outward, side.from), glm::dot(outward, side.to));
        };
        // A little short of the outline, a side also clears its neighbours, and so fewer sides are needed.
        const double start = glm::dot(outward, center);
        const double offset = std::min(start_of(*nearest), start + glm::length(way) * 0.9);
        std::erase_if(outline, [&](const DrawnSide& side) { return start_of(side) >= offset; });
        sides.push_back(-screen.beyond(outward, offset - patch_margin));
    }
    return sides;
}

} // namespace

PatchShadow patch_shadow_of(const Scene& scene, const ClipVolume& volume, const Occluder& occluder,
                            const Vec3& hidden, double radius) {
    const SceneHit& hit = occluder.hit;
    const ProjectedShape part{volume, entry_of(scene, hit.object).parts[hit.part]};
    if (!hit.triangle || part.is_masked() || !part.primitives().has_tree())
        return {};
    const Vec4 from_eye{hit.point - volume.screen.eye, 1};
    const Vec3 away = hit.front ? -hit.normal : hit.normal;
    const HalfSpace behind{away, -glm::dot(away, Vec3{from_eye})};

    // The patch is what lies in a slab about the occluder's plane. A thicker one would take in other hills.
    const double radius_in_world = radius * glm::dot(volume.screen.w, from_eye) / norm(Vec3{volume.screen.y});
    const Vec4 thickness{0, 0, 0, std::min(radius_in_world, glm::dot(away, hidden - hit.point) / 2)};
    const HalfSpace slab_back = (thickness - behind) * part.from_eye();
    std::vector<HalfSpace> touched{slab_back, (thickness + behind) * part.from_eye()};
    for (const HalfSpace& side : part.screen().within({Vec2{-radius}, Vec2{radius}}))
        touched.push_back(side);
    std::vector<HalfSpace> holding{part.sections().begin(), part.sections().end()};
    holding.insert(holding.end(), {part.screen().near_side, slab_back});

    const Vec2 center = volume.screen.position(from_eye);
    MeshPatch patch{part, part.primitives()[hit.triangle->index], center, std::move(touched),
                    std::move(holding)};
    auto shadow = patch.covers_center() && glm::length(center) <= radius
                      ? region_within(patch.outline(), center, radius, volume.screen)
                      : std::nullopt;
    if (shadow)
        shadow->push_back(behind - thickness + Vec4{0, 0, 0, patch.clearance() - occluder.depth});
    return {std::move(shadow), patch.triangles_read()};
}

} // namespace raypick::detail
