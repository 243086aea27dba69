#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/ifc_geometry.hpp"

#include "geometry/math.hpp"
#include "io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

namespace raypick::io::ifc {
namespace {

/// The types that Assimp builds rightly. It skips others in silence, fills in hollow profiles, and puts
/// I-beams off their axes.
constexpr std::string_view built_types =
    " IFCARBITRARYCLOSEDPROFILEDEF IFCARBITRARYOPENPROFILEDEF IFCAXIS1PLACEMENT IFCAXIS2PLACEMENT2D"
    " IFCAXIS2PLACEMENT3D IFCBOOLEANCLIPPINGRESULT IFCBOUNDINGBOX IFCBOXEDHALFSPACE IFCCARTESIANPOINT"
    " IFCCARTESIANTRANSFORMATIONOPERATOR3D IFCCARTESIANTRANSFORMATIONOPERATOR3DNONUNIFORM IFCCIRCLE"
    " IFCCIRCLEPROFILEDEF IFCCLOSEDSHELL IFCCOMPOSITECURVE IFCCOMPOSITECURVESEGMENT IFCCONNECTEDFACESET"
    " IFCDIRECTION IFCELLIPSE IFCEXTRUDEDAREASOLID IFCFACE IFCFACEBASEDSURFACEMODEL IFCFACEBOUND"
    " IFCFACEOUTERBOUND IFCFACETEDBREP IFCHALFSPACESOLID IFCLINE IFCMAPPEDITEM IFCOPENSHELL IFCPLANE"
    " IFCPOLYGONALBOUNDEDHALFSPACE IFCPOLYLINE IFCPOLYLOOP IFCRECTANGLEPROFILEDEF IFCREPRESENTATIONMAP"
    " IFCREVOLVEDAREASOLID IFCSHAPEREPRESENTATION IFCSHELLBASEDSURFACEMODEL IFCTRIMMEDCURVE IFCVECTOR ";

/// Returns the items of a product's body, as opposed to its axis, its plan or its box.
std::vector<std::string_view> body_items(const StepFile& file, const Record& product) {
    constexpr std::array<std::string_view, 6> others{"'annotation'", "'axis'", "'box'",
                                                     "'footprint'",  "'plan'", "'profile'"};
    const Record shape = file[product[6]];
    if (shape.type != "IFCPRODUCTDEFINITIONSHAPE" && shape.type != "IFCPRODUCTREPRESENTATION")
        return {};
    // Not every exporter calls it "Body".
    Record body;
    for (const std::string_view id : items_of(shape[2]))
        if (const std::string name = lower_case(file[id][1]);
            name == "'body'" || (body.type.empty() && std::ranges::find(others, name) == others.end()))
            body = file[id];
    return items_of(body[3]);
}

using Loop = std::vector<Vec3>;

/// Returns the outline and then the holes, or none unless all are polylines. The outline winds about the
/// direction of extrusion, and the holes against it.
std::vector<Loop> profile_loops(const StepFile& file, const Record& profile, const Vec3& direction) {
    std::vector<std::string_view> curves = items_of(profile[3]);
    curves.insert(curves.begin(), profile[2]);
    std::vector<Loop> loops;
    for (const std::string_view curve : curves) {
        Loop loop;
        for (const std::string_view point : items_of(file[curve][0]))
            loop.push_back(coordinates_of(file[point]));
        if (file[curve].type != "IFCPOLYLINE" || loop.size() < 3)
            return {};
        if (loop.front() == loop.back())
            loop.pop_back();
        Vec3 area(0);
        for (std::size_t i = 2; i < loop.size(); ++i)
            area += glm::cross(loop[i - 1] - loop[0], loop[i] - loop[0]);
        if ((glm::dot(area, direction) > 0) != loops.empty())
            std::ranges::reverse(loop);
        loops.push_back(std::move(loop));
    }
    return loops;
}

/// Replaces an extrusion with its faces, in which Assimp does cut holes. One with a curved profile stays.
void replace_with_faces(StepFile& file, const Record& solid) {
    const Vec3 sweep = detail::unit(coordinates_of(file[solid[2]])) * to_number(solid[3]).value_or(0);
    const Mat4 frame = frame_of(file, file[solid[1]]).matrix;
    const std::vector<Loop> loops = profile_loops(file, file[solid[0]], sweep);
    if (loops.empty())
        return;
    using Ids = std::vector<std::string_view>;
    const auto add_list = [&](std::string_view type, const Ids& ids) {
        return file.add(fmt::format("{}(({}))", type, fmt::join(ids, ",")));
    };
    const auto add_bound = [&](const Ids& points) {
        return file.add(fmt::format("IFCFACEBOUND({},.T.)", add_list("IFCPOLYLOOP", points)));
    };
    Ids faces;
    Ids bottom;
    Ids top;
    for (const Loop& loop : loops) {
        Ids low;
        Ids high;
        for (const Vec3& corner : loop) {
            low.push_back(add_point(file, Vec3{frame * Vec4{corner, 1}}));
            high.push_back(add_point(file, Vec3{frame * Vec4{corner + sweep, 1}}));
        }
        for (std::size_t i = 0, before = loop.size() - 1; i < loop.size(); before = i++)
            faces.push_back(add_list("IFCFACE", {add_bound({low[before], low[i], high[i], high[before]})}));
        bottom.push_back(add_bound({low.rbegin(), low.rend()}));
        top.push_back(add_bound(high));
    }
    faces.push_back(add_list("IFCFACE", bottom));
    faces.push_back(add_list("IFCFACE", top));
    file.replace(solid.id, fmt::format("IFCFACETEDBREP({})", add_list("IFCCLOSEDSHELL", faces)));
}

class BodyRepairer {
public:
    explicit BodyRepairer(StepFile& file) : file_{&file} {
        for (const Record& record : file.records())
            if (record.type == "IFCRELVOIDSELEMENT")
                in_subtraction_.insert({record[4], record[5]});
    }

