#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "visualizer/dump/classes.hpp"

namespace highwater::dump {

struct JavaFrame {
    std::string type;
    std::string method;
    std::string file;
    std::int32_t line = 0;  ///< Not above zero if there is none.
};

/// The threads' call stacks. Each read_ starts just after its record's heading.
class Stacks {
public:
    explicit Stacks(Allowance& allowance) : allowance_(allowance) {}

    void add_class(std::uint64_t serial, ObjectId id);
    void read_frame(Cursor& cursor);
    void read_stack(Cursor& cursor);
    void read_thread(Cursor& cursor);

    /// Innermost first. Nothing if the dump does not say.
    [[nodiscard]] std::optional<std::vector<JavaFrame>> of(ObjectId thread,
                                                           const Classes& classes) const;

private:
    struct Frame {
        ObjectId method = 0;
        ObjectId file = 0;
        std::uint64_t class_serial = 0;
        std::int32_t line = 0;
    };

    Allowance& allowance_;
    std::unordered_map<std::uint64_t, ObjectId> classes_;
    std::unordered_map<ObjectId, Frame> frames_;
    std::unordered_map<std::uint64_t, std::vector<ObjectId>> stacks_;
    std::unordered_map<ObjectId, std::uint64_t> threads_;
};

}  // namespace highwater::dump
