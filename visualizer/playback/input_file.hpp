#pragma once

#include <cstddef>
#include <istream>
#include <memory>
#include <streambuf>
#include <string>
#include <vector>

#include "visualizer/base/storage.hpp"
#include "visualizer/playback/file_sort.hpp"

namespace highwater::playback {

/// A user's file, unpacked if it is gzipped. It is opened and read only once, so it may be a pipe.
/// Whatever goes wrong, in its stream too, is a std::runtime_error that names the file.
class InputFile : private std::streambuf {
public:
    /// "-" is standard input.
    explicit InputFile(const std::string& file);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    /// For messages.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] FileSort sort() const { return sort_; }
    [[nodiscard]] bool is_empty() const { return is_empty_; }
    [[nodiscard]] Input::State state() const { return input_->state(); }

    [[nodiscard]] std::istream& stream() { return stream_; }
    /// In place of the stream, for one who seeks.
    [[nodiscard]] Input& input() { return *input_; }

private:
    int_type underflow() override;

    std::string name_;
    std::unique_ptr<Input> input_;
    std::vector<char> block_;
    std::istream stream_{this};

    FileSort sort_ = FileSort::unclear;
    bool is_empty_ = false;
};

}  // namespace highwater::playback
