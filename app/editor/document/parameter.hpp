/// A lesson's own numbers, in the form that links and the undo history keep.
#pragma once

#include <raypick/geometry/shapes.hpp>

#include <string_view>
#include <type_traits>
#include <variant>

namespace raypick::editor {

/// Points to one of a lesson's own numbers, under a name that stays the same, so that it can be stored.
struct Parameter {
    using Value = std::variant<bool, int, double, Vec3>;
    /// Turning a page is no edit, so it is undone only together with an edit that it caused.
    enum class Change { edit, navigation };

    std::string_view name;
    std::variant<bool*, int*, double*, Vec3*> value;
    /// A link with a number outside this range is refused. An index or a count must narrow it.
    double least = -1e9;
    double most = 1e9;
    Change change = Change::edit;

    [[nodiscard]] Value get() const {
        return std::visit([](const auto* held) { return Value{*held}; }, value);
    }
    /// It takes what `get` gave.
    void set(const Value& to) const {
        std::visit([&](auto* held) { *held = std::get<std::remove_pointer_t<decltype(held)>>(to); }, value);
    }
};

} // namespace raypick::editor
