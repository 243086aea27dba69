#include "mesh/checks.hpp"

#include "mesh/simd/reductions.hpp"

#include <raypick/error.hpp>

#include <functional>

namespace raypick::detail {

void check_one_each(std::size_t owner_count, std::string_view owners, std::size_t thing_count,
                    std::string_view things) {
    if (owner_count != thing_count)
        throw Error{"there are " + std::to_string(owner_count) + " " + std::string{owners} + ", but " +
                    std::to_string(thing_count) + " " + std::string{things} + " were given"};
}

void check_index_range(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
    if (indices.empty() || greatest_index(indices) < vertex_count)
        return;
    const auto bad =
        std::ranges::find_if(indices, [&](std::uint32_t index) { return index >= vertex_count; });
    throw Error{"index " + std::to_string(*bad) + ", at place " + std::to_string(bad - indices.begin()) +
                ", is out of range: there are " + std::to_string(vertex_count) + " vertices"};
}

void check_rising(std::span<const std::uint32_t> indices, std::string_view owner) {
    if (const auto bad = std::ranges::adjacent_find(indices, std::greater_equal{}); bad != indices.end())
        throw Error{"the indices of " + std::string{owner} + " must rise, but " + std::to_string(bad[1]) +
                    " follows " + std::to_string(bad[0])};
}

void check_primitive_count(std::size_t index_count, std::size_t per_primitive, std::string_view primitives) {
    if (index_count % per_primitive != 0)
        throw Error{std::string{primitives} + " take " + std::to_string(per_primitive) +
                    " corners each, but " + std::to_string(index_count) + " were given"};
    if (index_count / per_primitive > max_primitives)
        throw Error{"there are " + std::to_string(index_count / per_primitive) + " " +
                    std::string{primitives} + ", past the limit of " + std::to_string(max_primitives)};
}

} // namespace raypick::detail
