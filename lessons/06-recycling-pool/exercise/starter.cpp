// One thread's pool. When you check it, this file takes the place of the port's own.
//
// Objects are handed about by reference and stored by pointer: `&object` gives the pointer, and
// `*pointer` the reference. You have:
//
//     batch_                    a std::vector of pointers, for the owner's thread alone:
//                               empty(), size(), back(), push_back(pointer), pop_back()
//     batch_capacity_           the most that it may hold
//     returned_.offer(object)   adds to the queue, from any thread; false if that is full
//     returned_.poll()          takes the oldest from the queue: a pointer, or null
//     on_owner_thread()         whether the caller is this pool's owner
//     create()                  makes a new object: `Recyclable& object = create();`
//     drop(object)              frees one
//     object.admitted           false in a new object, until you set it
//     ratio_                    8 by default
//     made_since_admitting_     an int for you to count with; it starts at ratio_
#include "highwater/pool/local_pool.hpp"

namespace highwater {

// On the owner's thread. Gives the newest object in the batch; failing that, the oldest in the
// queue; failing that, a new one. Of the new ones, the first is admitted, and then one in every
// `ratio_`: the 1st, 9th, 17th and so on.
Recyclable& LocalPool::get() {
    // TODO: this pool never reuses anything.
    return create();
}

// On any thread. An admitted object goes to the batch if this is the owner's thread and the batch
// has room, and otherwise to the queue. One that is not admitted, or finds no room, is dropped.
void LocalPool::recycle(Recyclable& object) {
    // TODO
    drop(object);
}

}  // namespace highwater
