/* A machine's state as a short key, in which two states that will behave alike are equal. */
#include "machine.h"

#include <math.h>

static unsigned char *put_number(unsigned char *at, uint32_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (unsigned char)(number | 0x80);
    *at++ = (unsigned char)number;
    return at;
}

static uint32_t get_number(const unsigned char **at)
{
    uint32_t number = 0;
    for (int shift = 0;; shift += 7) {
        unsigned char byte = *(*at)++;
        number |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}

static bool holds_float(const model *script, uint32_t which)
{
    return which < script->first_record &&
           script->program->variables.items[which].type == CQ_YARN_NUMBER;
}

/* A small whole number's float ends in zeros, so its bytes are turned round. */
static uint32_t shorten(const model *script, uint32_t which, uint32_t word)
{
    return holds_float(script, which) ? __builtin_bswap32(word) : word;
}

static uint32_t saturate(const model *script, uint32_t which, uint32_t word)
{
    const slot *counter = &script->slots[which];
    float above = floorf(counter->most) + 1, below = ceilf(counter->least) - 1, value;
    if (!holds_float(script, which))
        return (float)word > counter->most ? (uint32_t)fmaxf(above, 0) : word;
    memcpy(&value, &word, sizeof value);
    if (value > counter->most && !counter->falls)
        value = above;
    if (value < counter->least && !counter->rises)
        value = below;
    memcpy(&word, &value, sizeof word);
    return word;
}

static bool is_spent(const machine *self, uint32_t once)
{
    return once != NONE && *slot_word(self, once) & self->script->slots[once].mask;
}

static void find_view_bases(machine *self, const view_group *group)
{
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < group->views.count; i++) {
        uint32_t views = *slot_word(self, group->views.items[i]);
        if (views < least && !is_spent(self, group->onces.items[i]))
            least = views;
    }
    for (size_t i = 0; i < group->views.count; i++) {
        uint32_t views = group->views.items[i];
        self->view_bases[views] =
            is_spent(self, group->onces.items[i]) ? *slot_word(self, views) : least;
    }
}

static unsigned char *put_thread(machine *self, const machine_thread *thread, unsigned char *at)
{
    const model *script = self->script;
    bool is_top = thread == &self->threads[self->thread_count - 1];
    uint32_t seconds;
    memcpy(&seconds, &thread->menu_seconds, sizeof seconds);
    at = put_number(at, thread->place.count << 3 | (seconds ? 4U : 0) | thread->kind);
    at = seconds ? put_number(at, seconds) : at;
    for (uint32_t i = 0; i < thread->place.count; i++) {
        uint32_t number = place_point(self, thread->place.places[i]);
        const point *call = &script->points[number];
        at = put_number(at, number);
        bool waits = !is_top || i + 1 < thread->place.count;
        set_unite(self->live, live_at(script, waits ? call->next.items[0] : number),
                  script->set_size);
        if (waits && call->effect && call->effect->subject != NONE)
            set_add(self->live, script->first_object + call->effect->subject);
    }
    return at;
}

void machine_save(machine *self)
{
    const model *script = self->script;
    unsigned char *at = put_number(self->key, self->thread_count);
    memset(self->live, 0, script->set_size * sizeof *self->live);
    for (uint32_t i = 0; i < self->thread_count; i++)
        at = put_thread(self, &self->threads[i], at);
    for (size_t i = 0; i < script->group_count; i++)
        if (set_has(self->live, script->groups[i].views.items[0]))
            find_view_bases(self, &script->groups[i]);

    uint32_t last = 0;
    for (uint32_t part = 0; part < script->set_size; part++) {
        for (uint64_t bits = self->live[part]; bits; bits &= bits - 1) {
            uint32_t which = 64 * part + (uint32_t)__builtin_ctzll(bits);
            const slot *each = &script->slots[which];
            uint32_t word = (self->words[each->word] & each->mask) - self->view_bases[which];
            word = each->saturates ? saturate(script, which, word) : word;
            if (word == each->first)
                continue;
            at = put_number(at, which - last);
            if (each->mask == UINT32_MAX)
                at = put_number(at, shorten(script, which, word));
            last = which;
        }
    }
    self->key_size = (size_t)(at - self->key);
}

static void get_thread(const machine *self, machine_thread *thread, const unsigned char **at)
{
    const model *script = self->script;
    uint32_t head = get_number(at), seconds = head & 4 ? get_number(at) : 0;
    thread->kind = (thread_kind)(head & 3);
    memcpy(&thread->menu_seconds, &seconds, sizeof seconds);
    for (uint32_t i = 0; i < head >> 3; i++) {
        uint32_t number = get_number(at), node = script->points[number].node;
        thread->place.places[i] = (cq_yarn_place){node, number - script->node_starts[node]};
    }
    bool is_top = thread == &self->threads[self->thread_count - 1];
    cq_yarn_put(script->program, &thread->place, thread->place.places, head >> 3,
                is_top ? CQ_YARN_BEFORE : CQ_YARN_AFTER);
}

void machine_load(machine *self, const char *key, size_t size)
{
    const model *script = self->script;
    const unsigned char *at = (const unsigned char *)key, *end = at + size;
    self->thread_count = get_number(&at);
    for (uint32_t i = 0; i < self->thread_count; i++)
        get_thread(self, &self->threads[i], &at);
    memcpy(self->words, self->first_words, script->word_count * sizeof *self->words);
    self->loaded.count = 0;
    for (uint32_t which = 0; at < end;) {
        const slot *each = &script->slots[which += get_number(&at)];
        if (each->mask != UINT32_MAX) {
            self->words[each->word] ^= each->mask;
            continue;
        }
        self->words[each->word] = shorten(script, which, get_number(&at));
        numbers_add(&self->loaded, which);
    }
}
