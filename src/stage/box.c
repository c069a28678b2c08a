/* Opening and closing dialogue boxes, and showing their pages. */
#include "box.h"

#include "files.h"
#include "resume.h"
#include "values.h"

bool cq_box_init(cq_box *box, const char *speaker, const char *text, const cq_say_options *options)
{
    cq_sign_text(&box->signature, speaker ? speaker : "");
    cq_sign_text(&box->signature, text);
    cq_sign_text(&box->signature, options->portrait);
    CQ_SIGN(&box->signature, options->color, options->speed, options->place, options->seconds);
    cq_sign_text(&box->task.signature, options->id ? options->id : text);
    if (!cq_box_style_init(&box->written_style, options))
        return false;
    if (box->written_style.pose)
        cq_sign_text(&box->signature, box->written_style.pose);
    return cq_copy_string(&box->written_speaker, speaker ? speaker : "") &&
           cq_copy_string(&box->written_text, text) && cq_copy_string(&box->id, options->id) &&
           cq_array_copy_strings(&box->tags, options->tags);
}

void cq_box_title(cq_box *box, const char *label)
{
    char bare[2 * sizeof box->task.text];
    char bare_label[sizeof bare];
    cq_stage_task_title(&box->task, "%s%s%s", cq_without_tags(label, bare_label, sizeof bare_label),
                        *label ? ": " : "", cq_without_tags(box->written_text, bare, sizeof bare));
}

void cq_box_release(cq_stage_task *task)
{
    cq_box *box = (cq_box *)task;
    free(box->written_speaker);
    free(box->written_text);
    free(box->id);
    cq_array_release(&box->tags, free);
    cq_box_style_release(&box->written_style);
}

static bool out_of_memory(const cq_box *box)
{
    cq_stage_out_of_memory(box->task.stage, box->task.source);
    return false;
}

const char *cq_box_words(const cq_box *box, const char *id, bool wants_speaker, const char *written)
{
    const cq_stage *stage = box->task.stage;
    const char *words = id && stage->translator
                            ? stage->translator(stage->translator_data, id, wants_speaker)
                            : NULL;
    return words ? words : written;
}

/* Reads the speaker or the text into `text`, and replaces `*plain` unless memory ran out. */
static bool read_words(cq_box *box, bool wants_speaker, cq_rich_text *text, char **plain)
{
    const char *words = cq_box_words(box, box->id, wants_speaker,
                                     wants_speaker ? box->written_speaker : box->written_text);
    char *read = cq_rich_text_read(text, box->task.stage, box->task.source, words,
                                   wants_speaker ? 1 : box->style.speed, &box->values)
                     ? cq_rich_text_plain(text, 0, text->count)
                     : NULL;
    if (!read)
        return false;
    free(*plain);
    *plain = read;
    return true;
}

/* NULL if it has none to draw. */
static const cq_picture *read_portrait(const cq_box *box)
{
    cq_stage *stage = box->task.stage;
    if (!box->style.portrait || stage->own_dialogue)
        return NULL;
    const cq_picture *portrait = cq_stage_art(stage, box->task.source, box->style.portrait);
    return portrait && portrait->art.grid.cells ? portrait : NULL;
}

bool cq_box_is_unchanged(const cq_box *box)
{
    const cq_task_state *saved = box->task.resumed;
    return saved && saved->is_box && saved->box.signature == box->signature;
}

void cq_box_start(cq_box *box)
{
    if (box->task.resumed && !cq_restore_values(&box->values, &box->task.resumed->box.values))
        out_of_memory(box);
}

/* A box keeps the style that it opened with, whatever its speaker's is by now. */
static bool set_style(cq_box *box)
{
    if (!cq_box_is_unchanged(box) || box->task.resumed->box.style.options.speed == 0)
        return cq_box_resolve_style(box);
    cq_say_options options = cq_restored_style(box->task.stage, &box->task.resumed->box.style);
    return cq_box_style_init(&box->style, &options);
}

static void pose_portrait(cq_box *box)
{
    cq_posed who = {box->task.stage, box->task.source, box->style.portrait, box->portrait};
    if (box->portrait)
        cq_poser_start(&box->poser, &who, cq_pose_named(&who, box->style.pose),
                       cq_box_is_unchanged(box) ? &box->task.resumed->box.style.progress : NULL);
}

bool cq_box_open(cq_box *box)
{
    cq_stage *stage = box->task.stage;
    if (!set_style(box))
        return out_of_memory(box);
    box->portrait = read_portrait(box);
    pose_portrait(box);
    box->first = box->end = 0;
    if (!read_words(box, true, &box->text, &box->speaker) ||
        !read_words(box, false, &box->text, &box->plain_text))
        return out_of_memory(box);
    cq_stage_task_enlist(&box->task, &stage->boxes, &box->link);
    box->prompt =
        (cq_prompt){.task = box->task.id, .speaker = box->speaker, .text = "", .answer = ""};
    stage->has_used_bottom_box |= !box->style.over.stage && box->style.place <= CQ_BOX_BOTTOM;
    return true;
}

