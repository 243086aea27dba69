/// The one place that makes up for tinyobjloader's defects. It stands between the file and the reader.
///
/// Left alone, the reader drops a vertex after a byte order mark, takes `1,5` for 1 and any other bad number
/// for 0, and knows no continued lines, comments after a face, or spaces in a material file's name. Its
/// callbacks, which unlike its arrays keep polygons of over 255 corners, skip lines and points.
#pragma once

#include "io/stage.hpp"

#include <deque>
#include <streambuf>

namespace raypick::io {

enum class ObjElement { face, line, points };

struct ObjStatement {
    ObjElement element;
    std::size_t line;
};

/// Yields checked statements in their plainest form. Reading throws `Error` with the line and the cause.
class ObjSource : public std::streambuf {
public:
    /// `text` must outlive it.
    ObjSource(std::string_view text, Stage stage, Warnings& warnings);

    /// Lines and points reach the reader as faces. This tells what the next of those really is.
    ObjStatement take_statement();

    /// What follows each `mtllib` so far.
    [[nodiscard]] const std::vector<std::string>& material_files() const { return material_files_; }

    /// Hands over a color for each vertex, or none. The reader's callback drops them.
    [[nodiscard]] std::vector<Vec4f> take_colors();

    /// The vertices that are NaN, which the reader is given as zeros.
    [[nodiscard]] const std::vector<std::size_t>& missing() const { return missing_; }

private:
    int_type underflow() override;

    std::string_view next_line();
    void pass_statement(std::string_view line);
    void pass_vertex(std::string_view numbers);
    void pass_uv(std::string_view numbers);
    void pass_element(ObjElement element, std::string_view numbers);
    void skip_statement(std::string_view keyword);
    void warn_once(bool& warned, std::string_view text);
    [[noreturn]] void fail(std::string_view cause) const;

    std::string_view rest_;
    std::size_t size_;
    bool ends_mid_line_;
    Stage stage_;
    Warnings* warnings_;
    std::size_t line_ = 0;
    std::string joined_;
    std::string output_;
    std::deque<ObjStatement> statements_;
    std::vector<std::string> material_files_;
    std::size_t vertex_count_ = 0;
    std::vector<Vec4f> colors_;
    std::vector<std::size_t> missing_;
    bool warned_of_uv_ = false;
    bool warned_of_curves_ = false;
    bool warned_of_unknown_ = false;
    bool warned_of_short_face_ = false;
};

} // namespace raypick::io
