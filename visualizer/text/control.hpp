#pragma once

#include "highwater/text/fact.hpp"

namespace highwater::text {

/// The words of a slider: its label, and the hint that says what it does.
struct Control {
    Words name;
    Words meaning;
};

}  // namespace highwater::text
