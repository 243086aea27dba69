#include <raypick/explain/diagnose.hpp>

#include "diagnose/wording/wording.hpp"

#include <raypick/error.hpp>

#include <ostream>

namespace raypick {
namespace {

void check_viewport(const Viewport& viewport) {
    if (!(viewport.size.width > 0 && viewport.size.height > 0))
        throw Error{"the viewport is empty"};
}

void check_evidence(const Evidence& evidence) {
    if (evidence.samples.empty())
        throw Error{"there is no sample to diagnose: give a cursor and the direction made for it"};
    if (evidence.samples.size() > max_samples)
        throw Error{"there are " + std::to_string(evidence.samples.size()) + " samples, and the limit is " +
                    std::to_string(max_samples)};
    check_viewport(evidence.viewport);
    for (const Sample& sample : evidence.samples) {
        if (sample.own_view)
            check_viewport(sample.own_view->viewport);
        if (!detail::is_finite(sample.cursor.x) || !detail::is_finite(sample.cursor.y))
            throw Error{"a sample's cursor is not finite"};
    }
}

} // namespace

Diagnosis diagnose(const Evidence& evidence) {
    check_evidence(evidence);
    return detail::worded(detail::examine(evidence), evidence);
}

Diagnosis diagnose(const View& view, const Sample& sample) {
    return diagnose(
        Evidence{.camera = view.camera().description(), .viewport = view.viewport(), .samples = {sample}});
}

std::ostream& operator<<(std::ostream& stream, const Diagnosis& diagnosis) {
    return stream << diagnosis.text;
}

} // namespace raypick
