#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

#include "visualizer/text/dump_words.hpp"

namespace highwater::dump {

/// The memory that reading one dump may take.
class Allowance {
public:
    Allowance(std::string file, std::size_t bytes) : file_(std::move(file)), bytes_(bytes) {}

    void spend(std::size_t bytes) {
        spent_ += bytes;
        if (spent_ > bytes_) {
            throw std::runtime_error(words::dump::too_large(file_, bytes_ >> 20U));
        }
    }

private:
    std::string file_;
    std::size_t bytes_;
    std::size_t spent_ = 0;
};

}  // namespace highwater::dump
