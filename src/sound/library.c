/* Loads a library at its first use. */
#include "library.h"

#include "../base/system.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

bool library_load(const char *name, int version, const library_function *functions, buffer *error)
{
    char file[64];
    (void)snprintf(file, sizeof file, SYSTEM_LIBRARY_NAME, name, version);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    for (void *found; library && functions->name && (found = dlsym(library, functions->name));
         functions++)
        memcpy(functions->pointer, &found, sizeof found);
    return !functions->name || buffer_fail(error, "sound needs %s: %s", file, dlerror());
}
