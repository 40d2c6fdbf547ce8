#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "visualizer/dump/allowance.hpp"
#include "visualizer/dump/cursor.hpp"
#include "visualizer/dump/field.hpp"
#include "visualizer/dump/sort.hpp"

namespace highwater::dump {

/// The bytes of a value of one of HPROF's basic types. Throws BrokenOff for any other.
[[nodiscard]] std::size_t width_of(std::uint64_t basic_type, std::size_t id_size);

struct Class {
    /// A field that is kept.
    struct Slot {
        std::string_view name;
        const Class* declarer = nullptr;
        std::size_t offset = 0;
        std::size_t width = 0;
        bool is_reference = false;
        std::size_t word = 0;  ///< Where it is kept.
    };

    struct Layout {
        std::string name;  ///< With dots.
        const Class* parent = nullptr;
        Sort sort = Sort::other;
        std::size_t instance_bytes = 0;
        std::size_t words = 0;
        std::vector<Slot> slots;
        std::array<std::int16_t, field_names.size()> slot_of{};  ///< -1 for one that it lacks.
    };

    std::uint32_t number = 0;
    ObjectId id = 0;
    ObjectId parent_id = 0;
    ObjectId loader = 0;
    ObjectId domain = 0;
    std::vector<std::pair<ObjectId, std::uint8_t>> fields;  ///< The symbol, and the basic type.
    std::vector<std::pair<ObjectId, std::int64_t>> constants;
    std::optional<Layout> layout;  ///< Made when the first instance is met.
    bool keeps_all = false;        ///< Of its instances.

    [[nodiscard]] std::string_view name() const {
        return layout ? std::string_view(layout->name) : "";
    }
    [[nodiscard]] std::string_view simple_name() const;
    /// It, or the nearest superclass whose name ends so; or null.
    [[nodiscard]] const Class* ancestor(std::string_view ending) const;
};

/// A dump's symbols and classes.
class Classes {
public:
    explicit Classes(Allowance& allowance) : allowance_(allowance) {}

    void add_symbol(ObjectId id, std::string_view text);
    void add_name(ObjectId class_id, ObjectId symbol);
    /// From just after its tag.
    void read_class(Cursor& cursor);

    /// Null unless the dump has told of it and of all its superclasses by now.
    [[nodiscard]] Class* laid_out(ObjectId id, std::size_t id_size);
    [[nodiscard]] const Class& numbered(std::uint32_t number) const { return all_[number]; }
    [[nodiscard]] Class& numbered(std::uint32_t number) { return all_[number]; }
    [[nodiscard]] bool is_class(ObjectId id) const { return by_id_.contains(id); }

    [[nodiscard]] std::string_view symbol(ObjectId id) const;
    /// With dots.
    [[nodiscard]] std::string name_of(ObjectId class_id) const;
    [[nodiscard]] bool has_name_ending(std::string_view ending) const;
    /// A static number of the class with that name and loader.
    [[nodiscard]] std::optional<std::int64_t> constant(std::string_view class_name, ObjectId loader,
                                                       std::string_view field) const;

private:
    [[nodiscard]] std::vector<Class*> lineage_of(Class& type);
    void lay_out(Class& type, const Class* parent, std::size_t id_size);

    Allowance& allowance_;
    std::unordered_map<ObjectId, std::string> symbols_;
    std::unordered_map<ObjectId, ObjectId> names_;
    std::deque<Class> all_;
    std::unordered_map<ObjectId, Class*> by_id_;
    std::array<Class*, 1024> recent_{};  // Of those that are laid out.
};

}  // namespace highwater::dump
