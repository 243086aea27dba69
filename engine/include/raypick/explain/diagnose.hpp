/// Finds the mistake in someone else's picking, from the rays that it makes.
#pragma once

#include <raypick/explain/mistakes.hpp>

#include <iosfwd>
#include <string>
#include <variant>

namespace raypick {

/// The camera and the viewport of one sample, given as `Evidence` gives its own.
struct SampleView {
    Camera::Description camera;
    Viewport viewport{};
};

/// What their code made of one cursor position. Numbers may be rounded: each vector is trusted to the last
/// digit that it has. They may also be NaN.
struct Sample {
    WindowPoint cursor{};
    /// Of any length, unless the engine is three.js.
    Vec3 direction{0, 0, -1};
    /// Some mistakes show only here.
    std::optional<Vec3> origin;
    /// Where their code says that the ray meets `Evidence::target`.
    std::optional<Vec3> hit;
    /// Set it if the picture was then drawn otherwise than `Evidence` says, as before an orbit or a resize.
    std::optional<SampleView> own_view;

    Sample() = default;
    Sample(WindowPoint at, const Xyz& along) : cursor{at}, direction{along.vec()} {}
    Sample(WindowPoint at, const Xyz& along, const Xyz& from)
        : cursor{at}, direction{along.vec()}, origin{from.vec()} {}
};

/// The shape that their code tests the ray against.
struct Target {
    std::variant<Plane, Sphere> shape;
    Transform model{};
};

struct Evidence {
    /// The camera that draws their picture. It is not yet checked, as matrices may have been pasted askew.
    Camera::Description camera;
    Viewport viewport{};
    std::vector<Sample> samples;
    Vectors vectors = Vectors::columns;
    std::optional<Target> target;
    GameEngine engine = GameEngine::none;
    /// Sentences on how a log was read, such as what was left out. The diagnosis's notes start with them.
    std::vector<std::string> notes{};
};

/// A description of wrong rays that no known mistake accounts for.
struct RayFit {
    enum class Kind {
        cursor_ignored, ///< they are the same for every cursor
        cursor_map,     ///< they are right for the cursor `scale * cursor + shift`
        other_camera,   ///< they are right for this projection from another place or heading
    };

    Kind kind = Kind::cursor_ignored;
    /// Of a `cursor_map`: x, then y, in the cursor's own units.
    std::array<double, 2> scale{1, 1};
    std::array<double, 2> shift{0, 0};
    /// Of an `other_camera`. Its eye is known only if origins were given.
    double turn_degrees = 0;
    std::optional<Vec3> eye{};
    /// The same for people, and how to mend it. The wording may change.
    std::string text{};
    std::string fix{};
};

struct Diagnosis {
    /// The camera as it was understood, after what `notes` says.
    View view;
    /// Every sample is right, as far as its digits tell, for a cursor under one window unit away on each
    /// axis.
    bool correct = false;
    /// The smallest set, of up to three, that reproduces every sample. Empty when none does.
    Mistakes causes{};
    /// Other sets that fit as well: these samples cannot tell them from `causes`.
    std::vector<Mistakes> alternatives{};
    /// Where one more sample would tell `causes` from the most alternatives, if anywhere; or where to
    /// click next, if the samples are too few for a `fit`.
    std::optional<WindowPoint> telling_cursor{};
    /// The right ray for the first sample.
    Ray expected{};
    /// Where that ray meets the target, if there is one and it does.
    std::optional<Vec3> expected_hit{};
    /// How far from the cursor their worst ray lands on screen, in window units. Nowhere, if it points away.
    std::optional<double> off_by{};
    /// One line for each of `causes.list()`: how to mend it, in their convention.
    std::vector<std::string> fixes{};
    /// Sentences on the input, such as a matrix that looks transposed or does not fit its clip, and
    /// other readings of the rays.
    std::vector<std::string> notes{};
    /// The whole diagnosis for people, in lines that each end in a newline. The wording may change.
    std::string text{};
    /// Where `causes` is empty, the first kind that reproduces every sample with evidence to spare.
    std::optional<RayFit> fit{};
    /// Where each sample's ray lands in the window, as `off_by` measures it. Nowhere, if it points away.
    std::vector<std::optional<WindowPoint>> lands_at{};
    /// The view that each sample was checked against.
    std::vector<View> sample_views{};
    /// If `correct`, what else makes picks fail in their engine, the likeliest first.
    std::vector<std::string> next_checks{};
};

/// The most samples that one diagnosis takes.
inline constexpr std::size_t max_samples = 64;

/// Throws `Error` for no samples or too many, a cursor that is not finite, an empty viewport, or a camera
/// that cannot see however it is read.
[[nodiscard]] Diagnosis diagnose(const Evidence& evidence);
[[nodiscard]] Diagnosis diagnose(const View& view, const Sample& sample);

/// The longest text that `read_evidence` takes.
inline constexpr std::size_t max_evidence_bytes = std::size_t{1} << 20;

/// Reads what the snippets of docs/my-picking-is-off.md print, amid any other output. It keeps the latest
/// `max_samples` whole samples, and the evidence's camera is that of the last. Throws `Error` with the line
/// and the cause if there is none.
[[nodiscard]] Evidence read_evidence(std::string_view text);

/// Writes `text`.
std::ostream& operator<<(std::ostream& stream, const Diagnosis& diagnosis);

} // namespace raypick
