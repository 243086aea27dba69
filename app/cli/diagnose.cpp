#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/values.hpp"
#include "report/console.hpp"
#include "report/text.hpp"

#include <raypick/explain/diagnose.hpp>
#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <sstream>

namespace raypick::cli {
namespace {

std::vector<Sample> given_samples(const Arguments& arguments) {
    const auto check_count = [&](const std::vector<Value>& values, std::string_view flag) {
        if (values.size() != arguments.at.size())
            throw Error{fmt::format("each --at needs its {}, but there are {} and {}", flag,
                                    arguments.at.size(), values.size())};
    };
    check_count(arguments.dir, "--dir");
    if (!arguments.from.empty())
        check_count(arguments.from, "--from");
    if (!arguments.hit.empty())
        check_count(arguments.hit, "--hit");
    std::vector<Sample> samples;
    for (std::size_t i = 0; i < arguments.at.size(); ++i) {
        Sample& sample = samples.emplace_back(cursor_from(arguments.at[i]),
                                              vector_from(arguments.dir[i], Admit::anything));
        if (!arguments.from.empty())
            sample.origin = vector_from(arguments.from[i], Admit::anything);
        if (!arguments.hit.empty())
            sample.hit = vector_from(arguments.hit[i], Admit::anything);
    }
    return samples;
}

/// The object that --object names, or else the scene's only plane or sphere.
Target given_target(const Arguments& arguments, const io::LoadedScene& loaded) {
    std::vector<Target> targets;
    for (const ObjectId id :
         arguments.objects.empty() ? loaded.ids : objects_named(loaded, arguments.objects[0])) {
        const Object& object = loaded.scene.object(id);
        if (const auto* plane = std::get_if<Plane>(&object.parts.front().shape))
            targets.push_back({*plane, object.transform});
        else if (const auto* sphere = std::get_if<Sphere>(&object.parts.front().shape))
            targets.push_back({*sphere, object.transform});
    }
    if (targets.size() != 1)
        throw Error{"--hit needs --object to name one plane or sphere of the scene"};
    return targets.front();
}

Evidence evidence_in_scene(const Arguments& arguments, std::vector<Sample> samples) {
    const io::LoadedScene loaded = open_scene(arguments, Tree::skip);
    if (!loaded.document.camera)
        warn({arguments.scene + ": it has no \"camera\", so one that frames the scene stands in for yours"});
    const View view = io::initial_view(loaded.document, loaded.scene);
    Evidence evidence{view.camera().description(), view.viewport(), std::move(samples)};
    if (!arguments.hit.empty() || !arguments.objects.empty())
        evidence.target = given_target(arguments, loaded);
    return evidence;
}

Evidence printed_evidence(const std::string& path) {
    if (path.ends_with(".json") || io::is_model_path(io::from_utf8(path)))
        throw Error{path + ": with a scene, diagnose needs --at and --dir"};
    TextInput input{path};
    // One byte over, so that the reader sees that it is too long.
    std::string text(max_evidence_bytes + 1, '\0');
    input.stream().read(text.data(), static_cast<std::streamsize>(text.size()));
    text.resize(static_cast<std::size_t>(input.stream().gcount()));
    try {
        return read_evidence(text);
    } catch (const Error& error) {
        throw Error{fmt::format("{}: {}", input.name(), error.what())};
    }
}

Json mistakes_json(const Mistakes& mistakes) {
    Json ids = Json::array();
    for (const Mistake mistake : mistakes.list())
        ids.push(id_of(mistake));
    return ids;
}

Json cursor_json(const std::optional<WindowPoint>& cursor) {
    return cursor ? Json::array_of(std::array{cursor->x, cursor->y}) : Json::null();
}

Json fit_json(const RayFit& fit) {
    Json json = Json::object();
    switch (fit.kind) {
    case RayFit::Kind::cursor_ignored:
        json.add("kind", "cursor_ignored");
        break;
    case RayFit::Kind::cursor_map:
        json.add("kind", "cursor_map")
            .add("scale", Json::array_of(fit.scale))
            .add("shift", Json::array_of(fit.shift));
        break;
    case RayFit::Kind::other_camera:
        json.add("kind", "other_camera").add("turn_degrees", fit.turn_degrees);
        if (fit.eye)
            json.add("eye", *fit.eye);
    }
    return json.add("text", fit.text).add("fix", fit.fix);
}

Json diagnosis_json(const Diagnosis& diagnosis) {
    Json alternatives = Json::array();
    for (const Mistakes& mistakes : diagnosis.alternatives)
        alternatives.push(mistakes_json(mistakes));
    Json json = Json::object()
                    .add("correct", diagnosis.correct)
                    .add("causes", mistakes_json(diagnosis.causes))
                    .add("alternatives", alternatives)
                    .add("expected", report::ray_json(diagnosis.expected));
    if (diagnosis.expected_hit)
        json.add("expected_hit", *diagnosis.expected_hit);
    if (diagnosis.off_by)
        json.add("off_px", *diagnosis.off_by);
    Json lands_at = Json::array();
    for (const auto& place : diagnosis.lands_at)
        lands_at.push(cursor_json(place));
    json.add("lands_at", lands_at);
    if (diagnosis.fit)
        json.add("fit", fit_json(*diagnosis.fit));
    if (diagnosis.telling_cursor)
        json.add("telling_cursor", cursor_json(diagnosis.telling_cursor));
    return json.add("fixes", Json::array_of(diagnosis.fixes))
        .add("notes", Json::array_of(diagnosis.notes))
        .add("next_checks", Json::array_of(diagnosis.next_checks));
}

} // namespace

void run_diagnose(const Arguments& arguments) {
    std::vector<Sample> samples = given_samples(arguments);
    Evidence evidence = samples.empty() ? printed_evidence(arguments.scene)
                                        : evidence_in_scene(arguments, std::move(samples));
    if (arguments.row_vectors)
        evidence.vectors = Vectors::rows;
    if (arguments.engine)
        evidence.engine = game_engine_named(arguments.engine->text);
    const Diagnosis diagnosis = diagnose(evidence);
    if (arguments.json)
        return report::write_output(diagnosis_json(diagnosis).text() + '\n');
    std::istringstream lines{diagnosis.text};
    for (std::string line; std::getline(lines, line);)
        report::write_output(report::printable(line) + '\n');
}

} // namespace raypick::cli
