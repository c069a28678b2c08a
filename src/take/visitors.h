/* The folders of a server's visitors, who are told apart by their keys. See docs/visitors.md. */
#ifndef CUELINE_TAKE_VISITORS_H
#define CUELINE_TAKE_VISITORS_H

#include "../base/buffer.h"

enum { MOST_VISITORS = 250, VISITOR_FILE_BYTES = 2 << 20 };

/* The folder in `parent` of the visitor whom sshd's file `login` describes, made at a first visit.
 * If they can have none, `why_not` is a sentence for them. `login` may be NULL. */
bool visitor_find_folder(const char *parent, const char *login, buffer *folder, buffer *why_not);

#endif
