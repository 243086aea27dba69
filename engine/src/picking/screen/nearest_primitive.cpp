#include "picking/screen/nearest_primitive.hpp"

#include "geometry/closest_point.hpp"
#include "picking/screen/alpha_sampling.hpp"
#include "picking/screen/section_cuts.hpp"
#include "picking/screen/sphere_arcs.hpp"

#include <forward_list>

namespace raypick::detail {

namespace {

/// Of a segment in front of the eye, the point that is drawn nearest the origin. Its ends come back exactly.
Vec4 nearest_on_segment(Vec4 from, Vec4 to, const ScreenSpace& screen) {
    // Starting from the end nearer the viewer settles a segment seen end on, and gives the two triangles
    // that share an edge the same answer to the last bit.
    const auto order = [&](const Vec4& p) {
        return std::array{glm::dot(screen.near_side, p) / p.w, p.x, p.y, p.z};
    };
    if (order(to) < order(from))
        std::swap(from, to);
    const Vec2 start = screen.position(from);
    const Vec2 end = screen.position(to);
    // Under a millionth of a window unit, its direction is only rounding.
    const double t = glm::dot(end - start, end - start) > 0x1p-40 ? closest_t(start, end, Vec2{0, 0}) : 0;
    if (t == 0 || t == 1)
        return t == 0 ? from : to;
    // Perspective-correct interpolation.
    const double weight = t * glm::dot(screen.w, from);
    return from + (to - from) * (weight / (weight + (1 - t) * glm::dot(screen.w, to)));
}

class NearestPrimitiveSearch {
public:
    NearestPrimitiveSearch(const ProjectedShape& part, Element kind, const SearchLimits& limits,
                           const OnCandidate& report)
        : part_{part}, kind_{kind}, limits_{limits}, report_{report} {}

    void visit(const Primitive& primitive) {
        if (const BillboardsInView* billboards = part_.primitives().billboards();
            billboards != nullptr && kind_ == Element::vertex)
            return visit_center(*billboards, primitive);
        if (primitive.corner_count() > 1 && is_past_limit(primitive))
            return;
        if (kind_ == Element::vertex)
            visit_corners(primitive);
        else if (kind_ == Element::edge)
            visit_edges(primitive);
        else if (primitive.is_sphere())
            visit_sphere(primitive);
        else
            visit_outline(primitive);
        if (kind_ != Element::face && !part_.scene_sections().empty())
            visit_cuts(primitive);
    }

    /// Takes nodes, leaves and candidates in the order of their gaps, so that nothing further off than the
    /// answer is opened or reported.
    void search_tree() {
        const ScreenDistanceBound bound{part_.screen()};
        pending_.reserve(64);
        open(bound, Child::node(0));
        while (!pending_.empty() && pending_.front().gap <= limits_.radius) {
            std::pop_heap(pending_.begin(), pending_.end());
            const Pending next = pending_.back();
            pending_.pop_back();
            if (next.node != nullptr)
                enter(bound, *next.node, next.place);
            else if (!limits_.is_in_shadow(held_[next.place].point))
                report_(held_[next.place]);
        }
    }

private:
    /// A slot of a node; with no node, a place in `held_`.
    struct Pending {
        double gap;
        const Node* node;
        std::uint32_t place;

        bool operator<(const Pending& other) const { return gap > other.gap; }
    };

    void postpone(const Pending& pending) {
        pending_.push_back(pending);
        std::push_heap(pending_.begin(), pending_.end());
    }

    void open(const ScreenDistanceBound& bound, Child child) {
        Node scratch;
        const Node& found = part_.primitives().node(child, scratch);
        const Node& node = &found == &scratch ? posed_nodes_.emplace_front(scratch) : found;
        for (unsigned slot = 0; slot < tree_width && node.children[slot].bits != 0; ++slot) {
            const double gap = bound.least_gap(CenteredBox{node.box(slot)}, limits_.radius);
            if (gap <= limits_.radius && gap < infinity) {
                part_.primitives().prefetch(node.children[slot]);
                postpone({gap, &node, slot});
            }
        }
    }

    void enter(const ScreenDistanceBound& bound, const Node& parent, unsigned slot) {
        const CenteredBox box{parent.box(slot)};
        const Child child = parent.children[slot];
        if (is_outside(box, part_.planes()) || limits_.is_in_shadow(box))
            return;
        if (!child.is_leaf())
            open(bound, child);
        else
            part_.primitives().for_each_in_leaf(child,
                                                [this](const Primitive& primitive) { visit(primitive); });
    }

    /// A quick and partial test: whether the whole primitive lies past the limit, toward its first corner.
    [[nodiscard]] bool is_past_limit(const Primitive& primitive) const {
        const ScreenSpace& screen = part_.screen();
        const Vec2 toward{glm::dot(screen.x, primitive.corners[0]), glm::dot(screen.y, primitive.corners[0])};
        if (!(limits_.radius < 0x1p40)) // its products would overflow
            return false;
        const HalfSpace past = screen.beyond(toward, limits_.radius * glm::length(toward));
        return std::ranges::all_of(primitive.polygon(),
                                   [&](const Vec4& corner) { return glm::dot(past, corner) > 0; });
    }

