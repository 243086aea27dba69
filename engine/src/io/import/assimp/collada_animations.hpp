/// Plays COLLADA's animations from the file's own curves.
#pragma once

#include "io/import/assimp/collada_document.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io::collada {

/// An animation that cannot be played rightly has a `refusal`.
struct Animations {
    /// The whole file is one, unless it drives a property twice. Then each outermost `<animation>` is one.
    std::vector<ImportedAnimation> takes{};
    std::vector<ImportedAnimation> clips{};
};

/// `nodes` has the element of each of the model's nodes.
[[nodiscard]] Animations read_animations(const Document& document, std::span<const Element> nodes);

/// Saved scenes choose an animation by the name or the number that Assimp gives it. So this returns a take
/// for each of those `names`, and the clips as well.
[[nodiscard]] std::vector<ImportedAnimation> list_animations(Animations animations,
                                                             const std::vector<std::string>& names);

} // namespace raypick::io::collada
