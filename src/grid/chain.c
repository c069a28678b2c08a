/* A doubly linked list whose links lie inside its items. */
#include "chain.h"

#include <stdbool.h>

void cq_chain_insert(cq_chain *chain, cq_link *older, cq_link *link, void *item)
{
    *link = (cq_link){.older = older, .newer = older ? older->newer : chain->oldest, .item = item};
    *(link->older ? &link->older->newer : &chain->oldest) = link;
    *(link->newer ? &link->newer->older : &chain->newest) = link;
    chain->count++;
    if (link->newer)
        chain->last_read = NULL;
}

void cq_chain_append(cq_chain *chain, cq_link *link, void *item)
{
    cq_chain_insert(chain, chain->newest, link, item);
}

void cq_chain_remove(cq_chain *chain, cq_link *link)
{
    if (!link->item)
        return;
    *(link->older ? &link->older->newer : &chain->oldest) = link->newer;
    *(link->newer ? &link->newer->older : &chain->newest) = link->older;
    chain->count--;
    /* The next link takes over the index, so that removing items while reading stays linear. */
    chain->last_read = chain->last_read == link ? link->newer : NULL;
    link->item = NULL;
}

void *cq_chain_at(const cq_chain *chain, size_t index)
{
    if (index >= chain->count)
        return NULL;
    if (index == chain->count - 1)
        return chain->newest->item;
    bool resumes = chain->last_read && index > chain->last_index / 2;
    cq_link *link = resumes ? chain->last_read : chain->oldest;
    size_t at = resumes ? chain->last_index : 0;
    for (; at < index; at++)
        link = link->newer;
    for (; at > index; at--)
        link = link->older;
    /* Only a cache, and no chain is ever defined as const. */
    ((cq_chain *)chain)->last_read = link;
    ((cq_chain *)chain)->last_index = index;
    return link->item;
}
