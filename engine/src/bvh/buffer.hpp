#pragma once

#include <cstddef>
#include <memory>

namespace raypick::detail {

/// A fixed array that starts unwritten. `std::vector` would first fill it, which for a large tree is a pass
/// over gigabytes on one thread.
template <typename T>
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t size) : values_{new T[size]}, size_{size} {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
    [[nodiscard]] T* data() { return values_.get(); }
    [[nodiscard]] const T* data() const { return values_.get(); }
    T& operator[](std::size_t i) { return values_[i]; }
    const T& operator[](std::size_t i) const { return values_[i]; }

private:
    std::unique_ptr<T[]> values_;
    std::size_t size_ = 0;
};

} // namespace raypick::detail
