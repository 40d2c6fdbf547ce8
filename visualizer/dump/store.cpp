#include "visualizer/dump/store.hpp"

#include <algorithm>
#include <span>

namespace highwater::dump {
namespace {

constexpr std::size_t places_between_fences = 32;

}  // namespace

Store::Place Store::open(ObjectId id) {
    const auto place = static_cast<Place>(size_);
    add_long(id);
    return place;
}

void Store::add_word(std::uint32_t word) {
    if (size_++ % page_words == 0) {
        allowance_.spend(page_words * sizeof word);
        pages_.emplace_back().reserve(page_words);
    }
    pages_.back().push_back(word);
}

void Store::add_long(std::uint64_t value) {
    add_word(static_cast<std::uint32_t>(value >> 32U));
    add_word(static_cast<std::uint32_t>(value));
}

void Store::close(Place place) {
    allowance_.spend(sizeof place);
    unsealed_.push_back(place);
}

void Store::seal() {
    if (unsealed_.empty()) {
        return;
    }
    Run& run = runs_.emplace_back(Run{std::exchange(unsealed_, {}), {}});
    std::ranges::sort(run.places, {}, [this](Place place) { return long_at(place); });
    for (std::size_t index = 0; index < run.places.size(); index += places_between_fences) {
        run.fences.push_back(long_at(run.places[index]));
    }
    run.last_id = long_at(run.places.back());
}

Store::Place Store::find(ObjectId id) {
    auto& [recent_id, place] = recent_.at(id / 8 % recent_.size());
    if (recent_id != id || place == 0) {
        recent_id = id;
        place = 0;
        for (auto run = runs_.begin(); run != runs_.end() && place == 0; ++run) {
            place = find_in(*run, id);
        }
    }
    return place;
}

Store::Place Store::find_in(Run& run, ObjectId id) const {
    if (id < run.fences.front() || id > run.last_id) {
        return 0;
    }
    const bool is_as_before =
        run.fences[run.latest] <= id &&
        (run.latest + 1 == run.fences.size() || id < run.fences[run.latest + 1]);
    if (!is_as_before) {
        run.latest = static_cast<std::size_t>(std::ranges::upper_bound(run.fences, id) -
                                              run.fences.begin() - 1);
    }
    const auto rest = std::span(run.places).subspan(run.latest * places_between_fences);
    const auto near = rest.first(std::min(rest.size(), places_between_fences));
    const auto found =
        std::ranges::lower_bound(near, id, {}, [this](Place place) { return long_at(place); });
    return found != near.end() && long_at(*found) == id ? *found : 0;
}

}  // namespace highwater::dump
