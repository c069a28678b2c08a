/* Loads a library at its first use. Linking OpenAL and libsndfile would bring a dozen libraries
 * into every start, of scenes with no sound too. */
#ifndef CUELINE_SOUND_LIBRARY_H
#define CUELINE_SOUND_LIBRARY_H

#include "../base/buffer.h"

#define BUILT_WITHOUT_SOUND                                                                        \
    "this cueline was built without sound, which needs OpenAL and libsndfile"

/* For a list of functions: the members of a struct, and the rows of the table that fills it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these name members */
#define LIBRARY_MEMBER(library, name) __typeof__(name) *name;
#define LIBRARY_FUNCTION(library, name) {#name, &library.name},
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct {
    const char *name;
    void *pointer; /* to the function pointer that is to be set */
} library_function;

/* `functions` ends with one that has no name. The library stays loaded. */
bool library_load(const char *name, int version, const library_function *functions, buffer *error);

#endif
