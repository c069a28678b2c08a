// The least C++ game. It succeeds if the door has opened, and creaked when it should.
#include <cueline/cueline.hpp>

int main()
{
    float door = 0;
    double creaked_at = 0;
    cq::queue queue;
    queue.add(cq::seq(cq::delay(0.25), cq::tween(door, 90, 0.5),
                      cq::call([&] { creaked_at = queue.now(); })));
    while (queue.count() > 0)
        queue.update(1.0 / 60);
    return door == 90 && creaked_at == 0.75 ? 0 : 1;
}
