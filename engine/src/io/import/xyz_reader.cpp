#include "io/files.hpp"
#include "io/import/formats.hpp"
#include "io/import/text_lines.hpp"
#include "io/table/table.hpp"

#include <raypick/io/limits.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::io {
namespace {

/// Whether x rises by whole numbers, mostly by one, as the numbers of rows do.
bool counts_up(std::span<const Vec3> points) {
    const auto breaks = [](const Vec3& a, const Vec3& b) { return !(b.x > a.x && a.x == std::floor(a.x)); };
    return points.size() > 1 && std::ranges::adjacent_find(points, breaks) == points.end() &&
           points.back().x - points.front().x < 2 * static_cast<double>(points.size() - 1);
}

} // namespace

ImportedModel read_xyz(const std::filesystem::path& path, const LoadStep& step) {
    const std::string file = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
    const LoadStep reading = step.slice(0.2, 1);
    ImportedVertices vertices;
    Table table{RowKind::point};
    for (std::string_view rest = plain_text(file); !rest.empty();) {
        if (table.line() % lines_between_reports == 0)
            reading.report(file.size() - rest.size(), file.size());
        const std::string_view line = take_line(rest);
        try {
            if (const std::optional<Table::Row> row = table.take(line))
                vertices.positions.emplace_back((*row)[0], (*row)[1], (*row)[2]);
        } catch (const Error& error) {
            throw Error{error.what() + std::string{file.ends_with(line) ? "; the file may be cut off" : ""}};
        }
    }
    table.finish();
    if (const double stated = table.stated_count().value_or(0); vertices.positions.size() < to_index(stated))
        fail_cut_off(vertices.positions.size(), to_index(stated), "points");
    if (table.assumes_columns() && counts_up(vertices.positions))
        throw Error{"its first column counts up, so it may be an index; add a heading that names x, y and z"};
    if (std::string_view text = plain_text(file);
        take_line(text) == "0,1,2" && take_line(text).find('.') != text.npos)
        throw Error{std::string{"line 1: "} + column_numbers};
    ImportedModel model;
    Primitives points = Primitives::point_cloud(vertices.positions.size());
    model.add_root({}, {std::make_shared<const ImportedVertices>(std::move(vertices)), std::move(points)});
    return model;
}

} // namespace raypick::io
