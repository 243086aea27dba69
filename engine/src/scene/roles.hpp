// The roles' names, and a count of the parts that have each.
#pragma once

#include <raypick/scene/object.hpp>

#include <array>

namespace raypick::detail {

/// In the order of `Role`.
inline constexpr std::array<std::string_view, 4> role_names{"solid", "overlay", "volume", "backdrop"};

class RoleCounts {
public:
    void add(Role role) { ++counts_[static_cast<std::size_t>(role)]; }
    void remove(Role role) { --counts_[static_cast<std::size_t>(role)]; }

    [[nodiscard]] bool has(Role role) const { return counts_[static_cast<std::size_t>(role)] > 0; }
    [[nodiscard]] bool only_solids() const {
        return !has(Role::overlay) && !has(Role::volume) && !has(Role::backdrop);
    }

private:
    std::array<std::size_t, role_names.size()> counts_{};
};

} // namespace raypick::detail
