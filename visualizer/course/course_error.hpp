#pragma once

#include <stdexcept>

namespace highwater::course {

/// The course cannot do what was asked. what() is a sentence for the learner; it may quote a path
/// or an argument, so escape it on its way to a terminal.
class CourseError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace highwater::course
