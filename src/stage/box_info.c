/* Open dialogue, as data for a host. */
#include "box.h"
#include "values.h"

static bool takes_keys(const cq_box *box)
{
    return box->prompt.state >= CQ_PROMPT_MENU || (box->prompt.state && box->style.seconds == 0);
}

const cq_prompt *cq_stage_prompt(const cq_stage *stage)
{
    static const cq_prompt none = {.speaker = "", .text = "", .answer = ""};
    for (const cq_link *link = stage->boxes.newest; link; link = link->older) {
        const cq_box *box = link->item;
        if (takes_keys(box))
            return &box->prompt;
    }
    return &none;
}

bool cq_stage_dialogue(const cq_stage *stage, size_t index, cq_dialogue *dialogue)
{
    const cq_box *box = cq_chain_at(&stage->boxes, index);
    if (!box)
        return false;
    static const char *const no_tags[] = {NULL};
    const cq_prompt *prompt = &box->prompt;
    cq_dialogue whole = {
        .state = prompt->state,
        .task = prompt->task,
        .takes_keys = takes_keys(box),
        .since = prompt->since,
        .speaker = box->speaker,
        .portrait = box->style.portrait ? box->style.portrait : "",
        .color = box->style.color,
        .place = box->style.place ? box->style.place : CQ_BOX_BOTTOM,
        .over = cq_object_exists(box->style.over) ? box->style.over : CQ_NOBODY,
        .text = box->plain_text,
        .page_start = cq_rich_text_offset(&box->text, box->first),
        .page_end = cq_rich_text_offset(&box->text, box->end),
        .typed = cq_rich_text_offset(&box->text, box->first + cq_box_typed(box)),
        .last_page = prompt->last_page || prompt->state >= CQ_PROMPT_MENU,
        .options = prompt->options,
        .option_count = prompt->option_count,
        .highlighted = prompt->highlighted,
        .answer = prompt->answer,
        .hint = box->hint ? box->hint : "",
        .id = box->id,
        .tags = box->tags.count ? (const char *const *)box->tags.items : no_tags,
        .option_ids = (const char *const *)box->option_ids.items,
        .seconds = box->time_limit,
        .seconds_left = cq_box_seconds_left(box),
        .pose = box->style.pose ? box->style.pose : "",
        .rows_cut = prompt->state == CQ_PROMPT_MENU ? cq_box_rows_cut(box) : 0,
    };
    CQ_WRITE_SIZED(dialogue, &whole, seconds_left);
    return true;
}

/* The text, or that option's; NULL if there is none. */
static const cq_rich_text *text_of(const cq_box *box, int option)
{
    if (!box || !option)
        return box ? &box->text : NULL;
    const cq_choice *choice = cq_array_at(&box->choices, (size_t)option - 1);
    return choice ? &choice->label : NULL;
}

/* The grapheme that holds that byte; the count, past the end. */
static size_t grapheme_at(const cq_rich_text *text, size_t offset)
{
    size_t low = 0;
    for (size_t high = text->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (text->ends[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool cq_stage_span(const cq_stage *stage, size_t index, int option, size_t start,
                   cq_text_span *span)
{
    const cq_rich_text *text = text_of(cq_chain_at(&stage->boxes, index), option);
    size_t next = text ? grapheme_at(text, start) : 0;
    if (!text || next == text->count)
        return false;
    cq_text_span whole = {.fg = text->glyphs[next].fg, .style = text->glyphs[next].style};
    while (next < text->count && text->glyphs[next].fg == whole.fg &&
           text->glyphs[next].style == whole.style)
        next++;
    whole.end = cq_rich_text_offset(text, next);
    CQ_WRITE_SIZED(span, &whole, style);
    return true;
}
