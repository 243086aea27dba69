#include "picking/nearby/crossings.hpp"

#include "picking/nearby/axis_side.hpp"
#include "picking/nearby/caps.hpp"
#include "picking/nearby/polygon_contact.hpp"

namespace raypick::detail {
namespace {

/// Good to a rounding of its own size, even for the sides of a sliver.
Vec3 precise_cross(const Vec3& a, const Vec3& b) {
    return {difference_of_products(a.y, b.z, a.z, b.y), difference_of_products(a.z, b.x, a.x, b.z),
            difference_of_products(a.x, b.y, a.y, b.x)};
}

class CrossingCount {
public:
    CrossingCount(const MeshData& mesh, const Vec3& point, double error)
        : mesh_{mesh}, point_{point}, error_{error}, low_{point - error}, high_{point + error} {}

    std::optional<int> run() {
        if (!mesh_.tree.empty())
            add_node(Child::node(0));
        else
            for (std::size_t first = 0; first < mesh_.topology->indices.size(); first += 3)
                add_triangle(&mesh_.topology->indices[first], static_cast<std::uint32_t>(first / 3));
        return touches_ ? std::nullopt : std::optional{count_};
    }

private:
    /// Whether the ray may meet a box. Rounding to float keeps numbers in order, so this needs no margin.
    [[nodiscard]] unsigned meets(float min_x, float max_x, float min_y, float max_y, float max_z) const {
        const auto bit = [](bool is_set) { return static_cast<unsigned>(is_set); };
        return bit(min_x <= high_.x) & bit(low_.x <= max_x) & bit(min_y <= high_.y) & bit(low_.y <= max_y) &
               bit(low_.z <= max_z);
    }

    void add_node(Child child) {
        Node scratch;
        const Node& node = node_at(mesh_, child, scratch);
        const auto& sides = node.sides;
        std::array<unsigned, tree_width> met{};
        for (unsigned slot = 0; slot < tree_width; ++slot)
            met[slot] = meets(sides[0][slot], sides[1][slot], sides[2][slot], sides[3][slot], sides[5][slot]);
        unsigned slots = 0;
        for (unsigned slot = 0; slot < tree_width; ++slot)
            slots |= met[slot] << slot;
        for (; slots != 0; slots &= slots - 1) {
            const Child next = node.children[std::countr_zero(slots)];
            if (next.is_leaf())
                add_leaf(next);
            else if (next.bits != 0)
                add_node(next);
        }
    }

    void add_leaf(Child leaf) {
        LeafRows scratch;
        const float* x = leaf_rows_at(mesh_, leaf, scratch);
        const std::size_t row = leaf.count();
        for (std::size_t lane = 0; lane < row; ++lane, ++x) {
            const auto least = [&](const float* a) { return std::min({a[0], a[3 * row], a[6 * row]}); };
            const auto most = [&](const float* a) { return std::max({a[0], a[3 * row], a[6 * row]}); };
            if (meets(least(x), most(x), least(x + row), most(x + row), most(x + 2 * row)) != 0)
                add_triangle(&vertices_in(mesh_, leaf)[3 * lane], mesh_.tree.order[leaf.first() + lane]);
        }
    }

    void add_triangle(const std::uint32_t* vertices, std::uint32_t number) {
        const Vec3 a = vertex_at(mesh_, vertices[0]) - point_;
        const Vec3 b = vertex_at(mesh_, vertices[1]) - point_;
        const Vec3 c = vertex_at(mesh_, vertices[2]) - point_;
        const Vec3 least = lower(lower(a, b), c);
        if (std::max(least.x, least.y) > error_ || smallest(upper(upper(a, b), c)) < -error_)
            return;
        touches_ = touches_ || (least.z <= error_ && is_touching(a, b, c));

        const AxisSide u = axis_side(b, c);
        const AxisSide v = axis_side(c, a);
        const AxisSide w = axis_side(a, b);
        if (u.sign == v.sign && v.sign == w.sign &&
            u.sign * (u.value * a.z + v.value * b.z + w.value * c.z) > 0)
            count_ += Caps::of(mesh_).is_flipped(number) ? -u.sign : u.sign;
    }

    [[nodiscard]] bool is_touching(const Vec3& a, const Vec3& b, const Vec3& c) const {
        const Vec3 normal = precise_cross(b - a, c - a);
        if (std::abs(glm::dot(normal, a)) > 2 * error_ * norm(normal))
            return false;
        const std::array corners{Vec4{a, 1}, Vec4{b, 1}, Vec4{c, 1}};
        return polygon_contact({}, corners, is_zero(normal) ? normal : unit(normal), error_).has_value();
    }

    const MeshData& mesh_;
    Vec3 point_;
    double error_;
    Vec3f low_;
    Vec3f high_;
    int count_ = 0;
    bool touches_ = false;
};

} // namespace

std::optional<int> signed_crossings(const MeshData& mesh, const Vec3& point, double error) {
    if (!mesh.bounds)
        return 0;
    const Box box = grown(*mesh.bounds, error);
    if (smallest(box.max - point) < 0 || point.x < box.min.x || point.y < box.min.y)
        return 0;
    return CrossingCount{mesh, point, error}.run();
}

} // namespace raypick::detail
