//! Makes a failing board smaller without knowing its game: it drops items, and moves numbers
//! towards 0, also where they stand in a command's text.

use crate::sim::trial::Call;
use crate::world::{SharedMap, Value};

/// Boards tried for one difference. It is a count, so the result is the same on every machine.
const TRIES: usize = 1_200;
/// What a try counts for when a script ran up to a limit.
const SLOW_TRY: usize = 100;

pub struct Verdict {
    /// The calls, perhaps cut shorter, if they still fail.
    pub failing: Option<Vec<Call>>,
    pub was_slow: bool,
}

/// The values that one change makes from a value.
type Change = fn(&Value) -> Vec<Value>;
/// The boards that one sort of change makes from a board.
type Pass = fn(&[Call]) -> Vec<Vec<Call>>;

/// Offers ever smaller boards that are `allowed` to `judge`, until none fails or the tries are spent.
pub fn shrink(
    mut calls: Vec<Call>,
    allowed: &dyn Fn(&[Call]) -> bool,
    judge: &mut dyn FnMut(&[Call]) -> Verdict,
) {
    const PASSES: [Pass; 5] = [
        |calls| (0..calls.len()).map(|index| without(calls, index)).collect(),
        |calls| in_arguments(calls, fewer_items),
        |calls| in_arguments(calls, numbers_for_names),
        |calls| in_arguments(calls, smaller_numbers),
        // Dropping an item moves the ones after it, so a command may have to aim one lower.
        |calls| {
            let shorter = in_arguments(calls, fewer_items);
            let aimed = |call: &Call| {
                let changed = each_changed(&call.args, aimed_lower);
                changed.into_iter().map(|args| Call { name: call.name.clone(), args }).collect()
            };
            shorter.iter().flat_map(|calls| each_changed(calls, aimed)).take(TRIES).collect()
        },
    ];
    let (mut spent, mut has_shrunk) = (0, true);
    while std::mem::take(&mut has_shrunk) {
        for pass in PASSES {
            let (mut candidates, mut index) = (pass(&calls), 0);
            while let Some(candidate) = candidates.get(index) {
                if spent >= TRIES {
                    return;
                }
                if !allowed(candidate) {
                    index += 1;
                    continue;
                }
                let verdict = judge(candidate);
                spent += if verdict.was_slow { SLOW_TRY } else { 1 };
                match verdict.failing {
                    Some(smaller) => (candidates, calls, has_shrunk) = (pass(&smaller), smaller, true),
                    None => index += 1,
                }
            }
        }
    }
}

fn without<T: Clone>(items: &[T], index: usize) -> Vec<T> {
    [&items[..index], &items[index + 1..]].concat()
}

/// Copies of a list, each with one item changed.
fn each_changed<T: Clone>(items: &[T], change: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let replaced = |index: usize, item: T| [&items[..index], &[item], &items[index + 1..]].concat();
    let changes = items
        .iter()
        .enumerate()
        .flat_map(|(index, item)| change(item).into_iter().map(move |new| (index, new)));
    changes.take(TRIES).map(|(index, item)| replaced(index, item)).collect()
}

fn in_arguments(calls: &[Call], change: Change) -> Vec<Vec<Call>> {
    each_changed(calls, |call| {
        let changed = each_changed(&call.args, |arg| anywhere(arg, change));
        changed.into_iter().map(|args| Call { name: call.name.clone(), args }).collect()
    })
}

/// The change, made to the value or to anything inside it.
fn anywhere(value: &Value, change: Change) -> Vec<Value> {
    let mut found = change(value);
    match value {
        Value::Array(items) => {
            let changed = each_changed(items, |item| anywhere(item, change));
            found.extend(changed.into_iter().map(|items| Value::Array(items.into())));
        }
        Value::Map(map) => {
            let values: Vec<Value> = map.values().cloned().collect();
            let rebuilt = |values| Value::Map(SharedMap::new(map.keys().cloned().zip(values).collect()));
            found.extend(each_changed(&values, |item| anywhere(item, change)).into_iter().map(rebuilt));
        }
        _ => {}
    }
    found
}

