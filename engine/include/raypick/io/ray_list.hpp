/// Lists of rays as people, spreadsheets and pandas save them: one ray or segment to a row.
#pragma once

#include <raypick/geometry/shapes.hpp>

#include <memory>
#include <optional>
#include <streambuf>
#include <string>

namespace raypick::io {

class Table;

/// Reads no further than the row that it returns, so another program can hold a dialogue over a pipe.
class RayList {
public:
    /// Messages call the source `name`. It must outlive the list.
    RayList(std::streambuf& source, std::string name);
    ~RayList();

    /// None at the end. Throws `Error` with the name, the line and the cause.
    [[nodiscard]] std::optional<Ray> next();

    /// Whether `next` can start without waiting for input.
    [[nodiscard]] bool has_input_ready();

private:
    bool read_line();

    std::streambuf* source_;
    std::string name_;
    std::unique_ptr<Table> table_;
    std::string line_;
    bool after_carriage_return_ = false;
};

} // namespace raypick::io