    void repair(const Record& product) {
        StepFile& file = *file_;
        std::vector<std::string_view> pending = body_items(file, product);
        rewrite_holes(product, pending);
        while (!pending.empty()) {
            const Record record = file[pending.back()];
            pending.pop_back();
            if (record.type.empty() || !seen_.insert(record.id).second)
                continue;
            if (const std::optional<std::string> feature = misread(product, record))
                refuse(fmt::format("the shape of {} has {}, which raypick does not read", describe(product),
                                   *feature));
            const bool is_representation = record.type == "IFCSHAPEREPRESENTATION";
            const std::vector<std::string_view> used =
                references_in(is_representation ? record[3] : record.arguments);
            if (is_representation)
                rewrite_holes(product, used);
            pending.insert(pending.end(), used.begin(), used.end());
        }
    }

private:
    /// Assimp subtracts only from extrusions, so those that take part in a subtraction have to stay so.
    void rewrite_holes(const Record& product, const std::vector<std::string_view>& items) {
        StepFile& file = *file_;
        for (const std::string_view id : items)
            if (const Record solid = file[id]; solid.type == "IFCEXTRUDEDAREASOLID" &&
                                               file[solid[0]].type == "IFCARBITRARYPROFILEDEFWITHVOIDS" &&
                                               !in_subtraction_.contains(product.id))
                replace_with_faces(file, solid);
    }

    [[nodiscard]] std::optional<std::string> misread(const Record& product, const Record& record) const {
        const StepFile& file = *file_;
        const auto is_mapped = [&](std::string_view id) { return file[id].type == "IFCMAPPEDITEM"; };
        if (built_types.find(fmt::format(" {} ", record.type)) == std::string_view::npos)
            return fmt::format("an {}", in_quotes(record.type));
        if (record.type == "IFCSHAPEREPRESENTATION" && std::ranges::any_of(items_of(record[3]), is_mapped))
            return "a mapped item inside another";
        if (record.type == "IFCARBITRARYCLOSEDPROFILEDEF" &&
            (file[record[2]].type == "IFCCIRCLE" || file[record[2]].type == "IFCELLIPSE"))
            return "a profile that is a whole conic";
        // Assimp gets this right for a wall under a roof, but not for a cut through the middle of a slab.
        if (record.type == "IFCPOLYGONALBOUNDEDHALFSPACE" && !product.type.starts_with("IFCWALL"))
            return "a cut by a bounded half space";
        return std::nullopt;
    }

    StepFile* file_;
    std::set<std::string_view> in_subtraction_;
    std::unordered_set<std::string_view> seen_;
};

} // namespace

std::vector<Record> products_with_bodies(const StepFile& file) {
    std::vector<Record> products;
    for (const Record& record : file.records())
        // Only objects start with a string, their GlobalId.
        if (record.arguments.starts_with("('") && record.type != "IFCSPACE" &&
            record.type != "IFCANNOTATION" && record.type != "IFCGRID" && !body_items(file, record).empty())
            products.push_back(record);
    return products;
}

void repair_bodies(StepFile& file, const std::vector<Record>& products) {
    BodyRepairer repairer{file};
    for (const Record& product : products)
        repairer.repair(product);
}

Vec3 coordinates_of(const Record& record, const Vec3& usual) {
    const std::vector<std::string_view> numbers = items_of(record[0]);
    Vec3 coordinates = numbers.empty() ? usual : Vec3(0);
    for (int axis = 0; axis < 3 && axis < std::ssize(numbers); ++axis)
        coordinates[axis] = to_number(numbers[axis]).value_or(0);
    return coordinates;
}

Transform frame_of(const StepFile& file, const Record& placement) {
    const Vec3 z = detail::unit(coordinates_of(file[placement[1]], {0, 0, 1}));
    const Vec3 towards =
        coordinates_of(file[placement[2]], std::abs(z.x) < 1 ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    const Vec3 y = detail::unit(glm::cross(z, towards));
    return Mat4{Vec4{glm::cross(y, z), 0}, Vec4{y, 0}, Vec4{z, 0},
                Vec4{coordinates_of(file[placement[0]]), 1}};
}

std::string_view add_point(StepFile& file, const Vec3& point) {
    if (!detail::is_finite(point))
        throw Error{"a placement or an extrusion has no direction"};
    return file.add(fmt::format("IFCCARTESIANPOINT(({:.14E},{:.14E},{:.14E}))", point.x, point.y, point.z));
}

void refuse(std::string_view cause) {
    throw Error{fmt::format(
        "{}; convert it to glTF with IfcOpenShell, as in \"IfcConvert building.ifc building.glb\"", cause)};
}

std::string describe(const Record& product) {
    const std::string_view name = product[2];
    return name.size() > 2 ? fmt::format("{} ({})", in_quotes(name.substr(1, name.size() - 2)), product.id)
                           : fmt::format("the element {}", product.id);
}

} // namespace raypick::io::ifc

#endif
