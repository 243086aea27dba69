/// Reads typed values out of a `JsonTree`. What does not fit throws `Error` with its line and key.
#pragma once

#include "io/json_tree.hpp"

#include <raypick/io/document.hpp>
#include <raypick/io/json_text.hpp>

#include <optional>
#include <set>
#include <span>
#include <vector>

namespace raypick::io {

/// The state of one pass over a tree.
struct JsonReading {
    JsonTree tree;
    /// What is being read, for messages, such as `object "ball"`.
    std::string subject{};
    Warnings warnings{};
    std::set<std::string_view> unknown_keys{};
    std::set<std::string_view> warned_keys{};
};

class JsonValue {
public:
    JsonValue(JsonReading& reading, std::uint32_t node, std::string_view key)
        : reading_{&reading}, node_{node}, key_{key} {}

    [[nodiscard]] JsonKind kind() const { return node().kind; }
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::uint32_t whole_number(std::uint32_t most = 0xFFFFFFFF) const;
    [[nodiscard]] std::string_view string() const;
    /// Returns the index of the string in `words`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> words) const;

    /// Returns the length of a list.
    [[nodiscard]] std::size_t size() const;

    template <typename Visit>
    void for_each(const Visit& visit) const {
        JsonValue item{*reading_, node_ + 1, key_};
        for (std::size_t left = size(); left > 0; --left, item.node_ = item.next_node())
            visit(item);
    }

    template <std::size_t Count>
    [[nodiscard]] std::array<double, Count> numbers() const {
        std::array<double, Count> result{};
        read_numbers(result);
        return result;
    }

    [[nodiscard]] Vec3 vector() const;
    /// Any value but the root, on one line. Numbers keep their digits, which a double may not.
    [[nodiscard]] JsonText text() const;

    /// `predicate` reads on from the key: "must be positive".
    [[noreturn]] void fail(std::string_view predicate) const;
    /// Warns in the same words, once for each key.
    void warn(std::string_view predicate) const;
    /// Names the line, and the subject if there is one.
    [[nodiscard]] std::string place() const;

private:
    friend class JsonMembers;

    [[nodiscard]] const JsonNode& node() const { return reading_->tree.nodes[node_]; }
    [[nodiscard]] std::uint32_t next_node() const;
    void expect(JsonKind wanted, std::string_view description) const;
    void read_numbers(std::span<double> result) const;

    JsonReading* reading_;
    std::uint32_t node_;
    std::string_view key_;
};

/// The members of an object. It remembers which were asked for, so as to warn of the rest.
class JsonMembers {
public:
    explicit JsonMembers(const JsonValue& object);

    /// A null counts as left out.
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key);
    [[nodiscard]] JsonValue required(std::string_view key);

    /// Each reads the member into `value`, if it is there.
    void read(std::string_view key, bool& value);
    void read(std::string_view key, double& value);
    void read(std::string_view key, Vec3& value);

    /// Returns the members that were not asked for, and warns of them.
    [[nodiscard]] UnknownKeys unknown_keys() const;

private:
    friend class JsonValue;

    struct Member {
        JsonValue value;
        bool known = false;
    };

    JsonValue object_;
    std::vector<Member> members_;
};

} // namespace raypick::io
