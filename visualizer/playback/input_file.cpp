#include "visualizer/playback/input_file.hpp"

#include "visualizer/text/file_words.hpp"

namespace highwater::playback {

InputFile::InputFile(const std::string& file)
    : name_(file == "-" ? words::standard_input : file),
      input_(use<Storage>().open(file)),
      block_(65'536) {
    stream_.exceptions(std::ios::badbit);
    is_empty_ = InputFile::underflow() == traits_type::eof();
    const std::string_view start(gptr(), egptr());
    // Half a line could mislead. A device's bytes are no file of any sort.
    const std::size_t last_break = start.find_last_of("\r\n");
    if (!state().is_device) {
        sort_ = sort_of(start.size() == block_.size() && start.find('\0') == std::string_view::npos
                            ? start.substr(0, last_break)
                            : start,
                        file.ends_with(".gz") ? file.substr(0, file.size() - 3) : file);
    }
}

InputFile::int_type InputFile::underflow() {
    const std::size_t count = input_->read(block_);
    setg(block_.data(), block_.data(), block_.data() + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(block_.front());
}

}  // namespace highwater::playback
