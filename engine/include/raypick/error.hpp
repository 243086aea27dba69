/// The one exception type of the library.
#pragma once

#include <stdexcept>

namespace raypick {

/// Thrown where bad data enters, with the cause in `what()`. A single pick or cast never throws it.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace raypick
