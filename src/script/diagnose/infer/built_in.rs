//! What the host's verbs and Rhai's own functions and operators give and need.
//!
//! A function that is not listed may give anything and change anything, so it draws no warning.

use super::types::*;

const ENTITIES: Type = ENTITY.array();

/// The functions that only work something out, and what each gives whatever its arguments.
const QUESTIONS: &[(Type, &str)] = &[
    (ENTITIES, "neighbors around reading_order misplaced flood flood_around"),
    (ENTITIES.array(), "runs"),
    (ENTITY.or(NOTHING), "at"),
    (WHOLE, "count now score len index_of to_int parse_int sign"),
    (NUMBER, "width height"),
    (WHOLE.array().array(), "empty_cells"),
    (DECIMAL, "sqrt hypot exp ln sin cos tan atan asin acos to_radians to_degrees PI to_float parse_float"),
    (TRUTH, "exists on_board defines is_empty contains some starts_with ends_with is_odd is_even"),
    (TEXT, "origin suggest to_string to_lower to_upper sub_string"),
    (TEXT.array(), "keys"),
    (KIND.array(), "kinds installed_kinds"),
    (KIND.or(NOTHING), "chosen"),
    (TYPE_NAME, "type_of"),
    (OUTCOME, "outcome"),
    (STATE, "state"),
    (MAP, "ray"),
    (MAP.array(), "contacts"),
    (RANGE, "range"),
    (NUMBER, "round floor ceiling"),
    (ANY, "setting values reduce split"),
];

/// More of those, whose result follows from their arguments.
const RELAYS: &str = "all abs min max random pick shuffled get find extract filter map";

const ACTIONS: &[(Type, &str)] = &[
    (ENTITY, "add"),
    (ENTITIES, "fall refill"),
    (ENTITIES.array(), "hits"),
    (NOTHING, "sort sort_by sort_desc reverse trim replace push append insert clear truncate dedup pad"),
    (NOTHING, "make_upper make_lower for_each print add_score win lose after play expect expect_refused"),
    (NEVER, "refuse blame"),
];

pub fn is_listed(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub fn is_question(name: &str) -> bool {
    is_listed(RELAYS, name) || QUESTIONS.iter().any(|entry| is_listed(entry.1, name))
}

/// What a function gives, if that does not depend on its arguments.
pub fn fixed_result(name: &str) -> Option<Type> {
    QUESTIONS.iter().chain(ACTIONS).find(|entry| is_listed(entry.1, name)).map(|entry| entry.0)
}

/// `answer` is what a closure among the arguments gives.
pub fn result(name: &str, arguments: &[Type], answer: Type) -> Type {
    match (name, arguments) {
        ("all", [_]) => ENTITIES,
        ("all", _) => TRUTH,
        ("remove", [_]) => NOTHING,
        ("abs", &[number]) => arithmetic(number, number),
        ("random", &[low, high]) => arithmetic(low, high),
        ("min" | "max", &[left, right]) => left | right | ANY.when(left.may_be(ARRAY)),
        ("pick", [array]) => array.item(),
        ("get" | "find" | "pop" | "shift" | "remove", [array, ..]) => array.item() | NOTHING,
        ("shuffled" | "extract" | "filter", [array, ..]) => *array,
        ("map", _) => answer.array(),
        _ => ANY,
    }
}

fn arithmetic(left: Type, right: Type) -> Type {
    let mixes = |a: Type, b: Type| a.may_be(DECIMAL) && b.may_be(NUMBER);
    WHOLE.when(left.may_be(WHOLE) && right.may_be(WHOLE))
        | DECIMAL.when(mixes(left, right) || mixes(right, left))
}

pub fn operation(operator: &str, left: Type, right: Type) -> Type {
    match operator {
        "+" => {
            let items = left.item().when(left.may_be(ARRAY)) | right.item().when(right.may_be(ARRAY));
            arithmetic(left, right)
                | TEXT.when((left | right).may_be(TEXT))
                | MAP.when(left.may_be(MAP) && right.may_be(MAP))
                | items.array().when(left.may_be(ARRAY) && right.may_be(ARRAY))
        }
        "-" => arithmetic(left, right) | TEXT.when(left.may_be(TEXT) && right.may_be(TEXT)),
        "*" | "/" | "%" | "**" | "<<" | ">>" => arithmetic(left, right),
        "&" | "|" | "^" => left | right,
        "??" => left.without(NOTHING) | right,
        ".." | "..=" => RANGE,
        _ => TRUTH,
    }
}

/// What a verb needs for a parameter of this name.
pub fn need(param: &str) -> Option<Type> {
    const NEEDS: [(Type, &str); 4] = [
        (NUMBER, "x y low high points ticks width height degrees"),
        (TEXT, "kind_or_role role color function command commands"),
        (ARRAY, "array entities arguments"),
        (MAP, "fields"),
    ];
    NEEDS.iter().find(|entry| is_listed(entry.1, param)).map(|entry| entry.0)
}
