#include "bvh/build.hpp"

#include "bvh/collapse.hpp"
#include "bvh/parallel.hpp"
#include "bvh/sah_split.hpp"
#include "geometry/aabb.hpp"

#include <deque>

namespace raypick::detail {
namespace {

/// Less than this is not worth a thread.
constexpr std::size_t smallest_job = 2048;

/// The boxes scaled to about 1 by a power of two, so that no area overflows or vanishes.
Buffer<PackedAabb> scaled_boxes(const Primitives& primitives, float scale, unsigned threads) {
    Buffer<PackedAabb> boxes{primitives.count};
    for_each_run(boxes.size(), threads, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            PackedAabb box = primitives.box_of(i);
            for (float& lane : box.lanes)
                lane *= scale;
            boxes[i] = box;
            set_number(boxes[i], i);
        }
    });
    return boxes;
}

/// Builds a binary BVH. How the work is shared among threads has no effect on the result.
class BinaryBuilder {
public:
    BinaryBuilder(Buffer<PackedAabb>& boxes, float node_weight, const BuildOptions& options)
        : boxes_{boxes}, node_weight_{node_weight}, options_{options} {}

    [[nodiscard]] bool cancelled() const { return options_.cancel != nullptr && options_.cancel->load(); }

    void build(Subtree& root) {
        const std::size_t threads = std::max(options_.threads, 1U);
        const std::size_t job_size = std::max(smallest_job, root.count / (threads == 1 ? 1 : 8 * threads));
        std::vector<Job> subtree_jobs;
        std::vector<Job> large{{&root, 0}};
        while (!large.empty() && !cancelled())
            large = split_level(large, job_size, subtree_jobs);

        std::ranges::sort(subtree_jobs,
                          [](const Job& a, const Job& b) { return a.subtree->count > b.subtree->count; });
        lower_nodes_.resize(subtree_jobs.size());
        for_each_job(subtree_jobs.size(), options_.threads,
                     [&](std::size_t i) { build_subtree(subtree_jobs[i], lower_nodes_[i]); });
        std::for_each(upper_nodes_.rbegin(), upper_nodes_.rend(), compute_costs);
    }

private:
    struct Job {
        Subtree* subtree;
        unsigned depth;
    };

    void split_once(const Job& job) {
        const auto [first, count, node] = *job.subtree;
        const Split sides = split({boxes_.data() + first, count}, job.depth);
        assert(job.depth < max_tree_depth && sides.first_side > 0 && sides.first_side < count);
        node->sides = {Subtree{first, sides.first_side},
                       Subtree{first + sides.first_side, count - sides.first_side}};
        node->weight = sides.half_area + node_weight_;
    }

    /// Splits one level, sets aside the jobs that are small enough, and returns the next level.
    std::vector<Job> split_level(const std::vector<Job>& level, std::size_t job_size,
                                 std::vector<Job>& subtree_jobs) {
        std::vector<Job> large;
        for (const Job& job : level)
            (job.subtree->count > job_size ? large : subtree_jobs).push_back(job);
        std::vector<Job> next;
        for (const Job& job : large) {
            job.subtree->node = &upper_nodes_.emplace_back();
            for (Subtree& side : job.subtree->node->sides)
                next.push_back({&side, job.depth + 1});
        }
        for_each_job(large.size(), options_.threads, [&](std::size_t i) { split_once(large[i]); });
        return next;
    }

    void build_subtree(const Job& job, std::deque<BinaryNode>& nodes) {
        Subtree& subtree = *job.subtree;
        if (subtree.count <= leaf_capacity || (subtree.count > smallest_job && cancelled()))
            return;
        subtree.node = &nodes.emplace_back();
        split_once(job);
        for (Subtree& side : subtree.node->sides)
            build_subtree({&side, job.depth + 1}, nodes);
        compute_costs(*subtree.node);
    }

    Buffer<PackedAabb>& boxes_;
    float node_weight_;
    const BuildOptions& options_;
    std::deque<BinaryNode> upper_nodes_;
    std::deque<std::deque<BinaryNode>> lower_nodes_;
};

} // namespace

std::optional<WideBvh> build_hierarchy(const Primitives& primitives, const Box& bounds,
                                       const BuildOptions& options) {
    const double scale = std::exp2(-std::ceil(std::log2(std::max(largest(magnitudes(bounds)), 1e-30))));
    Buffer<PackedAabb> boxes = scaled_boxes(primitives, static_cast<float>(scale), options.threads);

    // Every node is charged a few leaves' area on top of its own, so that of two trees that are as quick
    // the smaller is chosen.
    const Vec3 size = scale * (bounds.max - bounds.min);
    const double leaf_area =
        (size.x * (size.y + size.z) + size.y * size.z) * leaf_capacity / static_cast<double>(boxes.size());
    BinaryBuilder builder{boxes, static_cast<float>(4 * leaf_area), options};
    Subtree root{0, static_cast<std::uint32_t>(boxes.size())};
    builder.build(root);
    if (builder.cancelled())
        return std::nullopt;

    WideBvh tree{collapse(root), Buffer<std::uint32_t>{boxes.size()}};
    for_each_run(boxes.size(), options.threads, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            tree.order[i] = number_of(boxes[i]);
    });
    return tree;
}

} // namespace raypick::detail
