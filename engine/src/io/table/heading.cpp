#include "io/table/heading.hpp"

#include "io/table/cells.hpp"
#include "io/text.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace raypick::io {
namespace {

/// The last three are the points of a pair, such as x0 and x1. They count only for lack of a plainer name.
enum class VectorRole { unknown, origin, direction, end, point_0, point_1, point_2 };

bool is_among(std::string_view word, std::string_view choices) {
    while (!choices.empty())
        if (take_word(choices) == word)
            return true;
    return false;
}

VectorRole role_of(std::string_view stem) {
    if (stem.starts_with("ray"))
        stem.remove_prefix(3);
    for (const std::string_view suffix : {"point", "pos", "position", "vector"})
        if (stem.ends_with(suffix) && stem != suffix)
            stem.remove_suffix(suffix.size());
    if (stem.empty() || is_among(stem, "o orig origin from start p pos position point coord coordinate"))
        return VectorRole::origin;
    if (is_among(stem, "d dir direction"))
        return VectorRole::direction;
    if (is_among(stem, "to end target"))
        return VectorRole::end;
    for (const std::string_view prefix : {"point", "pos", "pt", "p"})
        if (stem.size() == prefix.size() + 1 && stem.starts_with(prefix))
            stem.remove_prefix(prefix.size());
    if (is_among(stem, "0 a s src source begin near eye"))
        return VectorRole::point_0;
    if (is_among(stem, "1 b e dst dest destination stop finish far"))
        return VectorRole::point_1;
    return stem == "2" ? VectorRole::point_2 : VectorRole::unknown;
}

/// Drops a unit, and the ".1" that pandas adds to a repeated name.
std::string plain_name(std::string_view cell) {
    std::string words = lower_case(cell.substr(0, cell.size() - (cell.ends_with(".1") ? 2 : 0)));
    std::ranges::replace_if(words, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, ' ');
    std::string name;
    for (std::string_view rest = words; !rest.empty();)
        if (const std::string_view word = take_word(rest); name.empty() || !is_unit_name(word))
            name += word;
    return name;
}

using VectorColumns = std::array<std::size_t, 3>;
using VectorsByRole = std::map<VectorRole, std::vector<VectorColumns>>;

/// The axis ends a name, as in "dirx", or starts it, as in "x0".
VectorsByRole vectors_by_axis(const ColumnNames& names) {
    std::map<std::string, std::array<std::vector<std::size_t>, 3>> by_stem;
    for (std::size_t column = 0; column < names.size(); ++column) {
        std::string stem = names[column];
        const std::size_t place = stem.find_last_of("xyz") + 1 == stem.size() ? stem.size() - 1 : 0;
        if (stem.empty() || stem[place] < 'x')
            continue;
        const auto axis = static_cast<std::size_t>(stem[place] - 'x');
        stem.erase(place, 1);
        by_stem[role_of(stem) == VectorRole::direction ? "d" : stem][axis].push_back(column);
    }
    VectorsByRole vectors;
    for (const auto& [stem, axes] : by_stem) {
        const auto& [xs, ys, zs] = axes;
        for (std::size_t i = 0; i < zs.size() && xs.size() == zs.size() && ys.size() == zs.size(); ++i)
            // In "x y z x y z", the second three are the direction, as they are with no heading.
            vectors[stem.empty() && i == 1 ? VectorRole::direction : role_of(stem)].push_back(
                {xs[i], ys[i], zs[i]});
    }
    return vectors;
}

/// A name with no axis stands over one cell that holds a vector, or over three merged cells.
VectorsByRole whole_vectors(const ColumnNames& names) {
    VectorsByRole vectors;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::size_t step = i + 2 < names.size() && names[i + 1].empty() && names[i + 2].empty() ? 1 : 0;
        if (names[i].size() > 1 && names[i] != "ray")
            vectors[role_of(names[i])].push_back({i, i + step, i + 2 * step});
    }
    return vectors;
}

std::optional<Columns> choose_columns(VectorsByRole vectors, const ColumnNames& names, RowKind kind) {
    using enum VectorRole;
    Columns columns{{}, names.size(), vectors[direction].empty() ? RayTarget::end : RayTarget::direction};
    const auto take_one = [&](int first, std::initializer_list<VectorRole> roles) {
        const auto role = std::ranges::find_if(roles, [&](VectorRole one) { return !vectors[one].empty(); });
        if (role == roles.end() || vectors[*role].size() != 1)
            return false;
        std::ranges::copy(vectors[*role][0], columns.places.begin() + first);
        return vectors.erase(*role) > 0;
    };
    if (kind == RowKind::point
            ? !take_one(0, {origin})
            : !take_one(0, {origin, point_0, point_1}) || !take_one(3, {direction, end, point_1, point_2}))
        return std::nullopt;
    // A column with no name only pads the heading, unless it is the first, which is an index.
    const auto used = std::span{columns.places}.first(static_cast<std::size_t>(kind));
    for (std::size_t i = 0; i < names.size(); ++i)
        columns.is_bare &= std::ranges::count(used, i) > 0 || (i > 0 && names[i].empty());
    return columns;
}

} // namespace

bool is_unit_name(std::string_view name) {
    return is_among(name, "m mm cm km in ft meter meters metre metres feet");
}

bool is_prose(const ColumnNames& names) {
    return std::ranges::any_of(names, [](const std::string& name) {
        return is_among(name, "the of for and with is are by on at this") || to_number(name);
    });
}

ColumnNames column_names(std::string_view line, char delimiter) {
    Cells cells;
    split_cells(line, delimiter, cells);
    ColumnNames names;
    // Between blanks, a unit belongs to the name before it, and so do the axes in "origin x y z".
    std::string vector;
    for (const std::string_view cell : cells) {
        const std::string name = plain_name(cell);
        if (delimiter != ' ') {
            names.push_back(name);
        } else if (is_among(name, "x y z") && !vector.empty()) {
            if (names.back() == vector)
                names.pop_back();
            names.push_back(vector + name);
            vector = name == "z" ? "" : vector;
        } else if (names.empty() || !(cell.starts_with('[') || cell.starts_with('(') || is_unit_name(name))) {
            names.push_back(name);
            const VectorRole role = role_of(name);
            // A "point" is more often a column of numbers of its own.
            vector =
                name.size() > 1 && role != VectorRole::unknown && !is_among(name, "point ray") ? name : "";
        }
    }
    return names;
}

std::optional<Columns> find_columns(ColumnNames names, const ColumnNames& groups, RowKind kind) {
    const auto named = [](const ColumnNames& list) {
        return std::ssize(list) - std::ranges::count(list, "");
    };
    if (kind == RowKind::ray && groups.size() == names.size() && named(groups) > 1 &&
        std::ranges::count(names, "x") > 1)
        for (std::size_t i = 0, group = 0; i < names.size(); ++i) {
            group = groups[i].empty() ? group : i;
            names[i].insert(0, groups[group]);
        }
    if (auto columns = choose_columns(vectors_by_axis(names), names, kind))
        return columns;
    // Six names are those of six numbers.
    return kind == RowKind::ray && named(names) != 6 ? choose_columns(whole_vectors(names), names, kind)
                                                     : std::nullopt;
}

} // namespace raypick::io
