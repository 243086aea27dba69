#include "picking/screen_gap.hpp"

#include "picking/sphere_arcs.hpp"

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
    const Vec2 along = screen.position(to) - start;
    const double span = glm::dot(along, along);
    // Under a millionth of a window unit, its direction is only rounding.
    const double share = span > 0x1p-40 ? -glm::dot(start, along) / span : 0;
    if (share <= 0 || share >= 1)
        return share <= 0 ? from : to;
    const double weight = share * glm::dot(screen.w, from);
    return from + (to - from) * (weight / (weight + (1 - share) * glm::dot(screen.w, to)));
}

class SightingSearch {
public:
    SightingSearch(const PartView& part, Element kind, const Scope& scope, const OnSighting& report)
        : part_{part}, kind_{kind}, scope_{scope}, report_{report} {}

    void visit(const Piece& piece) {
        if (piece.corner_count > 1 && is_past_limit(piece))
            return;
        if (kind_ == Element::vertex)
            visit_corners(piece);
        else if (kind_ == Element::edge)
            visit_edges(piece);
        else if (piece.is_sphere())
            visit_sphere(piece);
        else
            visit_rim(piece);
    }

    /// Takes nodes, leaves and sightings in the order of their gaps, so that nothing further off than the
    /// answer is opened or reported.
    void search_tree() {
        const GapGauge gauge{part_.screen()};
        pending_.reserve(64);
        open(gauge, part_.pieces().tree()->nodes[0]);
        while (!pending_.empty() && pending_.front().gap <= scope_.limit) {
            std::pop_heap(pending_.begin(), pending_.end());
            const Pending next = pending_.back();
            pending_.pop_back();
            if (next.node != nullptr)
                enter(gauge, *next.node, next.place);
            else if (!is_in_shadow(held_[next.place].point))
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

    void open(const GapGauge& gauge, const Node& node) {
        for (unsigned slot = 0; slot < tree_width && node.children[slot].bits != 0; ++slot) {
            const double gap = gauge.least_gap(CenteredBox{node.box(slot)}, scope_.limit);
            if (gap <= scope_.limit && gap < infinity) {
                part_.pieces().prefetch(node.children[slot]);
                postpone({gap, &node, slot});
            }
        }
    }

    void enter(const GapGauge& gauge, const Node& parent, unsigned slot) {
        const CenteredBox box{parent.box(slot)};
        const Child child = parent.children[slot];
        if (is_cut_off(box, part_.cuts()) || is_in_shadow(box))
            return;
        if (!child.is_leaf())
            open(gauge, part_.pieces().tree()->nodes[child.number()]);
        else
            for (std::uint32_t place = 0; place < child.count(); ++place)
                visit(part_.pieces().in_leaf(child, place));
    }

    [[nodiscard]] bool is_in_shadow(const CenteredBox& box) const {
        return std::any_of(scope_.shadows.begin(), scope_.shadows.end(), [&](const ShadowVolume& shadow) {
            return std::all_of(shadow.begin(), shadow.end(),
                               [&](const Form& f) { return box.least(f) >= 0; });
        });
    }

    [[nodiscard]] bool is_in_shadow(const Vec3& point) const {
        const auto covers = [&](const ShadowVolume& shadow) { return keeps(shadow, Vec4{point, 1}); };
        return std::any_of(scope_.shadows.begin(), scope_.shadows.end(), covers);
    }

    /// A quick and partial test: whether the whole piece lies past the limit, toward its first corner.
    [[nodiscard]] bool is_past_limit(const Piece& piece) const {
        const ScreenSpace& screen = part_.screen();
        const Vec2 toward{glm::dot(screen.x, piece.corners[0]), glm::dot(screen.y, piece.corners[0])};
        if (!(scope_.limit < 0x1p40)) // its products would overflow
            return false;
        const Form past = screen.beyond(toward, scope_.limit * glm::length(toward));
        return std::all_of(piece.polygon().begin(), piece.polygon().end(),
                           [&](const Vec4& corner) { return glm::dot(past, corner) > 0; });
    }

    /// False for a point at infinity, where a plane meets its horizon.
    [[nodiscard]] bool is_within_limit(const Vec4& point) const {
        const ScreenSpace& screen = part_.screen();
        const Vec2 scaled{glm::dot(screen.x, point), glm::dot(screen.y, point)};
        const double reach = scope_.limit * glm::dot(screen.w, point);
        return glm::dot(scaled, scaled) <= reach * reach && point.w > 0;
    }

    void offer(const Piece& piece, unsigned corner, const Vec4& point) {
        if (!is_within_limit(point) || part_.culls(piece))
            return;
        const Sighting sighting{glm::length(part_.screen().position(point)), piece, corner,
                                Vec3{point} / point.w};
        if (is_in_shadow(sighting.point))
            return;
        // What is on a face turned away is mostly hidden, and a report costs a ray to learn it. Any other is
        // reported at once, since it mostly narrows the scope.
        if (kind_ != Element::face && !pending_.empty() && sighting.gap > pending_.front().gap &&
            piece.corner_count == 3 && part_.facing(piece, sighting.point) < 0) {
            postpone({sighting.gap, nullptr, static_cast<std::uint32_t>(held_.size())});
            held_.push_back(sighting);
        } else {
            report_(sighting);
        }
    }

    void visit_corners(const Piece& piece) {
        for (unsigned corner = 0; corner < piece.corner_count; ++corner)
            if (is_within_limit(piece.corners[corner]) && keeps(part_.cuts(), piece.corners[corner]))
                offer(piece, corner, piece.corners[corner]);
    }

    void visit_edges(const Piece& piece) {
        for (unsigned side = 0; side < piece.corner_count; ++side) {
            Vec4 from = piece.corners[side];
            Vec4 to = piece.corners[(side + 1) % piece.corner_count];
            if (part_.pieces().is_edge(piece, side) && clip_segment(from, to, part_.cuts()))
                offer(piece, side, nearest_on_segment(from, to, part_.screen()));
        }
    }

    void visit_rim(const Piece& piece) {
        part_.clip_piece(piece, scope_.limit, rim_);
        for (std::size_t i = 0; i < rim_.size(); ++i)
            offer(piece, 0, nearest_on_segment(rim_[i], rim_[(i + 1) % rim_.size()], part_.screen()));
    }

    /// A sphere's picture is bounded by its silhouette and by the circles in which it is cut.
    void visit_sphere(const Piece& piece) {
        const auto visit_circle = [&](const Form& plane) {
            for (const SphereArc& arc : kept_arcs(plane, part_.cuts()))
                offer(piece, 0, nearest_on_arc(arc, part_.screen()));
        };
        visit_circle(part_.sphere_front());
        for (const Form& cut : part_.cuts())
            visit_circle(cut);
    }

    const PartView& part_;
    Element kind_;
    const Scope& scope_;
    const OnSighting& report_;
    /// A heap with the least gap in front.
    std::vector<Pending> pending_;
    std::vector<Sighting> held_;
    std::vector<Vec4> rim_;
};

bool has_element(const Shape& shape, Element kind) {
    if (kind == Element::face)
        return own_element(shape) == Element::face;
    if (std::holds_alternative<Plane>(shape) || std::holds_alternative<Sphere>(shape))
        return false;
    return kind == Element::vertex || !std::holds_alternative<Points>(shape);
}

} // namespace

GapGauge::GapGauge(const ScreenSpace& screen) : screen_{screen} {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2 normal{screen.y[axis], -screen.x[axis]};
        const double length = glm::length(normal);
        separators_[static_cast<std::size_t>(axis)] =
            length > 0 ? screen.beyond(normal / length, 0) : screen.x;
    }
}

