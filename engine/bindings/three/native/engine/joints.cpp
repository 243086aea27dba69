#include "joints.hpp"

namespace raypick::three {

std::vector<Transform> joints_of(const Binding& mesh, std::span<const Binding> bones) {
    std::vector<Transform> joints(bones.size());
    for (std::size_t i = 0; i < bones.size(); ++i)
        joints[i].matrix = (mesh.after * bones[i].after) * (bones[i].before * mesh.before);
    return joints;
}

} // namespace raypick::three
