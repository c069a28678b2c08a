/* --from, for a task that is off the route of the first options. */
#include "from.h"

#include "../check/search.h"

int from_find_route(session *scene, const char *name, bool *is_there)
{
    buffer why = {0};
    route_result result = search_for_task(scene->play, name, &why);
    *is_there = result == ROUTE_PLAYED;
    if (result == ROUTE_NOT_FOUND)
        complain(STATUS_FAILED, "--from: no task named \"%s\" started %s", name, buffer_text(&why));
    buffer_release(&why);
    return result == ROUTE_NOT_FOUND ? STATUS_FAILED : STATUS_OK;
}
