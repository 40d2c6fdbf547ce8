#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "visualizer/diagnosis/scene.hpp"

namespace highwater::diagnosis {

/// The order in which one channel's writes were called, against that in which they reach its list.
class WriteOrder {
public:
    struct Write {
        trace::Id message = 0;
        trace::NameId thread = 0;
        std::size_t began = 0;
        std::size_t returned = 0;  ///< When it became a task; zero if it never did.
        /// It is in a task that was queued before all that now wait, and has taken no lock since.
        /// So the program may well count it as the earlier one.
        bool has_head_start = false;
    };

    struct Overtaking {
        Write earlier;
        Write later;
        std::size_t position = 0;  ///< The later one is in the list, and the earlier one is not.
    };

    void note(const Scene& scene, bool has_head_start);
    void forget();

    /// Nothing, once it has reached the list.
    [[nodiscard]] std::optional<std::size_t> when_called(trace::Id message) const;

    std::optional<Overtaking> first;  ///< One without a head start, if there is any.
    std::int64_t overtaken = 0;

private:
    void note_arrival(const Write& write, std::size_t position);

    std::unordered_map<trace::Id, Write> on_their_way_;
    Write front_runner_;  // Of those that went straight to the list, the one that began last.
    std::size_t front_runner_arrived_ = 0;
};

}  // namespace highwater::diagnosis
