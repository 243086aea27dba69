// Picking by role. Each role takes a turn, in the order of precedence, and the first that has something in
// reach and in sight wins.
#pragma once

#include "scene/scene_data.hpp"

#include <raypick/picking/options.hpp>

namespace raypick::detail {

inline constexpr std::array roles_by_precedence{Role::overlay, Role::solid, Role::volume, Role::backdrop};

inline bool outranks(Role first, Role second) {
    return std::ranges::find(roles_by_precedence, first) < std::ranges::find(roles_by_precedence, second);
}

/// The roles whose surfaces hide what has this one.
inline Roles hiders_of(Role role) {
    return role == Role::overlay ? Roles{Role::overlay} : Roles{Role::solid, Role::backdrop};
}

inline Roles common_roles(Roles first, Roles second) {
    first.bits &= second.bits;
    return first;
}

/// The options, leaving out all but these roles.
inline QueryOptions narrowed(QueryOptions options, Roles roles) {
    options.roles = common_roles(options.roles, roles);
    return options;
}

inline Role role_of(const Scene& scene, const SceneHit& hit) {
    return entry_of(scene, hit.object).object.role;
}

/// One role's turn. Each of its options is the query's, narrowed to some roles.
struct RoleTurn {
    Role role;
    const QueryOptions& own;
    const QueryOptions& hiders;
    /// The only surfaces that can hide this role's and yet have not had their turn. Null if there are none.
    const QueryOptions* backdrops = nullptr;
};

/// The first hit that `find(turn)` gives.
template <typename Find>
std::optional<SceneHit> first_by_role(const Scene& scene, const QueryOptions& options, const Find& find) {
    const RoleCounts& counts = scene.detail_data().roles;
    if (counts.only_solids())
        return find(RoleTurn{Role::solid, options, options});
    QueryOptions own = options;
    QueryOptions hiders = options;
    QueryOptions backdrops = options;
    // Without a view, a turn's many rays pass by the billboards' trees, which mostly hold only overlays.
    const auto narrow = [&](QueryOptions& narrower, Roles roles) {
        narrower.roles = common_roles(options.roles, roles);
        const auto has_billboards = [&](Role role) {
            return narrower.roles.contains(role) && scene.detail_data().billboard_roles.has(role);
        };
        narrower.view = std::ranges::any_of(roles_by_precedence, has_billboards) ? options.view : nullptr;
    };
    narrow(backdrops, {Role::backdrop});
    const auto is_there = [&](Role role) { return counts.has(role) && options.roles.contains(role); };
    for (const Role role : roles_by_precedence) {
        if (!is_there(role))
            continue;
        narrow(own, {role});
        narrow(hiders, hiders_of(role));
        const bool is_among_backdrops =
            (role == Role::solid || role == Role::volume) && is_there(Role::backdrop);
        if (auto hit = find(RoleTurn{role, own, hiders, is_among_backdrops ? &backdrops : nullptr}))
            return hit;
    }
    return std::nullopt;
}

/// What a ray finds in one role's turn. At most one of the two is set.
struct Sighting {
    /// The nearest hit on that role.
    std::optional<SceneHit> seen{};
    /// The backdrop that hides that hit.
    std::optional<SceneHit> hider{};
};

[[nodiscard]] Sighting sighting_along(const Scene& scene, const Ray& ray, const RoleTurn& turn);

/// What a pick with no radius takes.
[[nodiscard]] std::optional<SceneHit> winner_along(const Scene& scene, const Ray& ray,
                                                   const QueryOptions& options);

} // namespace raypick::detail
