/// Keeps the time and memory of a load in step with its file, which may be compressed or repeat its data.
#pragma once

#include <raypick/error.hpp>

#include <cstdint>

namespace raypick::io {

class Allowance {
public:
    explicit Allowance(std::uint64_t file_bytes) : left_{(std::uint64_t{1} << 25) + 256 * file_bytes} {}

    /// Call it before making that many numbers. Throws `Error` once they are too many.
    void spend(std::uint64_t numbers) {
        if (numbers > left_ || numbers > SIZE_MAX / sizeof(double) / 2)
            throw Error{"it unpacks to more than the limit of 256 numbers for each of its bytes"};
        left_ -= numbers;
    }

private:
    std::uint64_t left_;
};

} // namespace raypick::io
