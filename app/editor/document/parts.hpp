/// The tree of a model's parts: what moves together, and hiding and isolating.
#pragma once

#include "editor/edit_context.hpp"

#include <set>

namespace raypick::editor {

/// The part itself, the rest of its node, and all that hangs below that node.
[[nodiscard]] std::set<std::uint32_t> parts_moved_with(const OpenDocument& document, ObjectId id,
                                                       std::uint32_t part);

/// A part is asked about alone, whether or not its object is hidden. Its model or an animation may hide it.
[[nodiscard]] bool is_hidden(const OpenDocument& document, const draw::ObjectRef& ref);

enum class Shown { no, yes };

/// Each is one step to undo. Hidden things are neither drawn nor picked. `refs` is in the scene's order.
/// Showing takes back what the user hid. Only if that shows none of an object's `refs` does it overrule the
/// model.
void set_shown(const EditContext& context, const std::vector<draw::ObjectRef>& refs, Shown shown);
/// Hides all but the selected objects and parts.
void isolate_selection(const EditContext& context);
/// What a model hides itself, such as a collider, stays hidden.
void show_everything(const EditContext& context);

} // namespace raypick::editor
