#pragma once

#include <string>

namespace highwater::test {

/// A scenario that any release can play. It is rich in cancellations and in callbacks that flush or
/// close, so it also goes where Netty itself breaks. It ends with the channel closed.
std::string random_scenario(unsigned seed);

/// The same with several channels, guards, reads, timers, executors and limits, which 4.0.29 cannot
/// play. It ends with all channels closed and no task left.
std::string random_service(unsigned seed);

}  // namespace highwater::test
