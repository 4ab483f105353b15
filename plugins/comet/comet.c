/* An asteroid that sheds a fragment and speeds up each time it is hit. Build and play it with:
 *
 *     cc -shared -fPIC -I plugins -o libcomet.so plugins/comet/comet.c
 *     popwing play asteroids --with libcomet.so
 */
#include "popwing.h"

static const char SCRIPT[] =
    "//! Sheds a fragment and speeds up when it is hit. The third hit finishes it.\n"
    "const COLOR = \"cyan\";\n"
    "const EDGE = \"wrap\";\n"
    "const BOOST = 1.5;\n"
    "let hits_left = 3;\n"
    "\n"
    "fn test_a_hit_leaves_a_fragment_behind() {\n"
    "    shoot(given(\"comet\", #{ x: 100, y: 100, radius: 30 }));\n"
    "    expect([all(\"comet\")[0].hits_left, all(\"plain\")[0].radius], [2, 10]);\n"
    "}\n";

static void on_hit(const pw_host *host, pw_value self, const pw_value *args, const void *data) {
    (void)args, (void)data;
    int64_t hits_left = host->get(host, self, "hits_left").integer - 1;
    if (hits_left <= 0) {
        host->method(host, self, "remove", NULL, 0);
        return;
    }
    double boost = host->setting(host, "BOOST").number;
    host->set(host, self, "hits_left", pw_integer(hits_left));
    host->set(host, self, "dx", pw_number(host->get(host, self, "dx").number * boost));
    host->set(host, self, "dy", pw_number(host->get(host, self, "dy").number * boost));

    pw_value fields[] = {
        pw_text("x"),      host->get(host, self, "x"),
        pw_text("y"),      host->get(host, self, "y"),
        pw_text("radius"), pw_number(host->get(host, self, "radius").number / 3),
    };
    pw_value fragment[] = {pw_text("plain"), pw_map(fields, 6)};
    host->call(host, "add", fragment, 2);
}

static const pw_function HOOKS[] = {{"on_hit(bullet)", on_hit, NULL}};
static const pw_kind KINDS[] = {{"comet", SCRIPT, HOOKS, 1}};
static const pw_plugin PLUGIN = {PW_VERSION, "comet", KINDS, 1, NULL, 0};

const pw_plugin *popwing_plugin(void) {
    return &PLUGIN;
}
