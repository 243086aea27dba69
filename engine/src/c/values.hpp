// The C interface's buffers, views, rays, options and hits, as the engine's values and back.
#pragma once

#include "c/boundary.hpp"

#include <raypick/camera/view.hpp>
#include <raypick/picking/options.hpp>
#include <raypick/picking/strided.hpp>

#include <optional>

namespace raypick::c {

/// `count` elements of `width` numbers. It names the member that is wrong, which the engine could not.
RawBuffer buffer_from(const raypick_buffer& buffer, std::size_t count, std::size_t width, const char* name);
Positions positions_from(const raypick_buffer& buffer, std::size_t count, const char* name = "positions");
Indices indices_from(const raypick_buffer& buffer, std::size_t count, const char* name = "indices",
                     std::size_t width = 1);

/// A view of floats or doubles, where they lie.
template <std::size_t width>
Strided<width> rows_from(const raypick_buffer& buffer, std::size_t count, const char* name) {
    const RawBuffer raw = buffer_from(buffer, checked_count(count, "count"), width, name);
    const auto stride =
        static_cast<std::ptrdiff_t>(raw.stride != 0 ? raw.stride : width * byte_size(raw.type));
    if (raw.type == NumberType::float32)
        return Strided<width>(static_cast<const float*>(raw.data), count, stride);
    if (raw.type == NumberType::float64)
        return Strided<width>(static_cast<const double*>(raw.data), count, stride);
    throw BadCall{std::string{name} + ".type is " + std::to_string(buffer.type) +
                  "; use RAYPICK_FLOAT32 or RAYPICK_FLOAT64"};
}

std::vector<ObjectId> ids_from(const raypick_object* objects, std::size_t count, const char* name);
unsigned threads_from(std::size_t threads);

inline Tree tree_from(std::int32_t skip_tree) {
    return skip_tree != 0 ? Tree::skip : Tree::build;
}

template <typename Desc>
BuildOptions build_options_from(const Desc& desc) {
    return {tree_from(desc.skip_tree), threads_from(desc.threads)};
}

/// Throws `Error` unless it is finite.
Vec3 vector_from(const double* xyz, const char* name);
WindowPoint cursor_from(double x, double y);
/// Throws `Error` unless it is finite and not negative.
double radius_from(double radius);
/// How far a search may go. It may be infinite.
double reach_from(double within);
/// Whether a matrix that is a struct's member was left at zero.
bool is_unset(std::span<const double> matrix);

/// Throws `Error` for any other shape.
const Mesh& mesh_of(const Shape& shape);

View view_from(const raypick_view* given);
Ray ray_from(const raypick_ray* given);
/// Only what `leave` reads of it.
SceneHit hit_from(const raypick_hit* given);

/// `QueryOptions`, and the view that they point to.
class Options : public QueryOptions {
public:
    explicit Options(const raypick_options* given);
    Options(const Options&) = delete;
    Options& operator=(const Options&) = delete;

private:
    std::optional<View> own_view_;
};

void write_vector(const Vec3& vector, double* xyz);
raypick_ray ray_to_c(const Ray& ray);
raypick_hit hit_to_c(const std::optional<SceneHit>& hit);

} // namespace raypick::c
