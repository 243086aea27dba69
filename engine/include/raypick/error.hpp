/// The one exception type of the library.
#pragma once

#include <stdexcept>

namespace raypick {

/// Thrown where bad data enters, with the cause in `what()`. Queries never throw it.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace raypick
