#include "visualizer/dump/heap.hpp"

#include <algorithm>
#include <utility>

namespace highwater::dump {
namespace {

constexpr unsigned shape_bits = 2;
constexpr std::size_t longest_content = 1024;

void sort_without_repeats(std::vector<ObjectId>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace

// `place` is that of the object's id, which is its last word.
Object::Object(Heap& heap, std::size_t place) : heap_(&heap), place_(place) {
    const std::uint64_t description = heap.words_[place - 1];
    shape_ = static_cast<Shape>(description & ((1U << shape_bits) - 1));
    size_ = description >> shape_bits;
    if (shape_ == Shape::instance) {
        type_ = &heap.classes.numbered(static_cast<std::uint32_t>(size_));
        layout_ = &type_->layout.value();
        size_ = layout_->slots.size();
    }
}

ObjectId Object::id() const { return heap_ != nullptr ? heap_->words_[place_] : 0; }

Sort Object::sort() const {
    return layout_ != nullptr      ? layout_->sort
           : is(Shape::references) ? Sort::container
           : is(Shape::primitives) ? Sort::other
                                   : Sort::border;
}

std::string_view Object::simple_name() const {
    return type_ != nullptr ? type_->simple_name() : "";
}

ObjectId Object::id_in(Field field) const {
    const int slot = slot_of(field);
    const auto index = static_cast<std::size_t>(slot);
    return slot >= 0 && layout_->slots[index].is_reference
               ? heap_->words_[place_ - 1 - size_ + index]
               : 0;
}

Object Object::operator[](Field field) const {
    const ObjectId target = id_in(field);
    return target != 0 ? heap_->find(target) : Object();
}

Object Object::first_of(std::initializer_list<Field> fields) const {
    const auto* set = std::ranges::find_if(fields, [&](Field field) { return id_in(field) != 0; });
    return set != fields.end() ? (*this)[*set] : Object();
}

std::optional<std::int64_t> Object::number(Field field) const {
    const int slot = slot_of(field);
    const auto index = static_cast<std::size_t>(slot);
    if (slot < 0 || layout_->slots[index].is_reference) {
        return std::nullopt;
    }
    const std::uint64_t value = heap_->words_[place_ - 1 - size_ + index];
    return layout_->slots[index].width == 4 ? static_cast<std::int32_t>(value)
                                            : static_cast<std::int64_t>(value);
}

Object Object::at(std::size_t slot) const {
    const bool is_reference =
        layout_ != nullptr ? layout_->slots[slot].is_reference : is(Shape::references);
    return is_reference ? heap_->find(heap_->words_[place_ - 1 - size_ + slot]) : Object();
}

bool Object::is_null_at(std::size_t slot) const {
    return heap_->words_[place_ - 1 - size_ + slot] == 0;
}

std::string_view Object::content() const {
    if (!is(Shape::primitives)) {
        return {};
    }
    const std::optional<std::string>& content = heap_->contents_[id()];
    if (!content) {
        heap_->want(id());
    }
    return content ? std::string_view(*content) : "";
}

void Object::want_all_alike() const {
    bool is_new = false;
    if (type_ != nullptr) {
        is_new = !std::exchange(heap_->classes.numbered(type_->number).keeps_all, true);
    } else if (is(Shape::references)) {
        is_new = heap_->array_lengths_.insert(size_).second;
    }
    if (is_new) {
        heap_->wishes_.needs_whole_dump = true;
    }
}

Object Heap::find(ObjectId id) {
    if (id == 0) {
        return {};
    }
    const std::size_t place = index_[bucket_of(id)];
    if (place == 0) {
        if (!classes.is_class(id)) {
            want(id);
        }
        return {};
    }
    const Object found(*this, place);
    losses_ += found.is(Object::Shape::absent) ? 1U : 0U;
    return found.is(Object::Shape::absent) ? Object() : found;
}

void Heap::for_each(Sort sort, const std::function<void(const Object&)>& visit) {
    for (const std::uint32_t place : by_sort_[sort]) {
        visit(Object(*this, place));
    }
}

void Heap::want(ObjectId id) {
    ++misses_;
    std::vector<ObjectId>& wanted = wishes_.objects;
    if (wanted.empty() || wanted.back() != id) {
        wanted.push_back(id);
    }
    if (wanted.size() > 2 * wishes_when_sorted_ + 1'000'000) {
        sort_without_repeats(wanted);
        wishes_when_sorted_ = wanted.size();
    }
}

Heap::Wishes Heap::take_wishes() {
    sort_without_repeats(wishes_.objects);
    wishes_when_sorted_ = 0;
    return std::exchange(wishes_, {});
}

void Heap::give_up_on(const std::vector<ObjectId>& objects) {
    for (const ObjectId id : objects) {
        if (!has(id)) {
            close_object(id, Object::Shape::absent, 0, 0);
        }
    }
}

void Heap::keep_instance(ObjectId id, const Class& type, std::string_view fields) {
    const Class::Layout& layout = type.layout.value();
    for (const Class::Slot& slot : layout.slots) {
        words_.push_back(number_in(fields.substr(slot.offset, slot.width)));
    }
    close_object(id, Object::Shape::instance, type.number, layout.slots.size());
    if (is_kept_at_once(layout.sort) && layout.sort != Sort::entry && layout.sort != Sort::part) {
        by_sort_[layout.sort].push_back(static_cast<std::uint32_t>(words_.size() - 1));
    }
}

void Heap::keep_references(ObjectId id, std::uint64_t length, Cursor& cursor) {
    for (std::uint64_t slot = 0; slot < length; ++slot) {
        allowance_.spend(sizeof(ObjectId));
        words_.push_back(cursor.id());
    }
    close_object(id, Object::Shape::references, length, 0);
}

void Heap::keep_primitives(ObjectId id, std::uint64_t bytes, Cursor& cursor) {
    std::uint64_t taken = 0;
    if (const auto asked = contents_.find(id); asked != contents_.end()) {
        taken = std::min<std::uint64_t>(bytes, longest_content);
        allowance_.spend(taken);
        asked->second = cursor.take(taken);
    }
    cursor.skip(bytes - taken);
    if (!has(id)) {
        close_object(id, Object::Shape::primitives, bytes, 0);
    }
}

std::size_t Heap::bucket_of(ObjectId id) const {
    const std::size_t mask = index_.size() - 1;
    std::size_t bucket = (id * 0x9E37'79B9'7F4A'7C15U >> 32U) & mask;
    while (index_[bucket] != 0 && words_[index_[bucket]] != id) {
        bucket = (bucket + 1) & mask;
    }
    return bucket;
}

void Heap::close_object(ObjectId id, Object::Shape shape, std::uint64_t detail, std::size_t slots) {
    allowance_.spend(sizeof(std::uint64_t) * (slots + 3));
    words_.push_back(detail << shape_bits | static_cast<std::uint64_t>(shape));
    words_.push_back(id);
    if (2 * ++count_ > index_.size()) {
        for (const std::uint32_t place :
             std::exchange(index_, std::vector<std::uint32_t>(2 * index_.size()))) {
            if (place != 0) {
                index_[bucket_of(words_[place])] = place;
            }
        }
    }
    index_[bucket_of(id)] = static_cast<std::uint32_t>(words_.size() - 1);
}

}  // namespace highwater::dump
