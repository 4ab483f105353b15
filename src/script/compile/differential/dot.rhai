import "lib" as lib;
const ROLE = "thing";
const SIZE = 3;
const RATE = 0.5;
const TITLE = "a title, and a long one";
const LIST = [5, 1, 4];
const TABLE = [[0, 1, 0], LIST, [2, 2, SIZE]];
const OPTIONS = #{ k: 9, in_: [1, 1, 1] };
let count = 2;
let speed = 0.25;
let flag = false;
let name = "dot";
let list = [4, 5, 6];
let long = { let items = []; items.pad(100, 1); items };
let grid = [[1, 2, 3], [0, 0, 0], [3, 2, 1]];
let bag = #{ k: 3, in_: [7, 8, 9] };
let friend = ();
let any = ();
fn on_add() { this.friend = all("dot")[0]; }
fn on_remove() { for other in all("dot") { other.friend = other; } }
fn twice(n) { n * 2 }
fn down(n) { if n <= 0 { 0 } else { down(n - 1) + n } }
fn first(list) { list[0] += 1; return list[0]; }
fn grown(list) { list.push(list.len()); list }
fn adder(n) { |x| { n += 1; x + n } }
fn bumped() { this += 1; this }
fn extend_by(n) { this.push(n); 6 / n }
fn poke(n) { this.count -= n; n }
fn rare(n) { if is_def_var("n") { twice(n) + helped(n) } }
fn fill() { add("dot", #{}); add("dot", #{ x: 1 }); add("dot", #{ x: 2, count: 5 }); }
fn same(value) { value }
