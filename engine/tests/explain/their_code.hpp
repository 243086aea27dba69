// Someone else's picking: plain GLM in float, written apart from the model that diagnosis searches.
#pragma once

#include <raypick/explain/diagnose.hpp>

#include <glm/mat4x4.hpp>

#include <random>

namespace raypick::test {

struct TheirProgram {
    glm::vec3 eye{3, 4, 9};
    glm::vec3 target{0.5F, 0, -1};
    float fov_degrees = 45;
    /// Above 0 for an orthographic camera.
    float ortho_height = 0;
    float near_plane = 0.1F;
    float far_plane = 1000;
    Convention convention{};
    bool left_handed = false;
    glm::ivec2 size{1280, 720};
    glm::ivec2 offset{200, 30};
    /// What `pixel_scale` multiplies the cursor by.
    float scale_slip = 0.5F;
    Mistakes mistakes{};

    [[nodiscard]] glm::mat4 view() const;
    /// The one that draws the picture.
    [[nodiscard]] glm::mat4 projection() const;
    [[nodiscard]] Sample sample(WindowPoint cursor) const;
    /// With the matrices as they are.
    [[nodiscard]] Evidence evidence(const std::vector<WindowPoint>& cursors) const;
};

/// The same numbers on every platform, which the standard distributions do not give.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_{seed} {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) / 0x1p32;
    }
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    Vec3 in_cube(double reach) {
        return Vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }

    template <typename Value>
    Value one_of(std::initializer_list<Value> values) {
        return values.begin()[below(values.size())];
    }

private:
    std::mt19937 engine_;
};

/// Any convention and handedness, near enough to the origin for float.
[[nodiscard]] TheirProgram random_program(Dice& dice);
[[nodiscard]] WindowPoint random_cursor(Dice& dice, const TheirProgram& program);

[[nodiscard]] double rounded(double number, int decimals);
[[nodiscard]] Vec3 rounded(const Vec3& vector, int decimals);

} // namespace raypick::test

namespace raypick {

void PrintTo(const Mistakes& mistakes, std::ostream* stream);

} // namespace raypick
