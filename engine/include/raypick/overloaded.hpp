/// Visitors with a case for every alternative of a variant, so that a new shape stops the build wherever it
/// needs one.
#pragma once

#include <concepts>

namespace raypick {

template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Lets one case serve the alternatives that it names. A bare `auto` would also take those that are added
/// later.
template <typename T, typename... Alternatives>
concept OneOf = (std::same_as<T, Alternatives> || ...);

} // namespace raypick
