/// Moving several objects and parts as one, by a gizmo or by the numbers of one of them.
#pragma once

#include "editor/document/placement.hpp"
#include "editor/document/selection.hpp"

namespace raypick::editor {

struct OpenDocument;

enum class TrsMember { translation, rotation, scale };

/// The selection as it stood when it was grabbed. Each move starts from there, so a drag never drifts.
class Grab {
public:
    Grab(const OpenDocument& document, const Selection& selection);

    void move(OpenDocument& document, const Motion& motion) const;
    /// Gives `leader` one member of a placement, and the others the same motion. Like a gizmo, it turns and
    /// scales about the center of them all.
    void place(OpenDocument& document, const draw::ObjectRef& leader, const io::Placement& placement,
               TrsMember member) const;
    /// The parts go back to where their models have them.
    void put_back(OpenDocument& document) const;

private:
    /// An object, and its parts that move; none means all of it.
    struct Held {
        Item item;
        std::set<std::uint32_t> parts{};
    };

    std::map<ObjectId, Held> held_;
    std::optional<Box> bounds_;
};

/// An object's placement in the world, or a part's in its object.
[[nodiscard]] io::Placement placement_of(const Item& item, const draw::ObjectRef& ref);

} // namespace raypick::editor
