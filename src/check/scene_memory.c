/* In the child: sums up all that a C scene can remember. */
#include "scene_memory.h"

#include "hash_table.h"

enum { MOST_BYTES = 4 << 20, MOST_BLOCKS = 64 };

static struct {
    cq_stage *stage;
    system_module module;
    unsigned habits;
    bool is_readable;
    hash_table on_heap; /* a bool for each page that has been asked about */
} memory = {.on_heap = {.value_size = sizeof(bool)}};

/* ---- What a scene calls ---- */

/* The first list that has a name counts, and a name in none hides state. A star ends a prefix. */
static const struct {
    unsigned habits;
    const char *names;
} known_calls[] = {
    {HIDES_STATE | USES_CHANCE, "cq_random rand rand_r random drand48 lrand48 mrand48 arc4random* "
                                "getrandom getentropy cq_script_*"},
    {HIDES_STATE | READS_CLOCK,
     "cq_now cq_next_due time clock clock_gettime gettimeofday cq_inspect"},
    {READS_OBJECTS,
     "cq_object_x cq_object_y cq_object_inspect cq_stage_camera cq_stage_draw cq_stage_overlay"},
    {READS_KEYS, "cq_last_key"},

    /* These reach tasks that have yet to start or are over, or the stage's records. */
    {HIDES_STATE,
     "cq_add cq_cancel cq_skip cq_finish cq_finished cq_started cq_clear cq_forget cq_pause "
     "cq_speed cq_describe cq_dump cq_error cq_set_owner cq_set_extension cq_queue_new "
     "cq_stage_new cq_stage_backlog cq_stage_problem cq_stage_own_variables cq_stage_restore "
     "cq_stage_set_text_speed cq_stage_set_translator cq_run cq_count cq_find cq_next_running "
     "cq_awaited_input cq_stage_music cq_stage_file cq_stage_revision cq_stage_save "
     "cq_stage_add_file cq_stage_set_folder cq_stage_set_listener cq_observe "
     "strdup strndup strtok memalign"},

    {0, "cq_* str* mem* printf fprintf snprintf sprintf vsnprintf vfprintf puts fputs putchar "
        "fputc putc fwrite fflush perror stdout stderr abort exit _exit raise atoi atol atof abs "
        "labs qsort bsearch tolower toupper isalpha isdigit isspace sin* cos* tan* asin* acos* "
        "atan* sqrt* cbrt* hypot* pow* exp expf exp2* log logf log2* log10* floor* ceil* round* "
        "lround* llround* trunc* fmod* fmin* fmax* fabs* __assert* __stack_chk_* __ctype_* "
        "__printf_chk __fprintf_chk __snprintf_chk __sprintf_chk __mem* __str* __isoc99_sscanf "
        "__cxa_finalize __gmon_start__ _ITM_* __register_frame_info __deregister_frame_info"},
};

static bool lists(const char *names, const char *name)
{
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        bool is_prefix = names[length - 1] == '*';
        if (strncmp(names, name, length - is_prefix) == 0 && (is_prefix || !name[length]))
            return true;
    }
    return false;
}

static void note_import(void *data, const char *name)
{
    (void)data;
    size_t count = sizeof known_calls / sizeof *known_calls, i = 0;
    while (i < count && !lists(known_calls[i].names, name))
        i++;
    memory.habits |= i < count ? known_calls[i].habits : HIDES_STATE;
    memory.is_readable &= !lists("__asan*", name); /* it guards the gaps between statics */
}

unsigned memory_open(const running_scene *scene)
{
    memory.stage = scene->stage;
    memory.is_readable = true;
    if (!scene->entry || !system_read_module(scene->entry, &memory.module, note_import, NULL))
        memory.habits = HIDES_STATE | USES_CHANCE | READS_KEYS;
    size_t bytes = 0;
    for (size_t i = 0; i < memory.module.part_count; i++)
        bytes += memory.module.writable[i].size;
    memory.is_readable &= bytes <= MOST_BYTES;
    if (!memory.is_readable || memory.module.has_other_data)
        memory.habits |= HIDES_STATE;
    return memory.habits;
}

/* ---- Pointers ---- */

/* The same number in each play for a place in the scene's own memory; otherwise 0. Only the first
 * blocks are looked through, so a pointer into a later one counts as any on the heap. */
