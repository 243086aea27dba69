#include "bvh/build.hpp"

#include "bvh/collapse.hpp"
#include "bvh/parallel.hpp"
#include "bvh/split.hpp"
#include "geometry/boxes.hpp"

#include <deque>

namespace raypick::detail {
namespace {

/// Less than this is not worth a thread.
constexpr std::size_t smallest_job = 2048;

/// The boxes scaled to about 1 by a power of two, so that no area overflows or vanishes.
Buffer<Extent> scaled_boxes(const Primitives& primitives, float scale, unsigned threads) {
    Buffer<Extent> boxes{primitives.size()};
    for_each_run(boxes.size(), threads, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            Extent box = primitives.box_of(i);
            for (float& lane : box.lanes)
                lane *= scale;
            boxes[i] = box;
            set_number(boxes[i], i);
        }
    });
    return boxes;
}

/// Forks a binary tree. How the work is shared among threads has no effect on the result.
class Brancher {
public:
    Brancher(Buffer<Extent>& boxes, float node_weight, const BuildOptions& options)
        : boxes_{boxes}, node_weight_{node_weight}, options_{options} {}

    [[nodiscard]] bool cancelled() const { return options_.cancel != nullptr && options_.cancel->load(); }

    void grow(Branch& root) {
        const std::size_t threads = std::max(options_.threads, 1U);
        const std::size_t job_size = std::max(smallest_job, root.count / (threads == 1 ? 1 : 8 * threads));
        std::vector<Job> small;
        std::vector<Job> large{{&root, 0}};
        while (!large.empty() && !cancelled())
            large = fork_large(large, job_size, small);

        std::ranges::sort(small,
                          [](const Job& a, const Job& b) { return a.branch->count > b.branch->count; });
        lower_forks_.resize(small.size());
        for_each_job(small.size(), options_.threads,
                     [&](std::size_t i) { grow_whole(small[i], lower_forks_[i]); });
        std::for_each(upper_forks_.rbegin(), upper_forks_.rend(), weigh);
    }

private:
    struct Job {
        Branch* branch;
        unsigned depth;
    };

    void fork_once(const Job& job) {
        const auto [first, count, fork] = *job.branch;
        const Split sides = split({boxes_.data() + first, count}, job.depth);
        fork->sides = {Branch{first, sides.first_side},
                       Branch{first + sides.first_side, count - sides.first_side}};
        fork->weight = sides.half_area + node_weight_;
    }

    /// Forks one level, sets aside the jobs that are small enough, and returns the next level.
    std::vector<Job> fork_large(const std::vector<Job>& level, std::size_t job_size,
                                std::vector<Job>& small) {
        std::vector<Job> large;
        for (const Job& job : level)
            (job.branch->count > job_size ? large : small).push_back(job);
        std::vector<Job> next;
        for (const Job& job : large) {
            job.branch->fork = &upper_forks_.emplace_back();
            for (Branch& side : job.branch->fork->sides)
                next.push_back({&side, job.depth + 1});
        }
        for_each_job(large.size(), options_.threads, [&](std::size_t i) { fork_once(large[i]); });
        return next;
    }

    void grow_whole(const Job& job, std::deque<Fork>& forks) {
        Branch& branch = *job.branch;
        if (branch.count <= leaf_capacity || (branch.count > smallest_job && cancelled()))
            return;
        branch.fork = &forks.emplace_back();
        fork_once(job);
        for (Branch& side : branch.fork->sides)
            grow_whole({&side, job.depth + 1}, forks);
        weigh(*branch.fork);
    }

    Buffer<Extent>& boxes_;
    float node_weight_;
    const BuildOptions& options_;
    std::deque<Fork> upper_forks_;
    std::deque<std::deque<Fork>> lower_forks_;
};

void set_box(Node& node, unsigned slot, const Extent& box) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        node.sides[2 * axis][slot] = box.least(axis);
        node.sides[2 * axis + 1][slot] = box.greatest(axis);
    }
}

Extent with_margin(Extent box) {
    // The smallest normal float keeps a margin where the product would vanish.
    const float reach =
        -std::min({box.lanes[0], box.lanes[1], box.lanes[2], box.lanes[4], box.lanes[5], box.lanes[6]});
    const float margin = box_margin * reach + std::numeric_limits<float>::min();
    for (float& lane : box.lanes)
        lane -= margin;
    return box;
}

Extent box_around(const Node& node) {
    Extent box{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box.lanes[axis] = std::ranges::min(node.sides[2 * axis]);
        box.lanes[4 + axis] = -std::ranges::max(node.sides[2 * axis + 1]);
    }
    return box;
}

} // namespace

std::optional<BoxTree> shape_tree(const Primitives& primitives, const Box& bounds,
                                  const BuildOptions& options) {
    const double scale = std::exp2(-std::ceil(std::log2(std::max(largest(reach_of(bounds)), 1e-30))));
    Buffer<Extent> boxes = scaled_boxes(primitives, static_cast<float>(scale), options.threads);

    // Every node is charged a few leaves' area on top of its own, so that of two trees that are as quick
    // the smaller is chosen.
    const Vec3 size = scale * (bounds.max - bounds.min);
    const double leaf_area =
        (size.x * (size.y + size.z) + size.y * size.z) * leaf_capacity / static_cast<double>(boxes.size());
    Brancher brancher{boxes, static_cast<float>(4 * leaf_area), options};
    Branch root{0, static_cast<std::uint32_t>(boxes.size())};
    brancher.grow(root);
    if (brancher.cancelled())
        return std::nullopt;

    BoxTree tree{collapse(root), Buffer<std::uint32_t>{boxes.size()}};
    for_each_run(boxes.size(), options.threads, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            tree.order[i] = number_of(boxes[i]);
    });
    return tree;
}

BoxTree copy_shape(const BoxTree& tree) {
    BoxTree copy{Buffer<Node>{tree.nodes.size()}, Buffer<std::uint32_t>{tree.order.size()}};
    for (std::size_t number = 0; number < tree.nodes.size(); ++number)
        copy.nodes[number].children = tree.nodes[number].children;
    std::copy_n(tree.order.data(), tree.order.size(), copy.order.data());
    return copy;
}

void fit_boxes(BoxTree& tree, unsigned threads, const std::function<Extent(Child leaf)>& box_of_leaf) {
    for_each_run(tree.nodes.size(), threads, [&](std::size_t first, std::size_t end) {
        for (Node& node : std::span{tree.nodes.data() + first, end - first})
            for (unsigned slot = 0; slot < tree_width; ++slot) {
                const Child child = node.children[slot];
                set_box(node, slot, child.is_leaf() ? with_margin(box_of_leaf(child)) : Extent::nothing());
            }
    });
    for (std::size_t number = tree.nodes.size(); number-- > 0;) {
        Node& node = tree.nodes[number];
        for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot)
            if (const Child child = node.children[slot]; !child.is_leaf())
                set_box(node, slot, box_around(tree.nodes[child.number()]));
    }
}

} // namespace raypick::detail
