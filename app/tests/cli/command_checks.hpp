/// Running the real `raypick` and checking what it says.
#pragma once

#include "io/io_checks.hpp"
#include "support/run_program.hpp"

namespace raypick::test {

/// A folder to run `raypick` in.
class Desk : public ScratchFolder {
public:
    Desk() = default;
    /// With a scene.json of these objects, and of `settings` such as a camera.
    explicit Desk(const std::string& objects, const std::string& settings = {});

    /// `line` is what follows "raypick".
    [[nodiscard]] Outcome run(const std::string& line, Launch launch = {}) const;

    /// Whether `query`, which is put to scene.json with --json, gives at least the members in `expected`.
    [[nodiscard]] testing::AssertionResult answers(const std::string& query, const std::string& expected,
                                                   double tolerance = 1e-9) const;

    /// Whether `query` with --explain gives this reason, and any further members, for the object.
    [[nodiscard]] testing::AssertionResult explains(const std::string& query, const std::string& object,
                                                    const std::string& reason, const std::string& more = {},
                                                    double tolerance = 1e-9) const;
};

/// Whether one line of JSON has the members in `expected`, which lacks its outer braces.
[[nodiscard]] testing::AssertionResult json_has(const std::string& line, const std::string& expected,
                                                double tolerance = 1e-9);

/// Whether it ended with status 2 and one line that holds all the words.
[[nodiscard]] testing::AssertionResult is_refusal(const Outcome& outcome, Words words);

/// An object's text with more members.
[[nodiscard]] std::string with(const std::string& object, const std::string& members);

inline const std::string ground = R"({"name": "ground", "type": "plane", "normal": [0, 1, 0]})";
inline const std::string wall = R"({"name": "wall", "type": "plane", "normal": [0, 0, 1]})";
inline const std::string ball = R"({"name": "ball", "type": "sphere", "radius": 1})";
inline const std::string crate = R"({"name": "crate", "type": "box", "min": [-1, -1, -1], "max": [1, 1, 1]})";
/// From -1 to 1 in z = 0, facing +z. Triangle 0 lies below the diagonal y = x.
inline const std::string tile = R"({"name": "tile", "type": "mesh", "triangles": [[0, 1, 2], [0, 2, 3]],
                                    "vertices": [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]})";

/// A camera with these members in a viewport of 800 x 600.
[[nodiscard]] std::string seen_by(const std::string& camera, const std::string& more_viewport = {});

/// In z = 0 it shows 30 window units to a world unit, with the origin at 400,300.
inline const std::string head_on = R"("eye": [0, 0, 10], "fov_y": 90)";

} // namespace raypick::test