static uint64_t own_place(uintptr_t address)
{
    uintptr_t start = (uintptr_t)memory.module.start;
    if (address >= start && address < (uintptr_t)memory.module.end)
        return hash_pair(0, address - start);
    size_t size;
    for (size_t i = 0; i < MOST_BLOCKS; i++) {
        start = (uintptr_t)cq_stage_block(memory.stage, i, &size);
        if (!start)
            break;
        if (address - start <= size)
            return hash_pair(i + 1, address - start);
    }
    return 0;
}

/* The heap differs from play to play, and holds only what the stage and the queue own. Asking the
 * system is slow, so a number far from the stage's address is taken as it is. */
static bool is_on_heap(const void *pointer)
{
    uint64_t address = (uintptr_t)pointer, reach = UINT64_C(1) << 43;
    if (address < 0x10000 || address - (uintptr_t)memory.stage + reach > 2 * reach)
        return false;
    bool is_new = table_add_new(&memory.on_heap, address >> 12);
    bool *answer = table_find(&memory.on_heap, address >> 12);
    if (is_new)
        *answer = system_is_heap(pointer);
    return answer && *answer;
}

uint64_t memory_hash_pointer(const void *pointer)
{
    uint64_t own = (uintptr_t)pointer >= 0x10000 ? own_place((uintptr_t)pointer) : 0;
    return own ? own : is_on_heap(pointer) ? hash_pair(1, 1) : (uintptr_t)pointer;
}

bool memory_is_own(const void *pointer)
{
    return own_place((uintptr_t)pointer) != 0;
}

/* ---- The sum ---- */

static uint64_t hash_span(uint64_t hash, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(void *)) {
        const void *word = NULL;
        memcpy((void *)&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        if (word)
            hash = hash_pair(hash + at, memory_hash_pointer(word));
    }
    return hash;
}

/* A task whose object is gone is cancelled, so which objects exist always matters. So do their
 * files, which decide whether a pose is there. */
static uint64_t hash_objects(void)
{
    uint64_t sum = 0;
    cq_object_info info = {.size = sizeof info};
    for (size_t i = 0;; i++) {
        cq_object object = cq_stage_object(memory.stage, i);
        if (!cq_object_inspect(object, &info))
            return sum;
        uint64_t hash = hash_pair(hash_pair(object.slot, object.generation), info.parent.slot);
        if (memory.habits & READS_OBJECTS) {
            double numbers[] = {info.x,  info.y,     info.opacity,        info.fg,
                                info.bg, info.style, cq_object_x(object), cq_object_y(object)};
            hash = hash_span(hash, (const char *)numbers, sizeof numbers);
            hash = hash_string(hash, info.text);
        }
        sum += hash_string(hash_string(hash, info.name), info.file);
    }
}

uint64_t memory_hash(unsigned *habits)
{
    uint64_t hash = hash_objects();
    *habits |= memory.habits;
    if (memory.habits & READS_KEYS)
        hash = hash_pair(hash, (uint64_t)cq_last_key(cq_stage_queue(memory.stage)));
    const char *name;
    for (size_t i = 0; (name = cq_stage_variable(memory.stage, i)); i++)
        if (cq_get(memory.stage, name)) /* a sum, since their order does not matter */
            hash += hash_string(hash_string(0, name), cq_get(memory.stage, name));
    hash = hash_pair(hash, hash_pair((uint64_t)cq_stage_columns(memory.stage),
                                     (uint64_t)cq_stage_rows(memory.stage)));
    for (size_t i = 0; memory.is_readable && i < memory.module.part_count; i++)
        hash = hash_span(hash, memory.module.writable[i].start, memory.module.writable[i].size);
    const char *block;
    size_t size, bytes = 0;
    for (size_t i = 0; (block = cq_stage_block(memory.stage, i, &size)); i++) {
        if (i == MOST_BLOCKS || (bytes += size) > MOST_BYTES) {
            *habits |= HIDES_STATE;
            break;
        }
        hash = hash_span(hash + i, block, size);
    }
    return hash;
}

uint64_t memory_hash_if_exact(void)
{
    return memory.habits & HIDES_STATE ? 0 : memory_hash(&memory.habits);
}
