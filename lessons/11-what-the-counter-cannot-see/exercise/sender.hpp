#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater::lessons {

/// The bytes of invoices that one client may keep in memory.
inline constexpr ByteCount invoice_budget = 20'000;

class Invoice : public Message {
public:
    explicit Invoice(std::string text) : text_(std::move(text)) {}

    [[nodiscard]] virtual const std::string& text() const { return text_; }
    /// What it takes in memory, and on the wire.
    [[nodiscard]] virtual ByteCount size() const { return std::ssize(text_); }
    /// For the viewer alone. Netty never asks.
    [[nodiscard]] ByteCount weight_for_trace() const override { return size(); }

private:
    std::string text_;
};

/// A cursor. An invoice takes no memory until it is fetched, and can be fetched only once.
class Invoices {
public:
    Invoices(int count, ByteCount size) : count_(count), size_(size) {}

    [[nodiscard]] bool has_next() const { return fetched_ < count_; }

    /// REQUIRES: has_next().
    [[nodiscard]] Ref<Invoice> next() {
        Ref<Invoice> invoice = source ? source(fetched_) : make_ref<Invoice>(text_of(fetched_));
        ++fetched_;
        fetched_bytes_ += invoice->size();
        return invoice;
    }

    // The rest is for the tests.

    /// If it is set, it makes each invoice from its number, and so chooses the sizes.
    std::function<Ref<Invoice>(int number)> source;

    [[nodiscard]] int fetched() const { return fetched_; }
    [[nodiscard]] ByteCount fetched_bytes() const { return fetched_bytes_; }

    [[nodiscard]] std::string text_of(int invoice) const {
        std::string text = "invoice " + std::to_string(invoice);
        text.resize(static_cast<std::size_t>(size_), '.');
        return text;
    }

private:
    int count_;
    ByteCount size_;
    int fetched_ = 0;
    ByteCount fetched_bytes_ = 0;
};

std::shared_ptr<ChannelHandler> make_invoice_sender(Invoices& invoices);

}  // namespace highwater::lessons
