#pragma once

#include <string>

namespace highwater::test {

/// A scenario that any release can play. It is rich in cancellations and in callbacks that flush or
/// close, so it also goes where Netty itself breaks. It ends with the channel closed.
std::string random_scenario(unsigned seed);

}  // namespace highwater::test
