#include "io/import/weld.hpp"

#include <array>
#include <bit>

namespace raypick::io {
namespace {

using VertexBits = std::array<std::uint64_t, 3>;

/// Adding 0 makes -0 the same as 0.
VertexBits bits_of(const Vec3& v) {
    return {std::bit_cast<std::uint64_t>(v.x + 0.0), std::bit_cast<std::uint64_t>(v.y + 0.0),
            std::bit_cast<std::uint64_t>(v.z + 0.0)};
}

std::uint64_t hash_of(const VertexBits& bits) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (const std::uint64_t word : bits) {
        // A double that was a float ends in zeros, which a product would carry into the slot.
        hash = (hash ^ word ^ word >> 32) * golden_ratio;
        hash ^= hash >> 32;
    }
    return hash;
}

} // namespace

Welded weld(std::span<const Vec3> vertices) {
    constexpr std::uint32_t vacant = 0xFFFFFFFF;
    std::vector<std::uint32_t> table(std::bit_ceil(vertices.size() + vertices.size() / 4 + 1), vacant);
    const std::size_t mask = table.size() - 1;
    Welded welded;
    welded.numbers.reserve(vertices.size());
    for (const Vec3& vertex : vertices) {
        const VertexBits bits = bits_of(vertex);
        std::size_t slot = hash_of(bits) & mask;
        while (table[slot] != vacant && bits_of(vertices[welded.sources[table[slot]]]) != bits)
            slot = (slot + 1) & mask;
        if (table[slot] == vacant) {
            table[slot] = static_cast<std::uint32_t>(welded.sources.size());
            welded.sources.push_back(static_cast<std::uint32_t>(welded.numbers.size()));
        }
        welded.numbers.push_back(table[slot]);
    }
    return welded;
}

} // namespace raypick::io
