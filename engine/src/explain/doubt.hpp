/// How far a ray may stray from what some code makes on paper, found by running the code on disturbed input.
#pragma once

#include "explain/rounding.hpp"
#include "explain/usual_code.hpp"

namespace raypick::detail {

/// A distance between two rays. `angle` is the chord between their unit directions.
struct Stray {
    double angle = 0;
    double origin = 0;
};

/// The furthest that any trial strayed.
struct Doubt {
    /// Because the camera's and the cursor's numbers came rounded.
    Stray from_input{};
    /// Because their code runs in float.
    Stray from_float{};
    /// Float may also turn the ray round, or give NaN.
    bool is_fragile = false;
};

/// The usual code for one camera, ready to run. It keeps the matrices that it has inverted.
class Trials {
public:
    static constexpr std::size_t most = 16;

    explicit Trials(const View& view);

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] Convention convention() const { return camera_.convention; }

    [[nodiscard]] MadeRay on_paper(const Code& code, WindowPoint cursor);

    /// From `count` trials of each kind, at most `most`, around `made`, which is `on_paper` of the same.
    [[nodiscard]] Doubt doubt(const Code& code, WindowPoint cursor, const MadeRay& made, std::size_t count);

private:
    struct Trial {
        Unprojection rounded;
        Unprojection in_float;
    };
    struct Inverses {
        std::optional<Unprojection> exact;
        std::vector<Trial> trials;
    };

    Inverses& inverses_for(Mistakes mistakes);

    View view_;
    CameraMatrices camera_;
    std::vector<CameraMatrices> rounded_cameras_;
    std::vector<CameraMatrices> float_cameras_;
    std::vector<Inverses> inverses_;
};

/// The chord between two unit vectors' lines, whichever way along them they point.
[[nodiscard]] double between_lines(const Vec3& a, const Vec3& b);

} // namespace raypick::detail
