#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/ifc_reader.hpp"

#include "geometry/math.hpp"
#include "io/former_tree.hpp"
#include "io/import/assimp/assimp_scene.hpp"
#include "io/import/assimp/ifc_geometry.hpp"
#include "io/import/assimp/lost_digits.hpp"
#include "io/import/codecs/zip_archive.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace raypick::io::ifc {
namespace {

void check_schema(const std::string& schema) {
    if (!schema.starts_with("IFC"))
        throw Error{fmt::format("it is a STEP file of the schema {}, of which raypick reads only IFC2X3; "
                                "export it from a CAD program as glTF or STL",
                                in_quotes(schema))};
    if (!schema.starts_with("IFC2"))
        refuse(fmt::format("its schema is {}, and raypick reads IFC2X3 but not IFC4 or later",
                           in_quotes(schema)));
}

Record first_of(const StepFile& file, std::string_view type) {
    const auto found = std::ranges::find(file.records(), type, &Record::type);
    return found == file.records().end() ? Record{} : *found;
}

struct LengthUnit {
    double metres = 1;
    /// Assimp applies only metric units.
    bool is_metric = true;
};

LengthUnit length_unit(const StepFile& file) {
    Record unit;
    for (const std::string_view id : items_of(file[first_of(file, "IFCPROJECT")[8]][0]))
        if (file[id][1] == ".LENGTHUNIT.")
            unit = file[id];
    LengthUnit result;
    // An inch may be given in feet, and a foot in millimetres.
    for (std::size_t depth = 0; depth < limits::nesting && unit.type == "IFCCONVERSIONBASEDUNIT"; ++depth) {
        const Record measure = file[unit[3]];
        result = {result.metres * to_number(Record{.arguments = measure[0]}[0]).value_or(0), false};
        unit = file[measure[1]];
    }
    const std::map<std::string_view, double> prefixes{{"$", 1},          {".KILO.", 1e3},  {".HECTO.", 100},
                                                      {".DECA.", 10},    {".DECI.", 0.1},  {".CENTI.", 0.01},
                                                      {".MILLI.", 1e-3}, {".MICRO.", 1e-6}};
    if (unit.type.empty() && result.is_metric)
        return result;
    const auto prefix = prefixes.find(unit[2]);
    if (unit.type != "IFCSIUNIT" || prefix == prefixes.end() || !(result.metres > 0))
        refuse("its unit of length is not given in metres or a usual part of them");
    return {result.metres * prefix->second, result.is_metric};
}

/// A site on a national grid is far out, and Assimp composes placements in float. So this moves the outermost
/// placements to the origin together, and returns where they were, in the file's unit and axes.
Vec3 move_to_origin(StepFile& file, const Record& product, double metres) {
    Record outermost = file[product[5]];
    for (std::size_t depth = 0; depth < limits::nesting && file[outermost[0]].type == outermost.type; ++depth)
        outermost = file[outermost[0]];
    const Vec3 origin = coordinates_of(file[file[outermost[1]][0]]);
    constexpr double nearest_metres = 1000;
    if (detail::norm(origin) * metres < nearest_metres)
        return Vec3(0);
    for (const Record& placement : std::vector{file.records()})
        if (placement.type == "IFCLOCALPLACEMENT" && placement[0] == "$") {
            const Record axes = file[placement[1]];
            if (axes.type != "IFCAXIS2PLACEMENT3D")
                refuse("it lies far out and has a placement in two dimensions");
            const std::string_view location = add_point(file, coordinates_of(file[axes[0]]) - origin);
            const std::string_view moved =
                file.add(fmt::format("{}({},{},{})", axes.type, location, axes[1], axes[2]));
            file.replace(placement.id, fmt::format("IFCLOCALPLACEMENT($,{})", moved));
        }
    const Record context = first_of(file, "IFCGEOMETRICREPRESENTATIONCONTEXT");
    return Vec3{frame_of(file, file[context[4]]).matrix * Vec4{origin, 0}};
}

/// Assimp drops in silence an element that is in no storey or site, or whose shape it fails to build.
void refuse_lost_products(const ImportedModel& model, const std::vector<Record>& products) {
    // It ends each node's name with the product's GlobalId, and may put the meshes in a child.
    constexpr std::size_t id_length = 22;
    std::set<std::string_view> built;
    for (const ImportedNode& node : model.nodes) {
        const std::string_view name =
            node.name == "IfcMappedItem" && node.parent ? model.nodes[*node.parent].name : node.name;
        if (!node.meshes.empty())
            built.insert(name.substr(name.size() - std::min(name.size(), id_length)));
    }
    for (const Record& product : products)
        if (const std::string_view id = product[0]; product.type != "IFCOPENINGELEMENT" &&
                                                    id.size() == id_length + 2 &&
                                                    !built.contains(id.substr(1, id_length)))
            refuse(fmt::format("{} would be left out, as it is in no storey or its shape cannot be built",
                               describe(product)));
}

} // namespace

ImportedModel read(const std::filesystem::path& path, std::string_view text) {
    StepFile file{text};
    check_schema(file.schema());
    const LengthUnit unit = length_unit(file);
    const std::vector<Record> products = products_with_bodies(file);
    repair_bodies(file, products);
    const Vec3 origin =
        products.empty() ? Vec3(0) : unit.metres * move_to_origin(file, products.front(), unit.metres);

    Assimp::Importer importer;
    ImportedModel model = import_model(
        import_scene(importer, std::filesystem::path{path}.replace_extension("ifc"), file.text()), {},
        images_beside(path));
    refuse_lost_products(model, products);
    Placement& root = model.nodes.front().state.placement;
    if (!unit.is_metric) {
        root = Transform::from_trs(Vec3(0), {}, Vec3(unit.metres)) * to_transform(root);
        model.former_tree =
            std::make_shared<const detail::FormerTree>(detail::FormerTree{.scale = 1 / unit.metres});
    }
    refuse_lost_digits(model, std::nullopt);
    root = Transform::from_trs({origin.x, origin.z, -origin.y}) * to_transform(root);
    return model;
}

ImportedModel read_archive(const std::filesystem::path& path, std::string_view bytes) {
    const ZipArchive archive{bytes};
    for (const std::string& name : archive.names())
        if (name.ends_with(".ifc"))
            return read(path, archive.read(name));
    refuse("its archive holds no .ifc file");
}

} // namespace raypick::io::ifc

#endif
