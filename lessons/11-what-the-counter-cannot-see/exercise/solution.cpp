#include "lessons/11-what-the-counter-cannot-see/exercise/sender.hpp"

namespace highwater::lessons {
namespace {

class InvoiceSender final : public ChannelHandler {
public:
    explicit InvoiceSender(Invoices& invoices) : invoices_(invoices) {}

    void channel_active(ChannelHandlerContext& context) override {
        send_invoices(context);
        context.fire_channel_active();
    }

private:
    void send_invoices(ChannelHandlerContext& context) {
        while (in_flight_ < invoice_budget && context.channel().is_active() &&
               invoices_.has_next()) {
            const Ref<Invoice> invoice = invoices_.next();
            const ByteCount size = invoice->size();
            in_flight_ += size;
            context.write_and_flush(invoice).add_listener([this, &context, size](const Promise&) {
                in_flight_ -= size;  // Sent or failed, it has left memory.
                send_invoices(context);
            });
        }
    }

    Invoices& invoices_;
    ByteCount in_flight_ = 0;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_invoice_sender(Invoices& invoices) {
    return std::make_shared<InvoiceSender>(invoices);
}

}  // namespace highwater::lessons
