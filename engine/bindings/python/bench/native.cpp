// The benchmark's contestant in C++. It speaks as contestant.py does, and stores only a `BatchHit` for each
// ray.
#include <raypick/picking/batch.hpp>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>

using namespace raypick;

namespace {

template <typename Number>
std::vector<Number> read_array(const std::string& name) {
    std::vector<Number> numbers(std::filesystem::file_size(name) / sizeof(Number));
    std::ifstream{name, std::ios::binary}.read(reinterpret_cast<char*>(numbers.data()),
                                               static_cast<std::streamsize>(numbers.size() * sizeof(Number)));
    return numbers;
}

} // namespace

int main(int argc, char** argv) {
    BatchOptions options;
    options.threads = argc > 1 ? static_cast<unsigned>(std::stoul(argv[1])) : 1;
    Scene scene;
    scene.add(Mesh{read_array<double>("vertices"), read_array<std::uint32_t>("faces")});
    for (std::string job, input; std::cin >> job >> input;) {
        const std::vector<double> points = read_array<double>(input + ".points");
        const std::vector<double> directions =
            job == "cast" ? read_array<double>(input + ".directions") : points;
        const auto start = std::chrono::steady_clock::now();
        const auto report = [&](const auto& /*answers*/) {
            std::cout << std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count()
                      << std::endl;
        };
        if (job == "cast")
            report(cast_batch(scene, {points, directions}, options));
        else if (job == "nearest")
            report(nearest_batch(scene, points, Ray::endless, options));
        else
            report(signed_distance_batch(scene, points, options));
    }
}
