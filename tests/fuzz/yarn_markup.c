/* Any text as a template, and as a value, which must come out as it went in. */
#include "../../src/yarn/yarn.h"
#include "fuzz.h"

#include <string.h>

static void check_template(cq_yarn_text text, const char *language)
{
    cq_yarn_line *line = cq_yarn_render(text, language, true);
    cq_yarn_words *words = cq_yarn_split(text);
    char *filled = cq_yarn_fill(text);
    REQUIRE(line && words && filled);
    size_t length = strlen(line->text);
    REQUIRE(line->said <= length);
    for (size_t i = 0; i < line->span_count; i++) {
        const cq_yarn_span *span = &line->spans[i];
        REQUIRE(*span->name && span->start <= length && span->length <= length - span->start);
        for (size_t j = 0; j < span->property_count; j++)
            REQUIRE(*span->properties[j].name && span->properties[j].text);
    }
    for (size_t i = 0; i < words->count; i++)
        REQUIRE(words->words[i].bare <= strlen(words->words[i].text) &&
                words->words[i].bare <= words->words[i].value_at);
    free(line);
    free(words);
    free(filled);
}

static void check_value(const char *text)
{
    cq_yarn_value value = {.type = CQ_YARN_STRING, .string = text};
    cq_yarn_line *line = cq_yarn_render((cq_yarn_text){"{0}", &value, 1}, NULL, true);
    cq_yarn_words *words = cq_yarn_split((cq_yarn_text){"{0}", &value, 1});
    REQUIRE(line && strcmp(line->text, text) == 0 && !line->speaker && !line->span_count);
    REQUIRE(words && words->count == 1 && strcmp(words->words[0].text, text) == 0);
    REQUIRE(words->words[0].bare == 0);
    free(line);
    free(words);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const languages[] = {"en", "ru", "ar", "lv", "pt-PT", "cy", "sr", ""};
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    if (size)
        memcpy(text, data, size);
    cq_yarn_value values[] = {{.type = CQ_YARN_NUMBER, .number = (float)size / 4},
                              {.type = CQ_YARN_STRING, .string = "[b]a: \"%\" {0}"},
                              {.type = CQ_YARN_BOOL, .truth = true}};
    check_template((cq_yarn_text){text, values, 3}, languages[size % 8]);
    check_value(text);
    free(text);
    return 0;
}