    /// False for a point at infinity, where a plane meets its horizon.
    [[nodiscard]] bool is_within_limit(const Vec4& point) const {
        const ScreenSpace& screen = part_.screen();
        const Vec2 scaled{glm::dot(screen.x, point), glm::dot(screen.y, point)};
        const double radius = limits_.radius * glm::dot(screen.w, point);
        return glm::dot(scaled, scaled) <= radius * radius && point.w > 0;
    }

    void offer(const Primitive& primitive, unsigned corner, const Vec4& point, const Segment* cut = nullptr) {
        if (!is_within_limit(point) || part_.culls(primitive) || part_.is_cut_out(primitive, point))
            return;
        const ScreenCandidate candidate{glm::length(part_.screen().position(point)), primitive, corner,
                                        Vec3{point} / point.w,
                                        cut != nullptr ? std::optional{*cut} : std::nullopt};
        if (limits_.is_in_shadow(candidate.point))
            return;
        // What is on a face turned away is mostly hidden, and a report costs a ray to learn it. Any other is
        // reported at once, since it mostly narrows the limits.
        if (kind_ != Element::face && !pending_.empty() && candidate.gap > pending_.front().gap &&
            primitive.kind == PrimitiveKind::triangle && part_.facing(primitive, candidate.point) < 0) {
            postpone({candidate.gap, nullptr, static_cast<std::uint32_t>(held_.size())});
            held_.push_back(candidate);
        } else {
            report_(candidate);
        }
    }

    void offer_nearest_opaque(const Primitive& triangle, unsigned corner, const std::vector<Vec4>& polygon,
                              const Segment* cut = nullptr) {
        if (part_.culls(triangle))
            return;
        if (const auto point = nearest_opaque_point(part_, triangle, polygon, limits_.radius))
            offer(triangle, corner, *point, cut);
    }

    void visit_corners(const Primitive& primitive) {
        if (!part_.primitives().layout().has_vertices)
            return;
        for (unsigned corner = 0; corner < primitive.corner_count(); ++corner)
            if (is_within_limit(primitive.corners[corner]) &&
                contains_point(part_.planes(), primitive.corners[corner]))
                offer(primitive, corner, primitive.corners[corner]);
    }

    /// A billboard's corners move with the camera, so it offers its centre instead, whatever its mask.
    void visit_center(const BillboardsInView& billboards, const Primitive& triangle) {
        if (triangle.number % 2 != 0)
            return;
        const Vec4 center{billboards.center(triangle.number / 2), 1};
        if (is_within_limit(center) && contains_point(part_.planes(), center) &&
            !limits_.is_in_shadow(Vec3{center}))
            report_({glm::length(part_.screen().position(center)), triangle, 0, Vec3{center}});
    }

    void visit_edges(const Primitive& primitive) {
        for (unsigned side = 0; side < primitive.corner_count(); ++side) {
            Vec4 from = primitive.corners[side];
            Vec4 to = primitive.corners[(side + 1) % primitive.corner_count()];
            if (part_.primitives().is_edge(primitive, side) && clip_segment(from, to, part_.planes()))
                offer_nearest(primitive, side, from, to);
        }
    }

    void offer_nearest(const Primitive& primitive, unsigned side, const Vec4& from, const Vec4& to,
                       const Segment* cut = nullptr) {
        const Vec4 nearest = nearest_on_segment(from, to, part_.screen());
        if (part_.is_cut_out(primitive, nearest))
            offer_nearest_opaque(primitive, side, {from, to}, cut);
        else
            offer(primitive, side, nearest, cut);
    }

    void offer_cut_point(const Primitive& primitive, const Vec4& point) {
        const Segment cut{Vec3{point} / point.w, Vec3{point} / point.w};
        offer(primitive, 0, point, &cut);
    }

    void offer_cut_edge(const Primitive& triangle, Vec4 from, Vec4 to) {
        // A plane's cut has no end, so the piece of it that is near the cursor stands for it.
        if (std::min(from.w, to.w) == 0 && !clip_segment(from, to, part_.around(limits_.radius)))
            return;
        const Segment cut{Vec3{from} / from.w, Vec3{to} / to.w};
        if (std::min(from.w, to.w) > 0 && clip_segment(from, to, part_.bounds()))
            offer_nearest(triangle, 0, from, to, &cut);
    }

