#include "compile/diagnostics.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A failed call can list dozens of overloads.
enum { MAX_CANDIDATES = 4 };

// NVRTC indents each line of source that it quotes.
enum { QUOTE_INDENT = 2 };

#define FRAMES_START "detected during"
#define AT_LINE " at line "

struct place {
    const char *file; // NULL if the message has no place.
    long line;
};

struct lines {
    char **items;
    size_t count;
};

struct message {
    struct place place;
    const char *severity;
    const char *text;
    struct lines details; // More of the text.
    char **quote;         // The source line and a caret under it, or NULL.
    struct lines frames;  // The template instantiations that led to it, innermost first.
};

struct rewriter {
    const struct compiler *compiler;
    const struct program *program;
    struct text *out;
    bool showing; // Notes share the fate of the message before them.
    int candidates;
};

static const struct {
    const char *word, *severity;
} SEVERITIES[] = {
    {"error", "error"}, {"catastrophic error", "error"}, {"internal error", "error"},
    {"fatal", "error"}, {"warning", "warning"},          {"note", "note"},
    {"info", "info"},
};

// Reads `warning #177-D: text` or `fatal   : text`.
static bool parse_severity(const char *at, struct message *message)
{
    for (size_t i = 0; i < COUNT_OF(SEVERITIES); i++) {
        size_t length = strlen(SEVERITIES[i].word);
        if (strncasecmp(at, SEVERITIES[i].word, length) != 0)
            continue;
        const char *colon = at + length + strspn(at + length, " #0123456789-D");
        if (*colon != ':')
            continue;
        message->severity = SEVERITIES[i].severity;
        message->text = colon + 1 + strspn(colon + 1, " ");
        return true;
    }
    return false;
}

// Reads `file(line): severity`, or a severity after the name of a tool.
static bool parse_heading(char *line, struct message *message)
{
    for (char *open = strchr(line, '('), *end; open; open = strchr(open + 1, '(')) {
        long number = strtol(open + 1, &end, 10);
        if (string_starts_with(end, "): ") && parse_severity(end + 3, message)) {
            *open = '\0';
            message->place = (struct place){line, number};
            return true;
        }
    }
    for (const char *word = line; *word; word += strcspn(word, " "), word += strspn(word, " "))
        if (parse_severity(word, message))
            return true;
    return false;
}

static const char *unindented(const char *line)
{
    return line + strspn(line, " \t");
}

// Sorts the indented lines that follow a heading.
static void parse_body(struct lines body, struct message *message)
{
    size_t end = 0;
    while (end < body.count && !string_starts_with(unindented(body.items[end]), FRAMES_START))
        end++;
    message->frames = (struct lines){body.items + end, body.count - end};
    if (end >= 2 && strcmp(unindented(body.items[end - 1]), "^") == 0) {
        end -= 2;
        message->quote = body.items + end;
    }
    message->details = (struct lines){body.items, end};
}

static bool is_note(const struct message *message)
{
    return strcmp(message->severity, "note") == 0;
}

// NVRTC writes the second itself, from a module's instances.
static bool is_generated(const char *file)
{
    return strcmp(file, GENERATED_NAME) == 0 || strcmp(file, "__nv_name_map") == 0;
}

static bool is_users(const struct rewriter *rewriter, const char *file)
{
    if (!file || is_generated(file) || string_starts_with(file, "__nv_"))
        return false;
    const struct environment *environment = rewriter->program->environment;
    for (size_t i = 0; i < environment->headers.count; i++)
        if (strcmp(file, environment->headers.items[i].name) == 0)
            return true;

    const struct compiler *compiler = rewriter->compiler;
    for (const struct header *const *list = compiler->builtin_headers; *list; list++)
        for (const struct header *header = *list; header->name; header++)
            if (strcmp(file, header->name) == 0 && strcmp(file, rewriter->program->name) != 0)
                return false;
    for (size_t i = 0; i < compiler->system_dirs.count; i++)
        if (string_starts_with(file, compiler->system_dirs.items[i]))
            return false;
    return true;
}

// Reads the end of `instantiation of "..." at line 2 of file`. The file is left out when it is the
// message's own. `length` gets the length of what comes before the place.
static struct place parse_frame(const struct message *message, const char *detail, int *length)
{
    const char *last_quote = strrchr(detail, '"');
    const char *mark = last_quote ? strstr(last_quote, AT_LINE) : NULL;
    if (!mark)
        return (struct place){};
    char *end;
    long line = strtol(mark + strlen(AT_LINE), &end, 10);
    *length = (int)(mark - detail);
    return (struct place){string_starts_with(end, " of ") ? end + 4 : message->place.file, line};
}

// The innermost of the user's lines that led to the message.
static struct place users_place(const struct rewriter *rewriter, const struct message *message)
{
    if (is_users(rewriter, message->place.file))
        return message->place;
    for (size_t i = 0; i < message->frames.count; i++) {
        int length = 0;
        struct place frame = parse_frame(message, message->frames.items[i], &length);
        if (is_users(rewriter, frame.file))
            return frame;
    }
    return (struct place){};
}

