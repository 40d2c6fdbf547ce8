#include "visualizer/dump/containers.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace highwater::dump {
namespace {

/// Each link of a chain costs a reading, unless all nodes are kept. A glance is worth neither.
constexpr std::size_t few_links = 3;

/// Tells when a chain has come round, at the latest on its third lap, with no table of ids.
class CycleGuard {
public:
    [[nodiscard]] bool has_passed(ObjectId id) {
        const bool is_again = id == landmark_;
        if (std::has_single_bit(++steps_)) {
            landmark_ = id;
        }
        return is_again;
    }

    /// A few links are cheaper to fetch one by one.
    [[nodiscard]] bool is_long() const { return steps_ > 2; }

private:
    ObjectId landmark_ = 0;
    std::size_t steps_ = 0;
};

/// An array, or the one inside an AtomicReferenceArray.
Object array_in(const Object& slots) {
    const Object array = slots.is(Object::Shape::references) ? slots : slots["array"];
    return array.is(Object::Shape::references) ? array : Object();
}

class Walk {
public:
    Walk(std::size_t most, const Visitor& visit) : most_(most), visit_(visit) {}

    [[nodiscard]] std::optional<std::int64_t> through(Object container) {
        constexpr int most_wrappers = 4;
        bool wants_keys = false;
        for (int wrappers = 0; container.is(Sort::container) && wrappers < most_wrappers;
             ++wrappers) {
            if (walk(container, wants_keys)) {
                return static_cast<std::int64_t>(count_);
            }
            wants_keys = container.has("map");
            container = container.first_of({"c", "m", "map"});
        }
        return std::nullopt;
    }

private:
    bool walk(const Object& container, bool wants_keys) {
        const std::initializer_list<Field> arrays{"elements", "elementData", "queue", "items",
                                                  "array",    "values",      "buffer"};
        const auto has = [&](Field field) { return container.has(field); };
        if (container.is(Object::Shape::references)) {
            in_array(container);
        } else if (has("consumerBuffer")) {
            in_chunks(container);
        } else if (has("table")) {
            in_table(array_in(container["table"]), wants_keys);
        } else if (std::ranges::any_of(arrays, has)) {
            in_array(array_in(container.first_of(arrays)));
        } else if (has("headRef")) {
            // In 4.0 a task may be its own node. The first node is the last that was taken.
            in_chain(container["headRef"]["next"],
                     [&](const Object& node) { give(node.has("value") ? node["value"] : node); });
        } else if (has("first") || has("head")) {
            in_chain(container.first_of({"first", "head"}),
                     [&](const Object& node) { give(node["item"]); });
        } else {
            return false;
        }
        return true;
    }

    void in_array(const Object& array) {
        in_slots(array, [&](const Object& element) { give(element); });
    }

    /// Those that are not at hand count towards the limit too, or they would all be asked for.
    void in_slots(const Object& array, const Visitor& on_slot) const {
        for (std::size_t slot = 0, asked = 0; slot < array.size() && asked < most_; ++slot) {
            asked += array.is_null_at(slot) ? 0U : 1U;
            on_slot(array.at(slot));
        }
    }

    void in_chain(const Object& first, const Visitor& on_node) const {
        if (most_ > most_parts) {
            for_each_node(first, on_node);
        } else {
            Object node = first;
            for (std::size_t links = 0; node && links < std::min(most_, few_links); ++links) {
                on_node(std::exchange(node, links + 1 < few_links ? node["next"] : Object()));
            }
        }
    }

    void in_table(const Object& table, bool wants_keys) {
        in_slots(table, [&](const Object& bin) {
            for_each_node(
                bin.has("first") ? bin["first"] : bin,
                [&](const Object& node) {
                    give(wants_keys ? node["key"] : node.first_of({"value", "val"}));
                },
                false);
        });
    }

    /// JCTools' queue. A slot that has been taken is null again, a plain Object says to go on in
    /// the next chunk, and the last slot names that.
    void in_chunks(const Object& queue) {
        CycleGuard guard;
        Object link = queue["consumerBuffer"];
        for (Object chunk = array_in(link);
             chunk.size() > 0 && count_ < most_ && !guard.has_passed(chunk.id());
             chunk = array_in(link)) {
            for (std::size_t slot = 0; slot + 1 < chunk.size(); ++slot) {
                const Object element = chunk.at(slot);
                give(element.type() != nullptr && element.type()->parent_id == 0 ? Object()
                                                                                 : element);
            }
            if (guard.is_long()) {
                chunk.want_all_alike();
                link.want_all_alike();
            }
            link = chunk.at(chunk.size() - 1);
        }
    }

    void give(const Object& element) {
        if (element && count_ < most_) {
            ++count_;
            visit_(element);
        }
    }

    std::size_t most_;
    const Visitor& visit_;
    std::size_t count_ = 0;
};

}  // namespace

std::optional<std::int64_t> for_each_in(const Object& container, const Visitor& visit) {
    return Walk(std::numeric_limits<std::size_t>::max(), visit).through(container);
}

bool for_each_node(const Object& first, const Visitor& visit, bool may_be_long) {
    CycleGuard guard;
    for (Object node = first; node;) {
        if (guard.has_passed(node.id())) {
            return false;
        }
        visit(node);
        const Object next = node["next"];
        if (!next && node.id_in("next") != 0 && may_be_long && guard.is_long()) {
            node.want_all_alike();
        }
        node = next;
    }
    return true;
}

bool is_of_a_known_sort(const Object& container) {
    const Visitor ignore = [](const Object&) {};
    return Walk(0, ignore).through(container).has_value();
}

std::vector<Object> parts_of(const Object& object) {
    std::vector<Object> parts;
    const Visitor add = [&](const Object& part) { parts.push_back(part); };
    if (object.is(Sort::container)) {
        static_cast<void>(Walk(most_parts, add).through(object));
    } else if (object.is(Object::Shape::instance)) {
        for (std::size_t slot = 0; slot < std::min(object.size(), most_parts); ++slot) {
            if (const Object part = object.at(slot)) {
                add(part);
            }
        }
    }
    return parts;
}

}  // namespace highwater::dump
