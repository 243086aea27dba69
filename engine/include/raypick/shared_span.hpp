/// A read-only list that is cheap to copy.
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace raypick {

/// A span that keeps a vector that it is given alive. Its copies share that vector.
template <typename Value>
class SharedSpan : public std::span<const Value> {
public:
    SharedSpan() = default;
    SharedSpan(std::vector<Value> values)
        : SharedSpan(std::make_shared<const std::vector<Value>>(std::move(values))) {}
    SharedSpan(std::initializer_list<Value> values) : SharedSpan(std::vector<Value>(values)) {}
    /// The values must outlive it and its copies.
    SharedSpan(std::span<const Value> borrowed) : std::span<const Value>{borrowed} {}

private:
    explicit SharedSpan(std::shared_ptr<const std::vector<Value>> owned)
        : std::span<const Value>{*owned}, owner_{std::move(owned)} {}

    std::shared_ptr<const std::vector<Value>> owner_;
};

} // namespace raypick
