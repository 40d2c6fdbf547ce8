#pragma once

#include <memory>
#include <string>
#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater::lessons {

/// The bytes of invoices that one client may keep in memory.
inline constexpr ByteCount invoice_budget = 20'000;

class Invoice final : public Message {
public:
    explicit Invoice(std::string text) : text_(std::move(text)) {}

    [[nodiscard]] const std::string& text() const { return text_; }
    /// What it takes in memory, and on the wire.
    [[nodiscard]] ByteCount size() const { return std::ssize(text_); }

private:
    std::string text_;
};

/// A cursor. An invoice takes no memory until it is fetched, and can be fetched only once.
class Invoices {
public:
    Invoices(int count, ByteCount size) : count_(count), size_(size) {}

    [[nodiscard]] bool has_next() const { return fetched_ < count_; }

    /// REQUIRES: has_next().
    [[nodiscard]] Ref<Invoice> next() { return make_ref<Invoice>(text_of(fetched_++)); }

    // The rest is for the tests.

    [[nodiscard]] int fetched() const { return fetched_; }
    [[nodiscard]] ByteCount fetched_bytes() const { return fetched_ * size_; }

    [[nodiscard]] std::string text_of(int invoice) const {
        std::string text = "invoice " + std::to_string(invoice);
        text.resize(static_cast<std::size_t>(size_), '.');
        return text;
    }

private:
    int count_;
    ByteCount size_;
    int fetched_ = 0;
};

std::shared_ptr<ChannelHandler> make_invoice_sender(Invoices& invoices);

}  // namespace highwater::lessons
