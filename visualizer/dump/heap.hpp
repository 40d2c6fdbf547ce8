#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "visualizer/dump/classes.hpp"
#include "visualizer/dump/store.hpp"

namespace highwater::dump {

class Heap;

/// One of a dump's objects. It is false for null, and for one that is not at hand; then all its
/// fields are false too, so a path needs no checks on the way.
class Object {
public:
    enum class Shape : std::uint8_t { instance, references, primitives, absent };

    Object() = default;
    Object(Heap& heap, Store::Place place);

    explicit operator bool() const { return heap_ != nullptr; }
    [[nodiscard]] ObjectId id() const;
    /// `border` if it is false.
    [[nodiscard]] Sort sort() const;
    [[nodiscard]] bool is(Sort wanted) const { return sort() == wanted; }
    [[nodiscard]] bool is(Shape wanted) const { return shape_ == wanted; }
    /// Null for an array.
    [[nodiscard]] const Class* type() const { return type_; }
    [[nodiscard]] std::string_view simple_name() const;

    [[nodiscard]] bool has(Field field) const { return slot_of(field) >= 0; }
    [[nodiscard]] Object operator[](Field field) const;
    /// What the field points at, without asking for it. Zero is null.
    [[nodiscard]] ObjectId id_in(Field field) const;
    /// The first of them that is not null. For a field that has had several names.
    [[nodiscard]] Object first_of(std::initializer_list<Field> fields) const;
    [[nodiscard]] std::optional<std::int64_t> number(Field field) const;

    /// Of an array of references, its slots; of an instance, its class's; of any other array, its
    /// bytes.
    [[nodiscard]] std::size_t size() const { return size_; }
    /// False for a slot that holds a number.
    [[nodiscard]] Object at(std::size_t slot) const;
    [[nodiscard]] bool is_null_at(std::size_t slot) const;
    /// The start of an array of primitives. Only names and addresses are ever asked for this way.
    [[nodiscard]] std::string_view content() const;

    /// Has the next reading keep all instances of its class, or all arrays of its length. A long
    /// chain would otherwise take one reading for each link.
    void want_all_alike() const;

private:
    [[nodiscard]] std::uint64_t value_at(std::size_t slot) const;
    [[nodiscard]] int slot_of(Field field) const {
        return layout_ != nullptr ? layout_->slot_of.at(field.index) : -1;
    }

    Heap* heap_ = nullptr;
    const Class* type_ = nullptr;
    const Class::Layout* layout_ = nullptr;
    std::size_t place_ = 0;
    std::size_t size_ = 0;
    Shape shape_ = Shape::absent;
};

/// The objects that have been kept. To ask for another is to have the next reading fetch it.
class Heap {
public:
    explicit Heap(Allowance& allowance)
        : classes(allowance), allowance_(allowance), store_(allowance) {}

    [[nodiscard]] Object find(ObjectId id);
    /// Of a sort that is kept at once, but not an entry or a part.
    void for_each(Sort sort, const std::function<void(const Object&)>& visit);

    /// How often an object was asked for that has yet to be fetched; or that the dump lacks.
    [[nodiscard]] std::size_t misses() const { return misses_; }
    [[nodiscard]] std::size_t losses() const { return losses_; }

    // The rest is for the reader.

    struct Wishes {
        std::vector<ObjectId> objects;  ///< Sorted.
        bool needs_whole_dump = false;
    };

    [[nodiscard]] Wishes take_wishes();
    /// Only now is what it has kept at hand. Those that it did not find will never be.
    void finish_reading(const std::vector<ObjectId>& wanted);
    [[nodiscard]] bool has(ObjectId id) { return store_.find(id) != 0; }
    [[nodiscard]] bool keeps_arrays_of(std::uint64_t length) const {
        return !array_lengths_.empty() && array_lengths_.contains(length);
    }

    void keep_instance(ObjectId id, const Class& type, std::string_view fields);
    void keep_references(ObjectId id, std::uint64_t length, Cursor& cursor);
    /// It takes the array's bytes from the cursor, and keeps them only if content() was asked for.
    void keep_primitives(ObjectId id, std::uint64_t bytes, Cursor& cursor);

    Classes classes;

private:
    friend class Object;

    [[nodiscard]] Store::Place open_array(ObjectId id, Object::Shape shape, std::uint64_t size);
    void want(ObjectId id);

    Allowance& allowance_;
    Store store_;
    std::unordered_map<Sort, std::vector<Store::Place>> by_sort_;
    std::unordered_map<ObjectId, std::optional<std::string>> contents_;
    std::unordered_set<std::uint64_t> array_lengths_;
    Wishes wishes_;
    std::size_t wishes_when_sorted_ = 0;
    std::size_t misses_ = 0;
    std::size_t losses_ = 0;
};

/// A result that is worked out again after each reading, until it has missed nothing.
template <typename Value>
class Settled {
public:
    const Value& get(Heap& heap, auto work_out) {
        if (!is_settled_) {
            const std::size_t misses = heap.misses();
            const std::size_t losses = heap.losses();
            value_ = work_out();
            is_settled_ = heap.misses() == misses;
            is_whole_ = is_settled_ && heap.losses() == losses;
        }
        return value_;
    }

    [[nodiscard]] const Value& operator*() const { return value_; }
    [[nodiscard]] const Value* operator->() const { return &value_; }
    /// The dump had all that it needed.
    [[nodiscard]] bool is_whole() const { return is_whole_; }

private:
    Value value_{};
    bool is_settled_ = false;
    bool is_whole_ = false;
};

}  // namespace highwater::dump
