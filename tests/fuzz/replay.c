/* The main of a fuzz target under `make check`: feeds it its corpus, and reports as TAP.
 * Given files, it feeds it those instead. */
#include "fuzz.h"

#include <dirent.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>

/* The copy is of the exact size, so that a sanitizer sees a read past its end. */
static bool replay(const char *path, int number)
{
    printf("# %s\n", path);
    fflush(stdout);
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    size_t size = file ? (size_t)status.st_size : 0;
    uint8_t *data = malloc(size ? size : 1);
    bool read = file && data && fread(data, 1, size, file) == size;
    if (file)
        fclose(file);
    if (read)
        LLVMFuzzerTestOneInput(data, size);
    free(data);
    const char *slash = strrchr(path, '/');
    printf("%s %d - %s\n", read ? "ok" : "not ok", number, slash ? slash + 1 : path);
    return read;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static bool replay_corpus(const char *target)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/fuzz/corpus/%s", SOURCE_DIR, target);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, alphasort);
    bool passed = count > 0;
    if (passed)
        printf("1..%d\n", count);
    else
        printf("1..1\nnot ok 1 - there are no inputs in %s\n", path);
    for (int i = 0; i < count; i++) {
        snprintf(path, sizeof path, "%s/tests/fuzz/corpus/%s/%s", SOURCE_DIR, target,
                 entries[i]->d_name);
        passed &= replay(path, i + 1);
        free(entries[i]);
    }
    free(entries);
    return passed;
}

int main(int argc, char **argv)
{
    const char *slash = strrchr(argv[0], '/');
    const char *program = strstr(slash ? slash : argv[0], "fuzz-");
    bool passed = argc > 1 || (program && replay_corpus(program + strlen("fuzz-")));
    for (int i = 1; i < argc; i++)
        passed &= replay(argv[i], i);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
