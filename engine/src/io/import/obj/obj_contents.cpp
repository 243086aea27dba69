#include "io/import/obj/obj_contents.hpp"

#include "io/import/text_lines.hpp"

#include <algorithm>
#include <charconv>

namespace raypick::io {
namespace {

/// These statements change no polygon, line or point.
constexpr std::array<std::string_view, 30> harmless_keywords{
    "vn",         "vp",        "vw",       "vc",    "s",     "mg",     "t",   "usemap", "maplib", "bevel",
    "c_interp",   "lod",       "d_interp", "ctech", "stech", "cstype", "deg", "bmat",   "step",   "parm",
    "shadow_obj", "trace_obj", "trim",     "hole",  "scrv",  "sp",     "end", "con",    "curv2",  "res"};

/// The last four are from before version 3.0 of the format.
constexpr std::array<std::string_view, 6> free_form_keywords{"curv", "surf", "bsp", "bzp", "cdc", "cdp"};

class ObjParser {
public:
    ObjParser(std::string_view text, Warnings& warnings)
        : rest_{plain_text(text)}, ends_mid_line_{!text.ends_with('\n') && !text.ends_with('\r')},
          warnings_{&warnings} {}

    ObjContents parse(const LoadStep& step) {
        if (rest_.find('\0') != std::string_view::npos)
            throw Error{"it holds NUL bytes, so it is not the text of an OBJ model"};
        for (std::size_t size = rest_.size(), count = 0; !rest_.empty(); ++count) {
            if (count % lines_between_reports == 0)
                step.report(size - rest_.size(), size);
            read_statement(next_line());
        }
        ImportedVertices& vertices = contents_.vertices;
        if (highest_vertex_ > vertices.positions.size())
            throw Error{fmt::format("line {}: there is no vertex {}; the file has {}", highest_vertex_line_,
                                    highest_vertex_, vertices.positions.size())};
        if (!vertices.colors.empty())
            vertices.colors.resize(vertices.positions.size(), Vec4f{1});
        rescale_byte_colors(vertices.colors);
        return std::move(contents_);
    }

private:
    enum class Element { face, line, points };

    std::string_view next_line() {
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

    void read_statement(std::string_view line) {
        const std::string lowered = lower_case(take_word(line));
        const std::string_view keyword = lowered;
        if (keyword == "v")
            add_vertex(without_comment(line));
        else if (keyword == "vt")
            add_uv(without_comment(line));
        else if (keyword == "f" || keyword == "fo")
            add_element(Element::face, without_comment(line));
        else if (keyword == "l")
            add_element(Element::line, without_comment(line));
        else if (keyword == "p")
            add_element(Element::points, without_comment(line));
        else if (keyword == "g" || keyword == "o")
            start_group(trimmed(line));
        else if (keyword == "usemtl")
            use_material(std::string{trimmed(line)});
        else if (keyword == "mtllib")
            contents_.material_files.emplace_back(trimmed(line));
        else if (!keyword.empty() && keyword.front() != '#')
            skip_statement(lowered);
    }

    void add_vertex(std::string_view numbers) {
        ImportedVertices& vertices = contents_.vertices;
        Vec3& position = vertices.positions.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = take_word(numbers);
            const std::optional<double> coordinate = to_coordinate(word);
            if (!coordinate)
                fail(word.empty() ? "a vertex needs three numbers" : why_not_decimal(word));
            position[axis] = *coordinate;
        }
        if (numbers.empty())
            return;
        const std::array color{to_number(take_word(numbers)), to_number(take_word(numbers)),
                               to_number(take_word(numbers))};
        if (color[0] && color[1] && color[2]) {
            vertices.colors.resize(vertices.positions.size(), Vec4f{1});
            vertices.colors.back() = {*color[0], *color[1], *color[2], 1};
        }
    }

    void add_uv(std::string_view numbers) {
        Vec2f& uv = contents_.uvs.emplace_back();
        for (int axis = 0; axis < 2; ++axis) {
            const std::string_view word = take_word(numbers);
            const std::optional<double> number = to_number(word);
            if (!number && !word.empty() && !std::exchange(contents_.has_bad_uv, true))
                warn(why_not_decimal(word) + "; such a UV is read as 0");
            uv[axis] = static_cast<float>(number.value_or(0));
        }
    }

    void add_element(Element element, std::string_view corners) {
        ObjGroup& group = contents_.groups.back();
        Primitives& to = group.primitives;
        std::uint32_t count = 0;
        std::uint32_t previous = 0;
        for (std::string_view word = take_word(corners); !word.empty(); word = take_word(corners), ++count) {
            const std::uint32_t vertex = take_vertex(word);
            if (element == Element::face)
                add_corner(vertex, word);
            else if (element == Element::points)
                to.points.push_back(vertex);
            else if (count > 0)
                to.segment_ends.insert(to.segment_ends.end(), {previous, vertex});
            previous = vertex;
        }
        if (count == 0)
            fail("the statement names no vertex");
        ++group.material_uses[material_];
        if (element != Element::face)
            return;
        if (count < 3 && is_cut_off())
            fail("a face needs three corners");
        if (count < 3 && !std::exchange(warned_of_short_face_, true))
            warn("a face with under three corners is never hit");
        to.polygon_sizes.push_back(count);
        to.polygon_materials.push_back(material_);
    }

