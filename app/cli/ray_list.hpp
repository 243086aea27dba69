/// Lists of rays as people and spreadsheets save them: an origin and a direction to a line.
#pragma once

#include "cli/ray_columns.hpp"

#include <raypick/geometry/shapes.hpp>

#include <optional>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::cli {

inline constexpr std::size_t longest_ray_line = std::size_t{1} << 16;

/// Reads no further than the line that it returns, so another program can hold a dialogue over a pipe.
class RayList {
public:
    /// Messages call the source `name`.
    RayList(std::streambuf& source, std::string name);

    /// None at the end. Throws `Error` with the name, the line and the cause.
    [[nodiscard]] std::optional<Ray> next();

    /// Whether `next` can start without waiting for input.
    [[nodiscard]] bool has_input_ready();

private:
    bool read_line();
    void split_line();
    [[nodiscard]] bool is_heading() const;
    void read_heading();
    void check_separators() const;
    [[nodiscard]] Ray parse_ray() const;
    [[noreturn]] void fail(std::string_view cause) const;

    std::streambuf* source_;
    std::string name_;
    std::string line_;
    std::size_t line_number_ = 0;
    bool after_carriage_return_ = false;
    std::vector<std::string_view> fields_;
    /// What stands between each field and the next.
    std::vector<std::string_view> gaps_;
    RayColumns columns_;
    std::size_t headings_ = 0;
    std::size_t rays_ = 0;
};

} // namespace raypick::cli