bool cq_box_show_page(cq_box *box, size_t first, size_t end, cq_prompt_state state)
{
    char *plain = cq_rich_text_plain(&box->text, first, end);
    if (!plain)
        return out_of_memory(box);
    free(box->plain_page);
    box->prompt.text = box->plain_page = plain;
    cq_stage *stage = box->task.stage;
    const cq_task_state *saved = box->task.resumed;
    box->task.resumed = NULL;
    box->prompt.serial = stage->earlier_serials + (saved ? saved->box.serial : ++stage->serials);
    box->first = first;
    box->end = end;
    cq_box_set_state(box, state);
    if (*plain && !saved)
        cq_box_log_page(box);
    return true;
}

static bool is_animated(const cq_box *box, cq_prompt_state state)
{
    return state == CQ_PROMPT_TYPING || (state == CQ_PROMPT_MENU && box->time_limit > 0);
}

void cq_box_set_state(cq_box *box, cq_prompt_state state)
{
    cq_stage *stage = box->task.stage;
    stage->animations += is_animated(box, state) - is_animated(box, box->prompt.state);
    box->prompt.state = state;
    box->prompt.since = cq_now(stage->queue);
    cq_stage_changed(stage);
}

void cq_box_close(cq_box *box)
{
    cq_box_set_state(box, CQ_PROMPT_NONE);
    cq_chain_remove(&box->task.stage->boxes, &box->link);
    cq_rich_text_release(&box->text);
    cq_rich_text_release(&box->answer);
    cq_table_release(&box->values, free);
    free(box->speaker);
    free(box->plain_page);
    free(box->plain_text);
    free(box->hint);
    cq_box_style_release(&box->style);
    cq_poser_stop(&box->poser);
    box->speaker = box->plain_page = box->plain_text = box->hint = NULL;
}

size_t cq_box_typed(const cq_box *box)
{
    if (box->prompt.state != CQ_PROMPT_TYPING)
        return box->end - box->first;
    /* The clock is a float: without the margin, a grapheme due on a tick could be a tick late.
     * The last one shows only when the page is complete. */
    double now = box->typed_before + box->page_seconds * (box->task.clock + 1e-6);
    size_t next = box->first;
    while (next + 1 < box->end && box->text.due[next] <= now)
        next++;
    return next - box->first;
}

double cq_box_seconds_left(const cq_box *box)
{
    return box->time_limit * (1 - (double)cq_value(box->task.stage->queue, &box->task.clock));
}

void cq_stage_set_own_dialogue(cq_stage *stage, bool own)
{
    stage->own_dialogue = own;
    cq_stage_changed(stage);
}

/* Puts the page on show in the backlog, in the place of the words that it had. If those are not
 * there, they have dropped out, or a save holds them in another language. */
static void log_page_again(const cq_box *box, const char *old_page)
{
    cq_array *backlog = &box->task.stage->backlog;
    size_t place = backlog->count;
    if (*old_page) {
        const cq_line *line;
        do {
            if (place == 0)
                return;
            line = backlog->items[--place];
        } while (line->answer || strcmp(line->text, old_page) != 0);
        free(backlog->items[place]);
        cq_array_remove_at(backlog, place);
    }
    if (*box->plain_page)
        cq_box_log_page(box);
    for (size_t i = backlog->count; *box->plain_page && i > place + 1; i--) {
        void *later = backlog->items[i - 2];
        backlog->items[i - 2] = backlog->items[i - 1];
        backlog->items[i - 1] = later;
    }
}

static bool reword(cq_box *box)
{
    cq_rich_text text = {0};
    bool is_read = read_words(box, true, &text, &box->speaker) &&
                   read_words(box, false, &text, &box->plain_text);
    box->prompt.speaker = box->speaker;
    cq_rich_text_release(is_read ? &box->text : &text);
    if (!is_read)
        return false;
    box->text = text;
    box->first = 0;
    box->end = text.count;
    char *page = !box->reword || box->reword(box)
                     ? cq_rich_text_plain(&box->text, box->first, box->end)
                     : NULL;
    if (!page)
        return false;
    char *old_page = box->plain_page;
    box->prompt.text = box->plain_page = page;
    log_page_again(box, old_page ? old_page : "");
    free(old_page);
    return true;
}

void cq_stage_set_translator(cq_stage *stage, cq_translator *translator, void *data)
{
    stage->translator = translator;
    stage->translator_data = data;
    for (const cq_link *link = stage->boxes.newest; link; link = link->older) {
        cq_box *box = link->item;
        if (box->prompt.state != CQ_PROMPT_NONE && !reword(box))
            out_of_memory(box);
    }
    cq_stage_changed(stage);
}

void cq_stage_set_text_speed(cq_stage *stage, double factor)
{
    if (factor >= 0.01)
        stage->text_speed = factor;
}
