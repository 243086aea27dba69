/// What the editor has to say: messages for the user, and events for `--print`.
#pragma once

#include "report/json.hpp"

#include <functional>
#include <utility>
#include <vector>

namespace raypick::editor {

enum class Severity { notice, warning, error };

struct Message {
    Severity severity = Severity::notice;
    /// Printable: safe for a panel or a terminal.
    std::string text;
};

class Notifications {
public:
    /// Queues a line for `--print`.
    void emit(std::string_view event, const report::Json& members = report::Json::object());
    /// Shows a message. A notice goes at the next click or key; the others stay until they are dismissed.
    void tell(Severity severity, std::string_view text);
    /// Runs an edit or a camera move, and turns an `Error` that refuses it into a message.
    void attempt(const std::function<void()>& change);

    /// The messages on show, oldest first.
    [[nodiscard]] const std::vector<Message>& messages() const { return messages_; }
    void dismiss() { messages_.clear(); }
    void dismiss_notices();

    /// Lines of JSON for `--print`, without line feeds. "ready" is among them, so print them after drawing.
    [[nodiscard]] std::vector<std::string> take_events() { return std::exchange(events_, {}); }
    /// The warnings and errors since the last call, for standard error. The panels show them too.
    [[nodiscard]] std::vector<Message> take_problems() { return std::exchange(problems_, {}); }

private:
    std::vector<Message> messages_;
    std::vector<Message> problems_;
    std::vector<std::string> events_;
};

} // namespace raypick::editor