    /// Takes the first number off a corner such as `7/2/5`. It counts from 1, or back from the latest vertex.
    std::uint32_t take_vertex(std::string_view& corner) {
        const char* const end = corner.data() + corner.size();
        int written = 0;
        const char* const stop =
            std::from_chars(corner.data() + (corner.front() == '+' ? 1 : 0), end, written).ptr;
        if (written == 0 || (stop != end && *stop != '/'))
            fail(fmt::format("{} is not a vertex number; they count from 1", in_quotes(corner)));
        corner.remove_prefix(stop - corner.data());
        const auto so_far = static_cast<std::int64_t>(contents_.vertices.positions.size());
        if (written < -so_far)
            throw Error{
                fmt::format("line {}: there is no vertex {}; only {} come before", line_, written, so_far)};
        const auto vertex = static_cast<std::uint32_t>(written < 0 ? so_far + written : written - 1);
        if (vertex >= highest_vertex_) {
            highest_vertex_ = vertex + 1;
            highest_vertex_line_ = line_;
        }
        return vertex;
    }

    /// `rest` is what follows the vertex's number, such as `/2/5`.
    void add_corner(std::uint32_t vertex, std::string_view rest) {
        ObjGroup& group = contents_.groups.back();
        group.primitives.corners.push_back(vertex);
        int written = 0;
        if (!rest.empty())
            std::from_chars(rest.data() + 1, rest.data() + rest.size(), written);
        if (written == 0)
            return;
        const std::int64_t number =
            written < 0 ? static_cast<std::int64_t>(contents_.uvs.size()) + written + 1 : written;
        group.corner_uvs.resize(group.primitives.corners.size());
        group.corner_uvs.back() = number > 0 ? static_cast<std::uint32_t>(number) : UINT32_MAX;
    }

    void start_group(std::string_view name) {
        if (!contents_.groups.back().primitives.empty()) {
            check_part_count(contents_.groups.size());
            contents_.groups.emplace_back();
        }
        if (!name.empty())
            contents_.groups.back().name = name;
    }

    void use_material(const std::string& name) {
        const auto [entry, is_new] =
            material_numbers_.try_emplace(name, static_cast<std::uint32_t>(contents_.material_names.size()));
        if (is_new)
            contents_.material_names.push_back(name);
        material_ = entry->second;
    }

    void skip_statement(const std::string& keyword) {
        if (std::find(harmless_keywords.begin(), harmless_keywords.end(), keyword) != harmless_keywords.end())
            return;
        // Skipping a mistyped vertex or face would shift the numbers of all that follow.
        if ((keyword[0] == 'v' || keyword[0] == 'f') && (keyword[1] < 'a' || keyword[1] > 'z'))
            fail(fmt::format("{} needs a plain space after its first letter", in_quotes(keyword)));
        if (std::ranges::count(free_form_keywords, keyword) > 0)
            fail("it holds free-form curves or surfaces, which raypick does not read; export them as "
                 "polygons");
        if (keyword == "call")
            fail("\"call\" includes another file, which raypick does not read; export the model as one file");
        if (!std::exchange(warned_of_unknown_, true))
            warn(fmt::format("unknown statement {} is ignored", in_quotes(keyword)));
    }

    [[nodiscard]] bool is_cut_off() const { return rest_.empty() && ends_mid_line_; }

    void warn(std::string_view text) { warnings_->push_back(fmt::format("line {}: {}", line_, text)); }

    [[noreturn]] void fail(std::string_view cause) const {
        throw Error{
            fmt::format("line {}: {}{}", line_, cause, is_cut_off() ? "; the file may be cut off" : "")};
    }

    std::string_view rest_;
    bool ends_mid_line_;
    Warnings* warnings_;
    ObjContents contents_;
    std::size_t line_ = 0;
    std::string joined_;
    std::map<std::string, std::uint32_t> material_numbers_;
    std::uint32_t material_ = 0;
    /// A face may come before its vertices, so the highest is checked at the end.
    std::size_t highest_vertex_ = 0;
    std::size_t highest_vertex_line_ = 0;
    bool warned_of_unknown_ = false;
    bool warned_of_short_face_ = false;
};

} // namespace

ObjContents parse_obj(std::string_view text, const LoadStep& step, Warnings& warnings) {
    return ObjParser{text, warnings}.parse(step);
}

} // namespace raypick::io
