#include "lessons/11-what-the-counter-cannot-see/incident/billing.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {

// The exercise's starter, under the name that blind_sender.cpp gives it.
std::shared_ptr<ChannelHandler> make_blind_sender(Invoices& invoices);

namespace {

ByteCount weigh(Message& message, ByteCount unknown_size) {
    if (const auto* invoice = dynamic_cast<Invoice*>(&message)) {
        return invoice->size();
    }
    return default_size_estimate(message, unknown_size);
}

}  // namespace

void weighed_invoices(Program& program) {
    sim::Simulation& sim = program.start();
    Invoices invoices(invoices_in_a_month, usual_invoice_size);
    Billing billing(sim, make_blind_sender(invoices), weigh);
    sim.step("the worker sends what it may, while the loop is busy elsewhere");
    billing.run_worker_alone();

    sim.step("the loop runs its tasks, and the client reads nothing");
    sim.run();

    sim.step("an attachment is written, whose first chunk is late");
    billing.attach(make_ref<LateAttachment>());

    sim.step("the client reads until no more comes");
    while (billing.client().socket.held() > 0) {
        sim.peer_read(billing.client());
        sim.run();
    }
}

}  // namespace highwater::lessons
