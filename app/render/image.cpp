#include "render/image.hpp"

#include <raypick/error.hpp>

#include <glad/gl.h>
#include <stb_image_write.h>

namespace raypick::render {

Image read_target(PixelSize size) {
    Image image{size, std::vector<Rgb>(size.area())};
    glPixelStorei(GL_PACK_ALIGNMENT, 1); // By default each row is padded to four bytes.
    glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, image.pixels.data());
    const auto row = [&](int number) { return image.pixels.begin() + std::ptrdiff_t{number} * size.width; };
    for (int number = 0; number < size.height / 2; ++number)
        std::swap_ranges(row(number), row(number + 1), row(size.height - 1 - number));
    return image;
}

std::string to_png(const Image& image) {
    std::string png;
    const auto append = [](void* target, void* bytes, int count) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes),
                                                  static_cast<std::size_t>(count));
    };
    if (stbi_write_png_to_func(append, &png, image.size.width, image.size.height, 3, image.pixels.data(),
                               0) == 0)
        throw Error{"there is not enough memory to encode the picture"};
    return png;
}

} // namespace raypick::render
