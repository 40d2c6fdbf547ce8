#include "lessons/11-what-the-counter-cannot-see/exercise/sender.hpp"

namespace highwater::lessons {
namespace {

// Sends a client its invoices. All of it must run on the worker, as the listeners of the
// promises that `context` gives you do. You need no lock.
//
//  1. Wherever invoices get stuck, no more than invoice_budget plus one invoice is in memory.
//  2. Every invoice is written, once and in order, and as soon as the budget has room.
//  3. The budget is in bytes: small invoices do not wait for each other.
//  4. After a write fails, go on with the next invoice. But once the connection is lost, fetch no
//     more.
//
// You have:
//
//     invoices_.has_next()    Ref<Invoice> invoice = invoices_.next()    invoice->size()
//     context.channel().is_active()
//     context.write_and_flush(invoice).add_listener([this, &context](const Promise& done) { ... })
class InvoiceSender final : public ChannelHandler {
public:
    explicit InvoiceSender(Invoices& invoices) : invoices_(invoices) {}

    void channel_active(ChannelHandlerContext& context) override {
        send_invoices(context);
        context.fire_channel_active();
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        send_invoices(context);
        context.fire_channel_writability_changed();
    }

private:
    // TODO: this is the sender that ran out of memory.
    void send_invoices(ChannelHandlerContext& context) {
        while (context.channel().is_writable() && invoices_.has_next()) {
            context.write_and_flush(invoices_.next());
        }
    }

    Invoices& invoices_;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_invoice_sender(Invoices& invoices) {
    return std::make_shared<InvoiceSender>(invoices);
}

}  // namespace highwater::lessons
