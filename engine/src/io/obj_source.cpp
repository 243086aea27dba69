#include "io/obj_source.hpp"

#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace raypick::io {
namespace {

/// Of the format's statements, those that change no polygon, line or point.
constexpr std::array<std::string_view, 32> harmless_keywords{
    "vn",     "vt",     "vp",    "vw",       "vc",   "s",          "mg",        "t",
    "usemap", "maplib", "bevel", "c_interp", "lod",  "d_interp",   "ctech",     "stech",
    "cstype", "deg",    "bmat",  "step",     "parm", "shadow_obj", "trace_obj", "trim",
    "hole",   "scrv",   "sp",    "end",      "con",  "curv2",      "res",       "cdc"};

} // namespace

ObjSource::ObjSource(std::string_view text, Stage stage, Warnings& warnings)
    : rest_{text}, size_{text.size()}, ends_mid_line_{!text.ends_with('\n') && !text.ends_with('\r')},
      stage_{std::move(stage)}, warnings_{&warnings} {
    refuse_utf16(text);
    // Some writers pad the file with NULs, or end it with Ctrl-Z.
    rest_ = rest_.substr(0, rest_.find_last_not_of(std::string_view{"\0\x1a", 2}) + 1);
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
    stage_.reach(size_ - rest_.size(), size_);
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
        if (!is_decimal(word))
            fail(word.empty() ? "a vertex needs three numbers" : why_not_decimal(word));
        output_ += ' ';
        output_ += word;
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
