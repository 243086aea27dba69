#include "bvh/binary_builder.hpp"

#include <algorithm>
#include <utility>

namespace raypick::detail {
namespace {

/// Less than this is not worth a thread.
constexpr std::size_t smallest_job = 2048;

} // namespace

BinaryBuilder::BinaryBuilder(PackedAabb* boxes, float node_weight, Subtree& root, unsigned depth)
    : boxes_{boxes}, node_weight_{node_weight} {
    add_job(root, depth);
}

std::span<PackedAabb> BinaryBuilder::boxes_of(const Job& job) const {
    return {boxes_ + job.subtree->first, job.subtree->count};
}

void BinaryBuilder::set_sides(const Job& job, const Split& sides) const {
    const auto [first, count, node] = *job.subtree;
    assert(job.depth < max_tree_depth && sides.first_side > 0 && sides.first_side < count);
    node->sides = {Subtree{first, sides.first_side},
                   Subtree{first + sides.first_side, count - sides.first_side}};
    node->weight = sides.half_area + node_weight_;
}

void BinaryBuilder::add_job(Subtree& subtree, unsigned depth) {
    if (subtree.count > leaf_capacity)
        stack_.push_back({&subtree, depth});
}

bool BinaryBuilder::resume(Budget& budget) {
    if (budget.threads() > 1 && !stack_.empty())
        return build_on_threads(budget);
    while (!stack_.empty()) {
        const Job job = stack_.back();
        if (job.subtree->node != nullptr) {
            compute_costs(*job.subtree->node);
            stack_.pop_back();
            continue;
        }
        if (!splitter_)
            splitter_.emplace(boxes_of(job), job.depth);
        const std::optional<Split> sides = splitter_->resume(budget);
        if (!sides)
            return false;
        splitter_.reset();
        BinaryNode& node = *(job.subtree->node = &nodes_.add());
        set_sides(job, *sides);
        add_job(node.sides[1], job.depth + 1);
        add_job(node.sides[0], job.depth + 1);
    }
    return true;
}

/// Splits the top a level at a time, and then gives each subtree to one thread. A budget with threads runs
/// out only for good, so this need not keep its place.
bool BinaryBuilder::build_on_threads(const Budget& budget) {
    const std::size_t job_size =
        std::max(smallest_job, stack_.back().subtree->count / (8 * std::size_t{budget.threads()}));
    std::vector<Job> subtree_jobs;
    while (!stack_.empty()) {
        if (budget.is_spent())
            return false;
        std::vector<Job> large;
        for (const Job& job : std::exchange(stack_, {}))
            (job.subtree->count > job_size ? large : subtree_jobs).push_back(job);
        for (const Job& job : large)
            job.subtree->node = &nodes_.add();
        for_each_job(large.size(), budget.threads(),
                     [&](std::size_t i) { set_sides(large[i], split(boxes_of(large[i]), large[i].depth)); });
        for (const Job& job : large)
            for (Subtree& side : job.subtree->node->sides)
                add_job(side, job.depth + 1);
    }

    std::ranges::sort(subtree_jobs,
                      [](const Job& a, const Job& b) { return a.subtree->count > b.subtree->count; });
    helpers_.reserve(subtree_jobs.size());
    for (const Job& job : subtree_jobs)
        helpers_.emplace_back(boxes_, node_weight_, *job.subtree, job.depth);
    for_each_job(helpers_.size(), budget.threads(), [&](std::size_t i) {
        Budget own = budget.for_one_thread();
        helpers_[i].resume(own);
    });
    if (!std::ranges::all_of(helpers_, [](const BinaryBuilder& helper) { return helper.stack_.empty(); }))
        return false;
    for (std::size_t i = nodes_.size(); i-- > 0;)
        compute_costs(nodes_[i]);
    return true;
}

} // namespace raypick::detail
