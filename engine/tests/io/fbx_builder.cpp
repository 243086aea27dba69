#include "io/fbx_builder.hpp"

#include "io/import/fbx/records.hpp"

#include <raypick/overloaded.hpp>

#include <fmt/ranges.h>

namespace raypick::test {
namespace {

constexpr double fbx_ticks_per_second = 46'186'158'000;

std::string binary_array(const io::fbx::Record& record) {
    io::Allowance allowance{0};
    const Numbers numbers = record.numbers(allowance);
    const bool is_bits = record.name == "KeyAttrDataFloat";
    std::string data;
    for (const double number : numbers)
        data += is_bits ? little_endian({static_cast<std::int32_t>(number)}) : little_endian({number});
    return (is_bits ? "f" : "d") +
           little_endian<std::uint32_t>(
               {static_cast<std::uint32_t>(numbers.size()), 0, static_cast<std::uint32_t>(data.size())}) +
           data;
}

void write_binary(const io::fbx::Record& record, std::size_t width, std::string& bytes) {
    const auto offset = [&](std::uint64_t value) { return little_endian({value}).substr(0, width); };
    std::string fields;
    for (const io::fbx::Field& field : record.fields)
        fields += std::visit(Overloaded{[](std::int64_t value) { return "L" + little_endian({value}); },
                                        [](double value) { return "D" + little_endian({value}); },
                                        [](std::string_view text) {
                                            return "S" +
                                                   little_endian({static_cast<std::uint32_t>(text.size())}) +
                                                   std::string{text};
                                        },
                                        [&](const OneOf<io::fbx::TextArray, io::fbx::BinaryArray> auto&) {
                                            return binary_array(record);
                                        }},
                             field);
    const std::size_t start = bytes.size();
    bytes += offset(0) + offset(record.fields.size()) + offset(fields.size()) +
             static_cast<char>(record.name.size()) + std::string{record.name} + fields;
    for (const io::fbx::Record& child : record.children)
        write_binary(child, width, bytes);
    bytes.append(record.children.empty() ? 0 : 3 * width + 1, '\0');
    bytes.replace(start, width, offset(bytes.size()));
}

} // namespace

std::string prop(std::string_view name, std::string_view values, std::string_view flags) {
    return fmt::format("P: \"{}\", \"\", \"\", \"{}\",{}\n", name, flags, values);
}

std::string array(std::string_view name, const Numbers& numbers) {
    return fmt::format("{}: *{} {{\n a: {}\n}}\n", name, numbers.size(), fmt::join(numbers, ","));
}

Fbx::Id Fbx::add(std::string_view of_class, std::string_view name, std::string_view subclass,
                 std::string_view properties, std::string_view records) {
    objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\nProperties70: {{\n{4}}}\n{5}}}\n", of_class,
                            ++last_, name, subclass, properties, records);
    return last_;
}

void Fbx::connect(Id source, Id destination, std::string_view property) {
    connections_ += property.empty()
                        ? fmt::format("C: \"OO\",{},{}\n", source, destination)
                        : fmt::format("C: \"OP\",{},{}, \"{}\"\n", source, destination, property);
}

Fbx::Id Fbx::model(std::string_view name, std::string_view properties, Id parent, std::string_view subclass) {
    connect(add("Model", name, subclass, properties), parent);
    return last_;
}

Fbx::Id Fbx::geometry(Id model, std::string_view records, std::string_view properties) {
    connect(add("Geometry", "", "Mesh", properties, records), model);
    return last_;
}

Fbx::Id Fbx::rectangle(std::string_view name, std::string_view properties, Id parent) {
    const Id id = model(name, properties, parent, "Mesh");
    geometry(id);
    return id;
}

Fbx::Id Fbx::take(std::string_view name, double start, double stop) {
    take_ = add("AnimationStack", name, "",
                prop("LocalStart", std::to_string(start * fbx_ticks_per_second)) +
                    prop("LocalStop", std::to_string(stop * fbx_ticks_per_second)));
    return layer("");
}

Fbx::Id Fbx::layer(std::string_view properties) {
    connect(add("AnimationLayer", "layer", "", properties), take_);
    return last_;
}

void Fbx::animate(Id layer, Id object, std::string_view property, std::string_view channel,
                  const FbxKeys& keys) {
    const Id node = add("AnimationCurveNode", "", "");
    connect(node, layer);
    connect(node, object, property);
    Numbers ticks;
    for (const double time : keys.times)
        ticks.push_back(time * fbx_ticks_per_second);
    Numbers bits;
    for (const float number : keys.data)
        bits.push_back(std::bit_cast<std::int32_t>(number));
    connect(add("AnimationCurve", "", "", "",
                array("KeyTime", ticks) + array("KeyValueFloat", keys.values) +
                    array("KeyAttrFlags", {static_cast<double>(keys.flags)}) +
                    array("KeyAttrDataFloat", bits) +
                    array("KeyAttrRefCount", {static_cast<double>(ticks.size())}) + keys.more_records),
            node, "d|" + std::string{channel});
}

std::string Fbx::text() const {
    return "; FBX 7.4.0 project file\n" + head + "Objects: {\n" + objects_ + "}\nConnections: {\n" +
           connections_ + "}\n";
}

std::string Fbx::binary(std::uint32_t version) const {
    const std::string source = text();
    const io::LoadOptions options;
    const io::fbx::File file = io::fbx::parse_text(source, {options, ""});
    const std::size_t width = version >= 7500 ? 8 : 4;
    std::string bytes = std::string{"Kaydara FBX Binary  \0\x1A\0", 23} + little_endian({version});
    for (const io::fbx::Record& record : file.root.children)
        write_binary(record, width, bytes);
    return bytes.append(3 * width + 1, '\0');
}

Box Fbx::box(std::optional<double> time) const {
    io::LoadedScene loaded = load();
    io::play(loaded, {.time = time});
    return tight_bounds(loaded.scene).value();
}

testing::AssertionResult spans(const Box& box, const Vec3& min, const Vec3& max) {
    if (glm::distance(box.min, min) < 1e-5 && glm::distance(box.max, max) < 1e-5)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("it spans ({}, {}, {}) to ({}, {}, {})", box.min.x,
                                                      box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
}

} // namespace raypick::test
