/// Some of Assimp's readers crash on damaged files. The program then still ends as bad input should.
#pragma once

#include <string>

namespace raypick::cli {

inline constexpr int bad_input_status = 2;

/// While one lives, a crash writes its text to standard error and exits with `bad_input_status`. There may
/// be only one at a time.
class CrashMessage {
public:
    explicit CrashMessage(std::string text);
    CrashMessage(const CrashMessage&) = delete;
    CrashMessage& operator=(const CrashMessage&) = delete;
    ~CrashMessage();

private:
    std::string text_;
};

} // namespace raypick::cli
