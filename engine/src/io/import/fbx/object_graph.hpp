/// The objects of an FBX file, with their properties and the connections between them.
#pragma once

#include "io/import/fbx/records.hpp"
#include "io/text.hpp"

#include <deque>
#include <map>

namespace raypick::io::fbx {

/// Each is a record of a name, two type names, flags and then the value.
using Properties = std::map<std::string_view, const Record*>;

struct Object;

/// One end of a connection, as seen from the other.
struct Link {
    const Object* object = nullptr;
    /// It is empty where the connection is to the whole object.
    std::string_view destination_property{};
    std::string_view source_property{};
};

struct Object {
    /// The record's name is the object's class, such as "Model".
    const Record* record = nullptr;
    std::string_view name{};
    /// Such as "Mesh".
    std::string_view subclass{};
    Properties properties{};
    /// The template of its class.
    const Properties* defaults = nullptr;
    /// Both are in the order of the file's connections.
    std::vector<Link> sources{};
    std::vector<Link> destinations{};

    [[nodiscard]] const Record& operator[](std::string_view child) const { return (*record)[child]; }

    /// Returns its own, or else the template's, or else an empty record.
    [[nodiscard]] const Record& property(std::string_view key) const;
    /// Each throws `Error` for a value that is not finite.
    [[nodiscard]] double number(std::string_view key, double fallback) const;
    [[nodiscard]] Vec3 vector(std::string_view key, const Vec3& fallback) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const {
        return number(key, fallback ? 1 : 0) != 0;
    }

    /// Runs `work`, and names this object in its errors.
    template <typename Work>
    decltype(auto) naming(const Work& work) const {
        return at_place([&] { return std::string{record->name} + " " + in_quotes(name); }, work);
    }
};

/// The fields of a property.
inline constexpr std::size_t property_flags = 3;
inline constexpr std::size_t property_value = 4;

/// It points into the file, which must outlive it.
class ObjectGraph {
public:
    ObjectGraph(const File& file, Allowance allowance);
    ObjectGraph(const ObjectGraph&) = delete;
    ObjectGraph& operator=(const ObjectGraph&) = delete;

    [[nodiscard]] const File& file() const { return *file_; }
    [[nodiscard]] const Object& root() const { return objects_.front(); }
    [[nodiscard]] double ticks_per_second() const { return ticks_per_second_; }
    [[nodiscard]] bool is_from_blender() const { return is_from_blender_; }
    [[nodiscard]] Allowance& allowance() { return allowance_; }

    /// Returns the objects of a class, in the file's order.
    [[nodiscard]] std::vector<const Object*> all(std::string_view of_class) const;

    /// Returns those of the links that lead to a class. A file can share one object among very many, so this
    /// spends the allowance on all that a visit to them might go through.
    [[nodiscard]] std::vector<Link> follow(const std::vector<Link>& links, std::string_view to_class);

    /// Returns the objects of a class, and of a subclass if one is given, that are connected to the whole
    /// object.
    [[nodiscard]] std::vector<const Object*> sources(const Object& object, std::string_view of_class,
                                                     std::string_view subclass = {});

private:
    const File* file_;
    double ticks_per_second_;
    bool is_from_blender_;
    Allowance allowance_;
    std::map<std::string_view, Properties> templates_;
    std::deque<Object> objects_;
};

} // namespace raypick::io::fbx
