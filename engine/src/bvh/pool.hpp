// A growing list for a build's working data.
#pragma once

#include "bvh/budget.hpp"

#include <vector>

namespace raypick::detail {

/// Its values never move, so adding one is always quick, and it can be freed a little at a time.
template <typename T>
class Pool {
public:
    T& add() {
        if (size_ % block_size == 0)
            blocks_.emplace_back().reserve(block_size);
        ++size_;
        return blocks_.back().emplace_back();
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    T& operator[](std::size_t i) { return blocks_[i / block_size][i % block_size]; }

    /// Returns whether all is freed. From the first call on, only `size` may be used.
    bool release(Budget& budget) {
        constexpr double cost_of_block = 10;
        for (; !blocks_.empty() && !budget.is_spent(); budget.spend(cost_of_block))
            blocks_.pop_back();
        return blocks_.empty();
    }

private:
    static constexpr std::size_t block_size = 256;

    std::vector<std::vector<T>> blocks_;
    std::size_t size_ = 0;
};

} // namespace raypick::detail
