#include "editor/state.hpp"

#include "report/text.hpp"

namespace raypick::editor {

void emit(State& state, std::string_view event, const report::Json& members) {
    state.events.push_back(report::Json::object().add("event", event).merge(members).text());
}

void tell(State& state, Severity severity, std::string_view text) {
    const Message message{severity, report::printable(text)};
    std::erase_if(state.messages, [&](const Message& shown) {
        return shown.severity == Severity::notice || shown.text == message.text;
    });
    state.messages.push_back(message);
    if (severity != Severity::notice)
        state.problems.push_back(message);
    if (severity == Severity::error)
        emit(state, "error", report::Json::object().add("message", text));
}

void attempt(State& state, const std::function<void()>& change) {
    // A number is refused on its way to being typed, as the 0 of 0.5 is, so a refusal lasts only to the next
    // try.
    const std::string refusal = "Not changed: ";
    std::erase_if(state.messages, [&](const Message& shown) { return shown.text.starts_with(refusal); });
    try {
        change();
    } catch (const Error& error) {
        tell(state, Severity::notice, refusal + error.what());
    }
}

} // namespace raypick::editor