double GapGauge::least_gap(const CenteredBox& box, double limit) const {
    const double depth = box.greatest(screen_.w);
    double clearance = 0;
    for (const Form& form : separators_)
        clearance = std::max(clearance, std::abs(value_at(form, box.center)) - box.spread(form));
    if (!(depth > 0) || clearance > limit * depth)
        return infinity;
    if (clearance > 0) { // from far off, the plane that faces the box's centre is the tighter one
        const Vec2 center{value_at(screen_.x, box.center), value_at(screen_.y, box.center)};
        clearance = std::max(clearance, box.least(screen_.beyond(center, 0)) / glm::length(center));
    }
    return clearance / depth;
}

void find_sightings(const PartView& part, Element kind, const Scope& scope, const OnSighting& report) {
    const Pieces& pieces = part.pieces();
    if (!has_element(pieces.shape(), kind))
        return;
    SightingSearch search{part, kind, scope, report};
    if (pieces.tree() != nullptr) {
        search.search_tree();
        return;
    }
    for (std::uint32_t number = 0; number < pieces.size(); ++number)
        search.visit(pieces[number]);
}

void find_sightings(const PartView& part, const Piece& piece, Element kind, const Scope& scope,
                    const OnSighting& report) {
    SightingSearch{part, kind, scope, report}.visit(piece);
}

Element own_element(const Shape& shape) {
    if (std::holds_alternative<Points>(shape))
        return Element::vertex;
    return std::holds_alternative<Lines>(shape) ? Element::edge : Element::face;
}

std::optional<ScreenNearest> nearest_on_screen(const View& view, WindowPoint cursor, const Shape& shape,
                                               const Space& space, double limit, FarPlane far_plane) {
    if (space.flat)
        return std::nullopt;
    Outlook outlook{view, cursor, {}, Cull::none};
    if (far_plane == FarPlane::ignored)
        outlook.limits = {outlook.screen.near_side};
    const PartView part{outlook, shape, space};
    std::optional<ScreenNearest> nearest;
    Scope scope{limit};
    find_sightings(part, own_element(shape), scope, [&](const Sighting& sighting) {
        const Vec2 at = to_vector(cursor) + part.screen().position(Vec4{sighting.point, 1});
        nearest = {sighting.gap, at, part.to_world(sighting.point)};
        scope.limit = sighting.gap;
    });
    return nearest;
}

double least_screen_gap(const View& view, WindowPoint cursor, const Box& box) {
    return GapGauge{screen_space(view, cursor)}.least_gap(CenteredBox{box, view.eye()}, infinity);
}

} // namespace raypick::detail
