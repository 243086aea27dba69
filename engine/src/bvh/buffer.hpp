// An uninitialised copy-on-write array, for the large buffers of a BVH.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

namespace raypick::detail {

/// Where the system gives large pages on request, asks for them. They are quicker to fill and to reach.
void prefer_large_pages(std::span<std::byte> memory);

/// Where the system allows it, gives back the large pages that end between `from` and the end of `memory`.
/// All of `memory` loses its contents.
void discard_pages(std::span<std::byte> memory, std::size_t from);

/// Whether no other pointer shares the object, which may then be written. Releasing the copy orders those
/// writes after the reads of a thread that has just let go, as `use_count` alone would not.
template <typename T>
bool is_sole_owner(const std::shared_ptr<T>& pointer) {
    return pointer.use_count() == 1 && std::shared_ptr<T>{pointer} != nullptr;
}

/// A fixed array that starts unwritten. `std::vector` would first fill it, which for a large tree is a pass
/// over gigabytes on one thread. Copies share the values, so write only to a new or an unshared one.
template <typename T>
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t size) : values_{new T[size]}, size_{size} {
        prefer_large_pages(std::as_writable_bytes(std::span{data(), size}));
    }

    void unshare() {
        if (is_sole_owner(values_))
            return;
        Buffer copy{size_};
        std::copy_n(data(), size_, copy.data());
        *this = std::move(copy);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
    [[nodiscard]] T* data() { return values_.get(); }
    [[nodiscard]] const T* data() const { return values_.get(); }
    T& operator[](std::size_t i) { return data()[i]; }
    const T& operator[](std::size_t i) const { return data()[i]; }

private:
    std::shared_ptr<T[]> values_;
    std::size_t size_ = 0;
};

} // namespace raypick::detail
