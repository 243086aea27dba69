#include "io/import/obj/obj_source.hpp"

#include "io/import/text_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace raypick::io {
namespace {

/// These statements change no polygon, line or point.
constexpr std::array<std::string_view, 31> harmless_keywords{
    "vn",     "vp",    "vw",       "vc",   "s",          "mg",        "t",     "usemap",
    "maplib", "bevel", "c_interp", "lod",  "d_interp",   "ctech",     "stech", "cstype",
    "deg",    "bmat",  "step",     "parm", "shadow_obj", "trace_obj", "trim",  "hole",
    "scrv",   "sp",    "end",      "con",  "curv2",      "res",       "cdc"};

} // namespace

ObjSource::ObjSource(std::string_view text, Stage stage, Warnings& warnings)
    : rest_{plain_text(text)}, size_{text.size()},
      ends_mid_line_{!text.ends_with('\n') && !text.ends_with('\r')}, stage_{std::move(stage)},
      warnings_{&warnings} {
    if (rest_.find('\0') != std::string_view::npos)
        throw Error{"it holds NUL bytes, so it is not the text of an OBJ model"};
}

ObjStatement ObjSource::take_statement() {
    const ObjStatement statement = statements_.at(0);
    statements_.pop_front();
    return statement;
}

ObjSource::int_type ObjSource::underflow() {
    constexpr std::size_t chunk = std::size_t{1} << 18;
    stage_.report(size_ - rest_.size(), size_);
    output_.clear();
    while (!rest_.empty() && output_.size() < chunk)
        pass_statement(next_line());
    setg(output_.data(), output_.data(), output_.data() + output_.size());
    return output_.empty() ? traits_type::eof() : traits_type::to_int_type(output_.front());
}

std::string_view ObjSource::next_line() {
    const auto take = [this] {
        ++line_;
        return trimmed(without_byte_order_mark(take_line(rest_)));
    };
    // A comment may well end in a Windows folder.
    const auto continues = [](std::string_view text) {
        return text.ends_with('\\') && text.find('#') == std::string_view::npos;
    };
    std::string_view line = take();
    if (!continues(line))
        return line;
    joined_.clear();
    for (; continues(line); line = take())
        joined_.append(line.substr(0, line.size() - 1)).push_back(' ');
    return joined_.append(line);
}

void ObjSource::pass_statement(std::string_view line) {
    const std::string keyword = lower_case(take_word(line));
    if (keyword.empty() || keyword.front() == '#')
        return;
    const char letter = keyword.size() == 1 ? keyword.front() : ' ';
    if (letter == 'v')
        pass_vertex(without_comment(line));
    else if (keyword == "vt")
        pass_uv(without_comment(line));
    else if (letter == 'f' || keyword == "fo")
        pass_element(ObjElement::face, without_comment(line));
    else if (letter == 'l')
        pass_element(ObjElement::line, without_comment(line));
    else if (letter == 'p')
        pass_element(ObjElement::points, without_comment(line));
    else if (letter == 'g' || letter == 'o')
        output_.append("o ").append(trimmed(line)).push_back('\n');
    else if (keyword == "usemtl")
        output_.append("usemtl ").append(trimmed(line)).push_back('\n');
    else if (keyword == "mtllib")
        material_files_.emplace_back(trimmed(line));
    else
        skip_statement(keyword);
}

void ObjSource::pass_vertex(std::string_view numbers) {
    output_ += 'v';
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view word = take_word(numbers);
        const bool is_number = is_decimal(word);
        if (!is_number && !to_coordinate(word))
            fail(word.empty() ? "a vertex needs three numbers" : why_not_decimal(word));
        if (!is_number)
            missing_.push_back(vertex_count_);
        output_ += ' ';
        output_ += is_number ? word : "0";
    }
    output_ += '\n';
    ++vertex_count_;
    if (numbers.empty())
        return;
    const std::array color{to_number(take_word(numbers)), to_number(take_word(numbers)),
                           to_number(take_word(numbers))};
    if (color[0] && color[1] && color[2]) {
        colors_.resize(vertex_count_, Vec4f{1});
        colors_.back() = {*color[0], *color[1], *color[2], 1};
    }
}

std::vector<Vec4f> ObjSource::take_colors() {
    colors_.resize(colors_.empty() ? 0 : vertex_count_, Vec4f{1});
    rescale_byte_colors(colors_);
    return std::move(colors_);
}

void ObjSource::pass_uv(std::string_view numbers) {
    output_ += "vt";
    for (int axis = 0; axis < 2; ++axis) {
        const std::string_view word = take_word(numbers);
        const bool is_number = is_decimal(word);
        if (!is_number && !word.empty())
            warn_once(warned_of_uv_, why_not_decimal(word) + "; such a UV is read as 0");
        output_.append(" ").append(is_number ? word : "0");
    }
    output_ += '\n';
}

void ObjSource::pass_element(ObjElement element, std::string_view numbers) {
    output_ += 'f';
    std::size_t count = 0;
    for (std::string_view word = take_word(numbers); !word.empty(); word = take_word(numbers), ++count) {
        const char* const first = word.data() + (word.front() == '+' ? 1 : 0);
        const char* const end = word.data() + word.size();
        int vertex = 0;
        const char* const stop = std::from_chars(first, end, vertex).ptr;
        if (vertex == 0 || (stop != end && *stop != '/'))
            fail(fmt::format("{} is not a vertex number; they count from 1", in_quotes(word)));
        output_ += ' ';
        output_.append(first, stop - first);
        if (int uv = 0; stop != end) {
            const char* const uv_end = std::from_chars(stop + 1, end, uv).ptr;
            output_.append(stop, uv == 0 ? 0 : uv_end - stop);
        }
    }
    if (count == 0)
        fail("the statement names no vertex");
    if (element == ObjElement::face && count < 3) {
        if (rest_.empty() && ends_mid_line_)
            fail("a face needs three corners");
        warn_once(warned_of_short_face_, "a face with under three corners is never hit");
    }
    output_ += '\n';
    statements_.push_back({element, line_});
}

void ObjSource::skip_statement(std::string_view keyword) {
    if (std::find(harmless_keywords.begin(), harmless_keywords.end(), keyword) != harmless_keywords.end())
        return;
    // Skipping a mistyped vertex or face would shift the numbers of all that follow.
    const bool mistyped = (keyword[0] == 'v' || keyword[0] == 'f') && (keyword[1] < 'a' || keyword[1] > 'z');
    if (mistyped)
        fail(fmt::format("{} needs a plain space after its first letter", in_quotes(keyword)));
    if (keyword == "curv" || keyword == "surf")
        warn_once(warned_of_curves_, "free-form curves and surfaces are left out; export polygons");
    else
        warn_once(warned_of_unknown_, fmt::format("unknown statement {} is ignored", in_quotes(keyword)));
}

void ObjSource::warn_once(bool& warned, std::string_view text) {
    if (!std::exchange(warned, true))
        warnings_->push_back(fmt::format("line {}: {}", line_, text));
}

void ObjSource::fail(std::string_view cause) const {
    const bool cut_off = rest_.empty() && ends_mid_line_;
    throw Error{fmt::format("line {}: {}{}", line_, cause, cut_off ? "; the file may be cut off" : "")};
}

} // namespace raypick::io
