// Builds the binary BVH that `collapse.hpp` then widens.
#pragma once

#include "bvh/collapse.hpp"
#include "bvh/sah_split.hpp"

namespace raypick::detail {

/// Splits a subtree's boxes from the top down. Neither threads nor pauses have any effect on the result.
class BinaryBuilder {
public:
    /// `boxes` are those of the whole tree. `node_weight` is what a node costs on top of its area.
    BinaryBuilder(PackedAabb* boxes, float node_weight, Subtree& root, unsigned depth = 0);

    /// Returns whether the subtree has all its nodes, with their costs.
    bool resume(Budget& budget);
    /// Returns whether the nodes are all freed.
    bool release(Budget& budget) { return nodes_.release(budget); }

private:
    struct Job {
        Subtree* subtree;
        unsigned depth;
    };

    [[nodiscard]] std::span<PackedAabb> boxes_of(const Job& job) const;
    void set_sides(const Job& job, const Split& sides) const;
    void add_job(Subtree& subtree, unsigned depth);
    bool build_on_threads(const Budget& budget);

    PackedAabb* boxes_;
    float node_weight_;
    /// A job stays until those of its sides are done, and then its costs are computed.
    std::vector<Job> stack_;
    /// At work on the top job.
    std::optional<Splitter> splitter_;
    Pool<BinaryNode> nodes_;
    /// They own the nodes that threads have made.
    std::vector<BinaryBuilder> helpers_;
};

} // namespace raypick::detail
