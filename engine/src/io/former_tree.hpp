/// Describes the node tree that release 0.2 made of a model, since the scenes that it saved hold paths in it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace raypick::detail {

struct FormerTree {
    /// By node, or empty if no name has changed. The nodes that 0.2 lacked come last, and have no entry.
    std::vector<std::string> names{};
    /// From a node to each new node whose faces were in its part.
    std::multimap<std::uint32_t, std::uint32_t> split_off{};
    /// Its lengths were this many times today's.
    double scale = 1;
};

} // namespace raypick::detail
