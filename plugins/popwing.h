/* Popwing's interface for native plugins.
 *
 * A plugin is a shared library that exports one function, popwing_plugin. It describes kinds,
 * which take roles and have hooks, settings and fields as scripts do, and functions that scripts
 * can import. The plugin links to nothing: all that it may do comes through a pw_host.
 *
 * Undo, replays and the solver hold only if a hook's effect depends on nothing but its arguments
 * and the host's answers. So keep state in fields and never in a static variable, and take chance
 * from call("random"). Hooks can run on several threads at once, and inside each other.
 *
 * All text is UTF-8. Nothing may unwind or longjmp out of a hook. A library is never unloaded.
 */
#ifndef POPWING_H
#define POPWING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes only if a declaration here changes. New abilities come as verbs and extensions. */
#define PW_VERSION 1

enum {
    PW_NOTHING, /* Rhai's () */
    PW_BOOL,    /* `integer` is 0 or 1 */
    PW_INTEGER, /* `integer`; the host also fills in `number` */
    PW_NUMBER,  /* `number` */
    PW_TEXT,    /* `count` bytes at `text`; the host's are followed by a zero byte */
    PW_ARRAY,   /* `count` values at `items` */
    PW_MAP,     /* `count` values at `items`: a text key, its value, the next key, ... */
    PW_ENTITY,  /* `integer` is its id */
    PW_STATE    /* the `this` of a kind with no entities; it cannot go in an array or a map */
};

/* The host copies what it is given. What it gives stays valid until the hook returns. */
typedef struct pw_value {
    uint32_t type;
    int64_t integer;
    double number;
    size_t count;
    const char *text;
    const struct pw_value *items;
} pw_value;

/* Valid only during the hook that it was passed to, and only on that thread.
 *
 * The first error sticks: later calls do nothing and give PW_NOTHING, and when the hook returns,
 * the step is undone and the error shown. So a hook need not check each call, but a loop that
 * waits for an answer must also end once `failed` is true. The host cannot stop native code. */
typedef struct pw_host pw_host;
struct pw_host {
    /* subject.field */
    pw_value (*get)(const pw_host *host, pw_value subject, const char *field);
    /* subject.field = value, with the game's watchers, such as on_damage */
    void (*set)(const pw_host *host, pw_value subject, const char *field, pw_value value);
    /* A const of this kind, with the level's value if it gives one. */
    pw_value (*setting)(const pw_host *host, const char *name);
    /* name(args...): any verb, helper of the game or function of Rhai that a script could call. */
    pw_value (*call)(const pw_host *host, const char *name, const pw_value *args, size_t count);
    /* subject.name(args...) */
    pw_value (*method)(const pw_host *host, pw_value subject, const char *name,
                       const pw_value *args, size_t count);
    /* Sets what the hook returns. Without it, that is nothing. */
    void (*answer)(const pw_host *host, pw_value value);
    /* Fails the step with this message. */
    void (*fail)(const pw_host *host, const char *message);
    bool (*failed)(const pw_host *host);
    /* A named table of further functions, or NULL if this host lacks it. There are none yet. */
    const void *(*extension)(const pw_host *host, const char *name);
};

typedef struct pw_function {
    /* As a script writes it after `fn`: "on_hit(bullet)". */
    const char *signature;
    /* `args` has one value for each parameter. `self` is a hook's `this`; it is PW_NOTHING in a
     * test and in a function that is imported. */
    void (*run)(const pw_host *host, pw_value self, const pw_value *args, const void *data);
    /* Passed to `run` untouched. */
    const void *data;
} pw_function;

typedef struct pw_kind {
    /* What a script's file name would be, without ".rhai". */
    const char *name;
    /* The rest of the kind, in Rhai: help lines, `const` settings, `let` fields, and any
     * functions and tests. May be NULL. */
    const char *script;
    const pw_function *hooks;
    size_t hook_count;
} pw_kind;

typedef struct pw_plugin {
    /* PW_VERSION. The host reads no further if it does not know this version. */
    uint32_t version;
    /* Scripts reach `functions` with `import "name" as name;`. */
    const char *name;
    const pw_kind *kinds;
    size_t kind_count;
    const pw_function *functions;
    size_t function_count;
} pw_plugin;

#ifdef _WIN32
#define PW_EXPORT __declspec(dllexport)
#else
#define PW_EXPORT __attribute__((visibility("default")))
#endif

/* Called once, after loading. The host copies the description before it calls anything else. */
PW_EXPORT const pw_plugin *popwing_plugin(void);

static inline pw_value pw_bool(bool truth) {
    pw_value value = {PW_BOOL, truth, 0, 0, NULL, NULL};
    return value;
}

static inline pw_value pw_integer(int64_t integer) {
    pw_value value = {PW_INTEGER, integer, (double)integer, 0, NULL, NULL};
    return value;
}

static inline pw_value pw_number(double number) {
    pw_value value = {PW_NUMBER, 0, number, 0, NULL, NULL};
    return value;
}

static inline pw_value pw_text(const char *text) {
    pw_value value = {PW_TEXT, 0, 0, strlen(text), text, NULL};
    return value;
}

static inline pw_value pw_array(const pw_value *items, size_t count) {
    pw_value value = {PW_ARRAY, 0, 0, count, NULL, items};
    return value;
}

static inline pw_value pw_map(const pw_value *keys_and_values, size_t count) {
    pw_value value = {PW_MAP, 0, 0, count, NULL, keys_and_values};
    return value;
}

#ifdef __cplusplus
}
#endif

#endif
