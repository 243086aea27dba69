// The diagnosis of a wrong ray, as src/why/diagnosis.ts calls it.
#include <raypick/explain/diagnose.hpp>

#include <emscripten/emscripten.h>

namespace raypick::three {
namespace {

/// In the order of `Insight` in src/why/diagnosis.ts.
enum class Insight { refused, unexplained, explained, correct };

Insight insight_of(const Diagnosis& diagnosis) {
    if (diagnosis.correct)
        return Insight::correct;
    return diagnosis.fit || !diagnosis.causes.empty() ? Insight::explained : Insight::unexplained;
}

std::string& last_text() {
    static std::string text;
    return text;
}

} // namespace

/// `log` is what docs/snippets/print_pick_three.js prints, and ends in a zero.
extern "C" EMSCRIPTEN_KEEPALIVE Insight diagnose_log(const char* log) {
    try {
        const Diagnosis diagnosis = diagnose(read_evidence(log));
        last_text() = diagnosis.text;
        return insight_of(diagnosis);
    } catch (const std::exception& error) {
        last_text() = error.what();
        return Insight::refused;
    }
}

/// The last diagnosis, or why it was refused. It ends in a zero.
extern "C" EMSCRIPTEN_KEEPALIVE const char* diagnosis_text() {
    return last_text().c_str();
}

} // namespace raypick::three
