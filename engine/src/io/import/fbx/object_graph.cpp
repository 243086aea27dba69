#include "io/import/fbx/object_graph.hpp"

#include <algorithm>

namespace raypick::io::fbx {
namespace {

Properties properties_of(const Record& record) {
    Properties properties;
    for (const Record& property : record["Properties70"].children)
        properties[property.text()] = &property;
    return properties;
}

/// The class follows the name in a binary file, and goes before it in a text file.
std::string_view without_class(std::string_view name) {
    if (const std::size_t end = name.find(std::string_view{"\0\1", 2}); end != std::string_view::npos)
        return name.substr(0, end);
    const std::size_t colons = name.find("::");
    return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

/// Its type has two letters, for the source and the destination. Each `P` adds the name of a property.
void connect(const Record& connection, const std::map<std::int64_t, Object*>& by_id) {
    const std::string_view type = connection.text();
    const bool from_property = type.starts_with('P');
    const std::size_t destination_field = from_property ? 3 : 2;
    const std::optional<std::int64_t> source_id = connection.integer(1);
    const std::optional<std::int64_t> destination_id = connection.integer(destination_field);
    if (!source_id || !destination_id)
        throw Error{"a connection lacks the identifier of one of its ends"};
    const auto source = by_id.find(*source_id);
    const auto destination = by_id.find(*destination_id);
    // Exporters leave in the connections of objects that they leave out.
    if (source == by_id.end() || destination == by_id.end())
        return;
    const std::string_view source_property = from_property ? connection.text(2) : "";
    const std::string_view destination_property =
        type.ends_with('P') ? connection.text(destination_field + 1) : "";
    source->second->destinations.push_back({destination->second, destination_property, source_property});
    destination->second->sources.push_back({source->second, destination_property, source_property});
}

/// Files of 2019 and later may ask for coarser ticks.
double tick_rate(const File& file) {
    const Record& header = file.root["FBXHeaderExtension"];
    const bool is_coarse = header["FBXHeaderVersion"].integer() >= 1004 &&
                           header["OtherFlags"]["TCDefinition"].integer().value_or(127) != 127;
    return is_coarse ? 141'120'000.0 : 46'186'158'000.0;
}

} // namespace

const Record& Object::property(std::string_view key) const {
    static const Record missing;
    for (const Properties* table : {&properties, defaults})
        if (const auto found = table->find(key); found != table->end())
            return *found->second;
    return missing;
}

double Object::number(std::string_view key, double fallback) const {
    return property(key).number(property_value).value_or(fallback);
}

Vec3 Object::vector(std::string_view key, const Vec3& fallback) const {
    const Record& stated = property(key);
    Vec3 value = fallback;
    for (int axis = 0; axis < 3; ++axis)
        value[axis] = stated.number(property_value + axis).value_or(fallback[axis]);
    return value;
}

ObjectGraph::ObjectGraph(const File& file, Allowance allowance)
    : file_{&file}, ticks_per_second_{tick_rate(file)},
      is_from_blender_{file.root["FBXHeaderExtension"]["Creator"].text().starts_with("Blender")},
      allowance_{allowance} {
    for (const Record& type : file.root["Definitions"].children)
        templates_.emplace(type.text(), properties_of(type["PropertyTemplate"]));
    std::map<std::int64_t, Object*> by_id{
        {0, &objects_.emplace_back(Object{.record = &file.root, .defaults = &templates_[""]})}};
    for (const Record& record : file.root["Objects"].children)
        if (const std::optional<std::int64_t> id = record.integer(); id && *id != 0)
            by_id[*id] = &objects_.emplace_back(Object{&record, without_class(record.text(1)), record.text(2),
                                                       properties_of(record), &templates_[record.name]});
    if (!file.root["Connections"].exists())
        throw Error{"it has no connections; it may be cut off"};
    for (const Record& connection : file.root["Connections"].children)
        connect(connection, by_id);
}

std::vector<const Object*> ObjectGraph::all(std::string_view of_class) const {
    std::vector<const Object*> found;
    for (const Object& object : objects_)
        if (object.record->name == of_class)
            found.push_back(&object);
    return found;
}

std::vector<Link> ObjectGraph::follow(const std::vector<Link>& links, std::string_view to_class) {
    allowance_.spend(links.size());
    std::vector<Link> found;
    for (const Link& link : links)
        if (link.object->record->name == to_class) {
            // What is made of a link takes about as much room as this many numbers.
            constexpr std::size_t link_cost = 32;
            allowance_.spend(link_cost + link.object->record->children.size() + link.object->name.size());
            found.push_back(link);
        }
    return found;
}

std::vector<const Object*> ObjectGraph::sources(const Object& object, std::string_view of_class,
                                                std::string_view subclass) {
    std::vector<const Object*> found;
    for (const Link& link : follow(object.sources, of_class))
        if (link.destination_property.empty() && (subclass.empty() || link.object->subclass == subclass))
            found.push_back(link.object);
    return found;
}

} // namespace raypick::io::fbx