/// An array without one item. Rows of one length can also lose a column.
fn fewer_items(value: &Value) -> Vec<Value> {
    let Value::Array(items) = value else { return Vec::new() };
    let mut found: Vec<Value> =
        (0..items.len().min(TRIES)).map(|index| Value::Array(without(items, index).into())).collect();
    let narrowed = |row: &Value, column: usize| match row {
        Value::Array(cells) if column < cells.len() => Some(Value::Array(without(cells, column).into())),
        Value::Text(text) if column < text.chars().count() && !text.contains(' ') => Some(
            without(&text.chars().collect::<Vec<_>>(), column)
                .into_iter()
                .collect::<String>()
                .as_str()
                .into(),
        ),
        _ => None,
    };
    if items.len() > 1 {
        let grid =
            |column| items.iter().map(|row| narrowed(row, column)).collect::<Option<_>>().map(Value::Array);
        found.extend((0..TRIES).map_while(grid));
    }
    found
}

/// Where a row may hold numbers or names, a number is the plainer.
fn numbers_for_names(value: &Value) -> Vec<Value> {
    let Value::Array(items) = value else { return Vec::new() };
    let numbers = |item: &Value| item.text().map_or(Vec::new(), |_| [0, 1, 2, 5].map(Value::Int).into());
    each_changed(items, numbers).into_iter().map(|items| Value::Array(items.into())).collect()
}

/// 0 first, then ever smaller moves towards it.
fn towards_zero(number: i64) -> Vec<i64> {
    let moves = std::iter::successors(Some(number), |step| Some(step / 2)).take_while(|step| *step != 0);
    moves.map(|step| number - step).collect()
}

fn smaller_numbers(value: &Value) -> Vec<Value> {
    match value {
        Value::Int(number) => towards_zero(*number).into_iter().map(Value::Int).collect(),
        Value::Float(number) => {
            let whole = towards_zero(*number as i64).into_iter().map(|whole| whole as f64);
            whole.chain((number.fract() != 0.0).then_some(number.trunc())).map(Value::Float).collect()
        }
        _ => in_text(value, towards_zero),
    }
}

fn aimed_lower(value: &Value) -> Vec<Value> {
    let lower = |number: i64| (number > 0).then(|| number - 1).into_iter().collect::<Vec<_>>();
    match value {
        Value::Int(number) => lower(*number).into_iter().map(Value::Int).collect(),
        _ => in_text(value, lower),
    }
}

/// Changes the words of a text that are whole numbers.
fn in_text(value: &Value, change: fn(i64) -> Vec<i64>) -> Vec<Value> {
    const BREAKS: [char; 3] = [' ', ';', ','];
    let words: Vec<String> = value.text().unwrap_or("").split_inclusive(BREAKS).map(str::to_string).collect();
    let changed = each_changed(&words, |word| {
        let (digits, after) = word.split_at(word.trim_end_matches(BREAKS).len());
        digits
            .parse()
            .map_or(Vec::new(), change)
            .into_iter()
            .map(|number| format!("{number}{after}"))
            .collect()
    });
    changed.into_iter().map(|words| words.concat().as_str().into()).collect()
}

#[test]
fn a_row_shrinks_together_with_the_command_that_aims_into_it() {
    let row = Value::Array([4, 9, 2, 7, 5].map(Value::Int).into());
    let call = |name: &str, arg| Call { name: name.to_string(), args: vec![arg] };
    let mut best = String::new();
    // It fails when the item that is aimed at is 6 or more.
    shrink(vec![call("given", row), call("play", "hit 3".into())], &|_| true, &mut |calls| {
        let fails = || {
            let Value::Array(row) = &calls.first()?.args[0] else { return None };
            let aim: usize = calls.get(1)?.args[0].text()?.strip_prefix("hit ")?.parse().ok()?;
            (row.get(aim)?.number()? >= 6.0).then(|| calls.to_vec())
        };
        let failing = fails().inspect(|calls| best = Call::write_all(calls).to_string());
        Verdict { failing, was_slow: false }
    });
    assert_eq!(best, r#"[["given", [6]], ["play", "hit 0"]]"#);
}
