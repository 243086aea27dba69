#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace raypick::detail {

/// Where the system gives large pages on request, asks for them. They are quicker to fill and to reach.
void prefer_large_pages(std::span<std::byte> memory);

/// A fixed array that starts unwritten. `std::vector` would first fill it, which for a large tree is a pass
/// over gigabytes on one thread.
template <typename T>
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t size) : values_{new T[size]}, size_{size} {
        prefer_large_pages(std::as_writable_bytes(std::span{data(), size}));
    }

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