    /// Each half of the sphere offers its own point, since a cut that is seen edge on draws both as one.
    void visit_sphere_cuts(const Primitive& sphere) {
        for (const HalfSpace& half : {part_.sphere_front(), -part_.sphere_front()}) {
            std::vector<HalfSpace> planes{part_.planes().begin(), part_.planes().end()};
            planes.push_back(half);
            for (const HalfSpace& section : part_.scene_sections())
                for (const SphereArc& arc : kept_arcs(section, planes))
                    offer_cut_point(sphere, nearest_on_arc(arc, part_.screen()));
        }
    }

    void visit_cuts(const Primitive& primitive) {
        if (kind_ == Element::vertex) {
            for (const Vec4& corner : section_cuts(part_, primitive).corners)
                if (contains_point(part_.bounds(), corner))
                    offer_cut_point(primitive, corner);
        } else if (primitive.is_sphere()) {
            visit_sphere_cuts(primitive);
        } else {
            for (const auto& [from, to] : section_cuts(part_, primitive).edges)
                offer_cut_edge(primitive, from, to);
        }
    }

    void visit_outline(const Primitive& primitive) {
        part_.clip_primitive(primitive, limits_.radius, polygon_);
        for (std::size_t i = 0; i < polygon_.size(); ++i)
            offer(primitive, 0,
                  nearest_on_segment(polygon_[i], polygon_[(i + 1) % polygon_.size()], part_.screen()));
        if (part_.is_masked())
            offer_nearest_opaque(primitive, 0, polygon_);
    }

    /// A sphere's image is bounded by its silhouette and by the circles in which it is cut.
    void visit_sphere(const Primitive& primitive) {
        const auto visit_circle = [&](const HalfSpace& plane) {
            for (const SphereArc& arc : kept_arcs(plane, part_.planes()))
                offer(primitive, 0, nearest_on_arc(arc, part_.screen()));
        };
        visit_circle(part_.sphere_front());
        for (const HalfSpace& plane : part_.planes())
            visit_circle(plane);
    }

    const ProjectedShape& part_;
    Element kind_;
    const SearchLimits& limits_;
    const OnCandidate& report_;
    /// A heap with the least gap in front.
    std::vector<Pending> pending_;
    /// The heap points into these.
    std::forward_list<Node> posed_nodes_;
    std::vector<ScreenCandidate> held_;
    std::vector<Vec4> polygon_;
};

bool has_element(const ProjectedShape& part, Element kind) {
    const ShapePrimitives& primitives = part.primitives();
    if (kind == Element::face)
        return primitives.element() == Element::face;
    if (primitives.billboards() != nullptr)
        return kind == Element::vertex;
    if (primitives.element() == Element::face && !part.scene_sections().empty())
        return true;
    return kind == Element::vertex ? primitives.layout().has_vertices
                                   : corner_count_of(primitives.layout().kind) > 1;
}

} // namespace

ScreenDistanceBound::ScreenDistanceBound(const ScreenSpace& screen) : screen_{screen} {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2 normal{screen.y[axis], -screen.x[axis]};
        const double length = glm::length(normal);
        separators_[static_cast<std::size_t>(axis)] =
            length > 0 ? screen.beyond(normal / length, 0) : screen.x;
    }
}

double ScreenDistanceBound::least_gap(const CenteredBox& box, double limit) const {
    const double depth = box.greatest(screen_.w);
    double clearance = 0;
    for (const HalfSpace& plane : separators_)
        clearance = std::max(clearance, std::abs(value_at(plane, box.center)) - box.spread(plane));
    if (!(depth > 0) || clearance > limit * depth)
        return infinity;
    if (clearance > 0) { // from far off, the plane that faces the box's centre is the tighter one
        const Vec2 center{value_at(screen_.x, box.center), value_at(screen_.y, box.center)};
        clearance = std::max(clearance, box.least(screen_.beyond(center, 0)) / glm::length(center));
    }
    return clearance / depth;
}

void find_candidates(const ProjectedShape& part, Element kind, const SearchLimits& limits,
                     const OnCandidate& report) {
    const ShapePrimitives& primitives = part.primitives();
    if (!has_element(part, kind))
        return;
    NearestPrimitiveSearch search{part, kind, limits, report};
    if (primitives.has_tree())
        return search.search_tree();
    for (std::uint32_t number = 0; number < primitives.size(); ++number)
        search.visit(primitives[number]);
}

void find_candidates(const ProjectedShape& part, const Primitive& primitive, Element kind,
                     const SearchLimits& limits, const OnCandidate& report) {
    NearestPrimitiveSearch{part, kind, limits, report}.visit(primitive);
}

std::optional<ScreenNearest> nearest_on_screen(const ProjectedShape& part, double limit) {
    std::optional<ScreenNearest> nearest;
    SearchLimits limits{limit};
    find_candidates(part, part.primitives().element(), limits, [&](const ScreenCandidate& candidate) {
        nearest = {part.screen().position(Vec4{candidate.point, 1}), part.to_world(candidate.point)};
        limits.radius = candidate.gap;
    });
    return nearest;
}

} // namespace raypick::detail
