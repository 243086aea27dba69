/// A set of a shape's pieces that is filled in the order of its tree and read in the order of their numbers.
#pragma once

#include "mesh/mesh_data.hpp"

#include <functional>

namespace raypick::detail {

class PieceMarks {
public:
    explicit PieceMarks(std::size_t piece_count) : marks_(piece_count) {}

    void set(std::uint32_t piece, bool is_marked) {
        marks_[piece] = static_cast<std::uint8_t>(is_marked);
        ++most_marked_;
    }
    void mark(std::span<const std::uint32_t> pieces);

    /// Unmarks each polygon that has an unmarked triangle which spoils it.
    void unmark_spoiled_polygons(const Topology& topology, const std::function<bool(std::uint32_t)>& spoils);

    /// In rising order, the polygons that have a marked triangle. With no polygons, the marked pieces.
    [[nodiscard]] std::vector<std::uint32_t> faces(const Topology& topology) const;

private:
    struct Run {
        std::uint32_t first;
        std::uint32_t end;
    };

    /// The first stretch of marked pieces from one on. It is empty when there are no more.
    [[nodiscard]] Run run_from(std::uint32_t piece) const;

    /// Bytes, not bits, so that marking is a store that waits for no load.
    std::vector<std::uint8_t> marks_;
    std::size_t most_marked_ = 0;
};

} // namespace raypick::detail
