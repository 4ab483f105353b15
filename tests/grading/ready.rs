//! The assignments that ship, each with a right answer that is written another way.

use super::*;

fn check(kind: &str, other_answer: &str) {
    let desk = Desk::new();
    let path = |name: &str| support::repo(&format!("assignments/{kind}/{name}.rhai")).display().to_string();
    let [reference, one, two] = [kind, "wrong/one", "wrong/two"].map(path);
    let run = assign(&desk, &[&reference, "--wrong", &one, "--wrong", &two]).ok();
    assert_eq!(run.err, "", "it has no free points");
    desk.write("other.rhai", other_answer);
    let rows = grade(&desk, &[&reference, "other.rhai", "hw/handout", &one, &two]);
    let most = rows[0]["max_score"].as_i64().unwrap();
    let scores: Vec<&Json> = rows.iter().map(|row| &row["score"]).collect();
    assert_eq!(scores[..3], [most, most - 2, 0]);
    for name in ["one", "two"] {
        let feedback = desk.read(&format!("hw/feedback/{name}.txt"));
        let file = format!("{kind}.rhai");
        let faulty = std::fs::read_to_string(path(&format!("wrong/{name}"))).unwrap();
        for (text, status) in [(other_answer, 0), (&faulty, 1)] {
            desk.write(&file, format!("{text}\n{}", pasted(&feedback)));
            desk.run(&["test", &file]).fails(status, &[]).says(&["1 test"]);
        }
    }
}

fn stock(path: &str) -> String {
    let text = std::fs::read_to_string(support::repo(&format!("scripts/{path}.rhai"))).unwrap();
    text[..text.find("fn test_").unwrap()].to_string()
}

#[test]
fn splash() {
    check("splash", &stock("birds/splash"));
}

#[test]
fn bouncing() {
    check("bouncing", &stock("birds/bouncing"));
}

#[test]
fn magnetic() {
    let answer = "fn launch(t) { let row = pigs(); let first = t.x - row.index_of(t);\n\
        for (pig, n) in row { pig.x = first + n; } }";
    check("magnetic", answer);
}

#[test]
fn frame() {
    let answer = r#"
        fn on_frame() {
            for pop in all("pop") { pop.remove(); }
            shift("balloon", -1);
            shift("spike", 1);
            for b in all("balloon") { if b.y < 1 { b.remove(); } }
            for s in all("spike") { if s.y > 8 { s.remove(); } }
        }
        fn shift(kind, by) {
            for thing in all(kind) { thing.y += by; }
            for b in all("balloon") {
                let s = at(b.x, b.y, "spike");
                if s != () { add("pop", #{ x: b.x, y: b.y }); add_score(1); s.remove(); b.remove(); }
            }
        }"#;
    check("frame", answer);
}

#[test]
fn shrinking() {
    let answer = "const EDGE = \"bounce\";\n\
        fn on_hit(b) { if this.radius > 20 { this.radius -= 5; } else { this.remove(); } }";
    check("shrinking", answer);
}

#[test]
fn splitting() {
    let answer = "fn on_hit(b) { let r = this.radius; if r < 10 { this.remove(); return; }\n\
        add(\"splitting\", #{ x: this.x - r, y: this.y - r, dx: this.dx, dy: this.dy, radius: r * 0.5 });\n\
        this.x += r; this.y += r; this.radius *= 0.5; }";
    check("splitting", answer);
}
