/* What a loaded module keeps in memory and what it calls, on systems whose modules are ELF. */
#include "system.h"

#include <dlfcn.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

bool system_is_heap(const void *address)
{
    Dl_info library;
    size_t into_page = (uintptr_t)address % (uintptr_t)sysconf(_SC_PAGESIZE);
    return msync((char *)address - into_page, 1, MS_ASYNC) == 0 && !dladdr(address, &library);
}

#ifdef __ELF__
#include <link.h>

typedef struct {
    uintptr_t inside;
    system_module *module;
    void (*on_import)(void *data, const char *name);
    void *data;
    bool is_read;
} reading;

static const char *memory_at(uintptr_t address)
{
    return (const char *)address; /* NOLINT(performance-no-int-to-ptr): the loader gives numbers */
}

/* glibc relocates these entries, and other loaders leave them as offsets. */
static const void *table_at(const struct dl_phdr_info *info, const ElfW(Dyn) * entry, long tag)
{
    for (; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return memory_at(entry->d_un.d_ptr +
                             (entry->d_un.d_ptr < info->dlpi_addr ? info->dlpi_addr : 0));
    return NULL;
}

/* The second word of either hash table counts symbols, among which are all the undefined ones. */
static bool list_imports(const reading *self, const struct dl_phdr_info *info, const void *dynamic)
{
    const ElfW(Sym) *symbols = table_at(info, dynamic, DT_SYMTAB);
    const char *names = table_at(info, dynamic, DT_STRTAB);
    const uint32_t *hashes = table_at(info, dynamic, DT_GNU_HASH);
    hashes = hashes ? hashes : table_at(info, dynamic, DT_HASH);
    if (!symbols || !names || !hashes)
        return false;
    for (uint32_t i = 1; i < hashes[1]; i++)
        if (symbols[i].st_shndx == SHN_UNDEF)
            self->on_import(self->data, names + symbols[i].st_name);
    return true;
}

static int read_if_it_holds(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    reading *self = data;
    system_module found = {0};
    const void *dynamic = NULL;
    bool has_thread_data = false;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &info->dlpi_phdr[i];
        const char *start = memory_at(info->dlpi_addr + part->p_vaddr);
        has_thread_data |= part->p_type == PT_TLS;
        dynamic = part->p_type == PT_DYNAMIC ? start : dynamic;
        if (part->p_type != PT_LOAD)
            continue;
        found.start = found.start ? found.start : start;
        found.end = start + part->p_memsz;
        if (part->p_flags & PF_W && found.part_count < SYSTEM_MODULE_PARTS)
            found.writable[found.part_count++] = (system_span){start, part->p_memsz};
    }
    if (self->inside < (uintptr_t)found.start || self->inside >= (uintptr_t)found.end)
        return 0;
    *self->module = found;
    self->is_read = dynamic && list_imports(self, info, dynamic);
    self->module->has_other_data = has_thread_data || found.part_count == SYSTEM_MODULE_PARTS;
    return 1;
}

bool system_read_module(const void *inside, system_module *module,
                        void (*on_import)(void *data, const char *name), void *data)
{
    reading self = {(uintptr_t)inside, module, on_import, data, false};
    dl_iterate_phdr(read_if_it_holds, &self);
    return self.is_read;
}
#else
bool system_read_module(const void *inside, system_module *module,
                        void (*on_import)(void *data, const char *name), void *data)
{
    (void)inside, (void)module, (void)on_import, (void)data;
    return false;
}
#endif
