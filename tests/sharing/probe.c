/* A bird whose hook is whatever BODY is defined as, and a function that gives back its argument. */
#include <stdio.h>
#include <stdlib.h>

#include "popwing.h"

#ifndef VERSION
#define VERSION PW_VERSION
#endif

static void launch(const pw_host *host, pw_value self, const pw_value *args, const void *data) {
    BODY;
}

static void echo(const pw_host *host, pw_value self, const pw_value *args, const void *data) {
    host->answer(host, args[0]);
}

static const pw_function HOOKS[] = {{"launch(target)", launch, NULL}};
static const pw_function FUNCTIONS[] = {{"echo(value)", echo, NULL}};
static const pw_kind KINDS[] = {{"probe", NULL, HOOKS, 1}};
static const pw_plugin PLUGIN = {VERSION, "probe", KINDS, 1, FUNCTIONS, 1};

const pw_plugin *popwing_plugin(void) {
    return &PLUGIN;
}

/* Shows that the library was loaded at all. */
__attribute__((constructor)) static void leave_a_mark(void) {
    fclose(fopen("loaded", "w"));
}
