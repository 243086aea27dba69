/// Reads and samples COLLADA's animation curves, which Assimp would join by straight lines.
#pragma once

#include "io/import/assimp/collada_document.hpp"

namespace raypick::io::collada {

class Curve {
public:
    /// Throws `Error` for a `<sampler>` that is malformed or is not read.
    Curve(const Document& document, Element sampler);

    /// How many numbers each key has. A curve without keys has none.
    [[nodiscard]] std::size_t width() const { return times_.empty() ? 0 : values_.size() / times_.size(); }
    [[nodiscard]] double end() const { return times_.back(); }
    /// The first and last keys are held.
    [[nodiscard]] std::vector<double> at(double time) const;

private:
    enum class Segment { step, linear, bezier };

    void read_segments(Element names);
    [[nodiscard]] double bezier(std::size_t key, std::size_t component, double time) const;

    std::vector<double> times_;
    std::vector<double> values_;
    /// Each holds a control point, which is a time and a value, for each of `values_`.
    std::vector<double> in_tangents_;
    std::vector<double> out_tangents_;
    /// From each key to the next.
    std::vector<Segment> segments_;
};

} // namespace raypick::io::collada
