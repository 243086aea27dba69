/// The usual mistakes in picking code, and the rays that they make.
#pragma once

#include <raypick/camera/view.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

namespace raypick {

enum class Mistake {
    // From the cursor to a ray.
    viewport_offset,
    pixel_scale,
    y_flipped,
    no_w_divide,
    fov_degrees,
    integer_aspect,
    transposed,
    matrix_order,
    view_left_out,
    reversed,
    origin_at_eye,
    depth_range,
    float_precision,
    // From a right ray to a hit point.
    far_root,
    hit_behind_start,
    hit_past_end,
    not_normalized,
    plane_sign,
    model_ignored,
    // From the cursor to a ray, again.
    point_as_direction,
    direction_as_point,
    view_not_inverted,
    not_inverted,
    integer_division,
    size_swapped,
    ndc_0_to_1,
    zero_direction,
    wrong_origin,
};

/// The mistakes that change the ray, in the order of the code that makes it.
inline constexpr std::array ray_mistakes{
    Mistake::viewport_offset,    Mistake::pixel_scale,    Mistake::size_swapped,
    Mistake::integer_division,   Mistake::ndc_0_to_1,     Mistake::y_flipped,
    Mistake::fov_degrees,        Mistake::integer_aspect, Mistake::view_left_out,
    Mistake::view_not_inverted,  Mistake::matrix_order,   Mistake::not_inverted,
    Mistake::transposed,         Mistake::depth_range,    Mistake::no_w_divide,
    Mistake::reversed,           Mistake::origin_at_eye,  Mistake::point_as_direction,
    Mistake::direction_as_point, Mistake::wrong_origin,   Mistake::zero_direction,
    Mistake::float_precision};

/// A set of mistakes.
class Mistakes {
public:
    Mistakes() = default;
    Mistakes(std::initializer_list<Mistake> mistakes) {
        for (const Mistake mistake : mistakes)
            insert(mistake);
    }

    void insert(Mistake mistake) { bits_ |= bit_of(mistake); }
    void erase(Mistake mistake) { bits_ &= ~bit_of(mistake); }
    [[nodiscard]] bool contains(Mistake mistake) const { return (bits_ & bit_of(mistake)) != 0; }
    [[nodiscard]] bool empty() const { return bits_ == 0; }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(std::popcount(bits_)); }
    /// Sorted by id.
    [[nodiscard]] std::vector<Mistake> list() const;

    friend bool operator==(const Mistakes&, const Mistakes&) = default;

private:
    static std::uint32_t bit_of(Mistake mistake) {
        return std::uint32_t{1} << static_cast<unsigned>(mistake);
    }

    std::uint32_t bits_ = 0;
};

/// How someone's code multiplies.
enum class Vectors {
    columns, ///< `projection * view * point`, as with GLM
    rows,    ///< `point * view * projection`, as with DirectXMath
};

/// The engine that someone's code is written for, whose own calls the advice then uses.
enum class GameEngine { none, three, unity, godot, raylib };

/// Takes "three", "unity", "godot" or "raylib", and throws `Error` for any other name.
[[nodiscard]] GameEngine game_engine_named(std::string_view name);

/// The enumerator's name, such as "y_flipped".
[[nodiscard]] std::string_view id_of(Mistake mistake);

/// What their code does, in a line.
[[nodiscard]] std::string_view describe(Mistake mistake, Vectors vectors = Vectors::columns);

/// How to mend it, in a line.
[[nodiscard]] std::string_view advise(Mistake mistake, Vectors vectors = Vectors::columns,
                                      Convention convention = {}, GameEngine engine = GameEngine::none);

/// The ray that the usual code makes with these mistakes, with a unit direction. There is none where that
/// code gives NaN or no direction. `pixel_scale` divides the cursor by the viewport's scale, or by 2 where
/// that is 1. A point or direction that is taken for the other is at a depth of 1, and `wrong_origin` starts
/// at the world's origin.
[[nodiscard]] std::optional<Ray> mistaken_ray(const View& view, WindowPoint cursor, Mistakes mistakes);

} // namespace raypick
