// No part of the journey, and none of Netty: a help for finding bugs in it.

#pragma once

#include <sanitizer/asan_interface.h>

#include <cstddef>

// Memory in a pool is never freed, so AddressSanitizer has to be told when it is off limits.
// In other builds these do nothing.
namespace highwater {

inline void poison(const void* start, std::size_t size) { ASAN_POISON_MEMORY_REGION(start, size); }

inline void unpoison(const void* start, std::size_t size) {
    ASAN_UNPOISON_MEMORY_REGION(start, size);
}

}  // namespace highwater
