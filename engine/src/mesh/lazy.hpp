// A value that is made on first use, by whichever thread asks first.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace raypick::detail {

/// A copy shares the value if it has been made, and otherwise makes its own.
template <typename T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy& other) noexcept { share(other); }
    Lazy& operator=(const Lazy& other) noexcept {
        if (this != &other)
            share(other);
        return *this;
    }
    ~Lazy() = default;

    template <typename Make>
    const T& get(const Make& make) const {
        if (!is_made_.load(std::memory_order_acquire)) [[unlikely]] {
            const std::scoped_lock lock{mutex_};
            if (!value_)
                value_ = std::make_shared<const T>(make());
            is_made_.store(true, std::memory_order_release);
        }
        return *value_;
    }

private:
    void share(const Lazy& other) {
        value_ = other.is_made_.load(std::memory_order_acquire) ? other.value_ : nullptr;
        is_made_.store(value_ != nullptr, std::memory_order_relaxed);
    }

    mutable std::atomic<bool> is_made_{false};
    mutable std::shared_ptr<const T> value_;
    mutable std::mutex mutex_;
};

} // namespace raypick::detail