// Adds text, less any remark like ` (declared at line 3 of file)` that points at a generated line.
static void write_text(struct rewriter *rewriter, const struct message *message, const char *text)
{
    bool in_generated = message->place.file && is_generated(message->place.file);
    for (const char *mark; (mark = strstr(text, AT_LINE));) {
        const char *rest = mark + strlen(AT_LINE);
        rest += strspn(rest, "0123456789");
        const char *open = memrchr(text, '(', (size_t)(mark - text));
        bool hidden =
            open && open > text &&
            (*rest == ')' ? in_generated : string_starts_with(rest, " of " GENERATED_NAME ")"));
        text_add_bytes(rewriter->out, text, (size_t)((hidden ? open - 1 : rest) - text));
        text = hidden ? strchr(rest, ')') + 1 : rest;
    }
    text_add(rewriter->out, text);
}

static void write_place(struct rewriter *rewriter, struct place place, size_t column)
{
    text_add(rewriter->out, rewriter->out->length ? "\n" : "");
    if (!place.file || is_generated(place.file))
        text_format(rewriter->out, "%s: ", rewriter->program->name);
    else if (column)
        text_format(rewriter->out, "%s:%ld:%zu: ", place.file, place.line, column);
    else
        text_format(rewriter->out, "%s:%ld: ", place.file, place.line);
}

static void write_frames(struct rewriter *rewriter, const struct message *message)
{
    for (size_t i = 0; i < message->frames.count; i++) {
        const char *text = unindented(message->frames.items[i]);
        if (string_starts_with(text, FRAMES_START))
            text = unindented(text + strlen(FRAMES_START));
        int length = 0;
        struct place frame = parse_frame(message, text, &length);
        if (is_users(rewriter, frame.file)) {
            write_place(rewriter, frame, 0);
            text_format(rewriter->out, "note: in %.*s", length, text);
        }
    }
}

static void write_message(struct rewriter *rewriter, const struct message *message,
                          struct place users)
{
    bool quoted = message->quote && message->place.file && !is_generated(message->place.file);
    size_t column = quoted ? strlen(message->quote[1]) - QUOTE_INDENT : 0;
    bool led_there = users.file && users.file != message->place.file;

    write_place(rewriter, led_there ? users : message->place, led_there ? 0 : column);
    text_format(rewriter->out, "%s: ", message->severity);
    write_text(rewriter, message, message->text);
    for (size_t i = 0; i < message->details.count; i++) {
        text_add(rewriter->out, "\n    ");
        write_text(rewriter, message, unindented(message->details.items[i]));
    }
    if (quoted && led_there) {
        write_place(rewriter, message->place, column);
        text_add(rewriter->out, "note: raised here");
    }
    if (quoted)
        text_format(rewriter->out, "\n%s\n%s", message->quote[0], message->quote[1]);
    write_frames(rewriter, message);
}

// Shared code serves many bodies, and each uses only some of it and of its parameters.
static bool is_about_unused(const char *text)
{
    return (string_starts_with(text, "function ") || string_starts_with(text, "parameter ")) &&
           (strstr(text, "never referenced") || strstr(text, "never used"));
}

static bool is_shown(struct rewriter *rewriter, const struct message *message, struct place users)
{
    if (is_note(message))
        return rewriter->showing && !string_starts_with(message->text, "built-in operator") &&
               (message->place.file ? !!users.file : ++rewriter->candidates <= MAX_CANDIDATES);

    rewriter->candidates = 0;
    rewriter->showing = strcmp(message->severity, "warning") != 0 || !message->place.file ||
                        (users.file && !is_about_unused(message->text));
    return rewriter->showing;
}

typedef ARRAY_OF(struct message) message_list;

static bool parse_log(struct lines log, message_list *messages)
{
    size_t main_at = 0; // The latest message that is no note.
    for (size_t at = 0, next; at < log.count; at = next) {
        for (next = at + 1; next < log.count && log.items[next][0] == ' ';)
            next++;
        struct message message = {};
        if (!parse_heading(log.items[at], &message))
            continue;
        parse_body((struct lines){log.items + at + 1, next - at - 1}, &message);

        // The frames of a message come after its last note.
        if (!is_note(&message)) {
            main_at = messages->count;
        } else if (messages->count && message.frames.count) {
            messages->items[main_at].frames = message.frames;
            message.frames.count = 0;
        }
        if (!array_push(messages, message))
            return false;
    }
    return true;
}

void diagnostics_rewrite(const struct compiler *compiler, const struct program *program, char *log,
                         struct text *out)
{
    ARRAY_OF(char *) lines = {};
    for (char *line, *rest = log; !out->failed && (line = strsep(&rest, "\n"));)
        out->failed = !array_push(&lines, line);
    message_list messages = {};
    out->failed |= !parse_log((struct lines){lines.items, lines.count}, &messages);

    struct rewriter rewriter = {.compiler = compiler, .program = program, .out = out};
    for (size_t i = 0; i < messages.count; i++) {
        struct place users = users_place(&rewriter, &messages.items[i]);
        if (is_shown(&rewriter, &messages.items[i], users))
            write_message(&rewriter, &messages.items[i], users);
    }
    free(messages.items);
    free(lines.items);
}
