#include <raypick/io/ray_list.hpp>

#include "io/table/table.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <cmath>

namespace raypick::io {

RayList::RayList(std::streambuf& source, std::string name)
    : source_{&source}, name_{std::move(name)}, table_{std::make_unique<Table>(RowKind::ray)} {}

RayList::~RayList() = default;

std::optional<Ray> RayList::next() {
    const auto read = [&]() -> std::optional<Ray> {
        while (read_line()) {
            const std::optional<Table::Row> row = table_->take(line_);
            if (!row)
                continue;
            const auto& [x, y, z, u, v, w] = *row;
            const Vec3 origin{x, y, z};
            const Vec3 second{u, v, w};
            const Ray ray =
                table_->target() == RayTarget::end ? Ray{Segment{origin, second}} : Ray{origin, second};
            if (!std::isfinite(ray.length))
                throw Error{"line " + std::to_string(table_->line()) +
                            ": the segment is too long to measure"};
            return ray;
        }
        table_->finish();
        return std::nullopt;
    };
    return at_place([&] { return name_; }, read);
}

bool RayList::has_input_ready() {
    if (after_carriage_return_ && source_->in_avail() > 0 && source_->sgetc() == '\n') {
        source_->sbumpc();
        after_carriage_return_ = false;
    }
    return source_->in_avail() > 0;
}

/// It stops just past the limit, for which the table refuses the line.
bool RayList::read_line() {
    constexpr int end = std::streambuf::traits_type::eof();
    line_.clear();
    int c = source_->sbumpc();
    if (after_carriage_return_ && c == '\n')
        c = source_->sbumpc();
    for (; c != end && c != '\n' && c != '\r' &&
           line_.size() <= limits::table_row_bytes + byte_order_mark.size();
         c = source_->sbumpc())
        line_ += static_cast<char>(c);
    after_carriage_return_ = c == '\r';
    return c != end || !line_.empty();
}

} // namespace raypick::io
