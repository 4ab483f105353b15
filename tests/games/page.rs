//! Builds the game in `docs/write-a-game.md` from the page itself.

use crate::support::{Desk, repo};

/// A desk with each block that starts with its own path, and the number of lines of script.
fn desk_from_page() -> (Desk, usize) {
    let page = std::fs::read_to_string(repo("docs/write-a-game.md")).unwrap();
    let (desk, mut lines) = (Desk::new(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        let (_, code) = block.split_once('\n').unwrap();
        let first = code.lines().next().unwrap();
        if let Some(path) = first.strip_prefix("// ").or(first.strip_prefix("# ")) {
            desk.write(path, code);
            lines += if path.ends_with(".rhai") { code.lines().count() } else { 0 };
        }
    }
    (desk, lines)
}

#[test]
fn snake_is_short_and_passes_its_tests() {
    let (desk, lines) = desk_from_page();
    assert!((1..80).contains(&lines), "{lines} lines");
    desk.run(&["test", "scripts/snake"]).ok().says(&["2 passed"]);
    desk.run(&["run", "snake", "--do", "wait 4; down; wait 2"]).ok().says(&["Score 1"]);
}

#[test]
fn the_level_can_be_won_by_heading_for_each_apple() {
    let (desk, _) = desk_from_page();
    let pilot = r#"
        fn test_five_apples() {
            while score() < 5 && outcome() == "playing" {
                let head = all("segment")[-1];
                let apple = all("apple")[0];
                let best = ();
                for turn in [["left", -1, 0], ["right", 1, 0], ["up", 0, -1], ["down", 0, 1]] {
                    let x = head.x + turn[1];
                    let y = head.y + turn[2];
                    let far = abs(x - apple.x) + abs(y - apple.y);
                    if on_board(x, y) && at(x, y, "segment") == () && far < (best?[1] ?? 99) {
                        best = [turn[0], far];
                    }
                }
                print(best[0] + "; wait");
                play(best[0] + "; wait");
            }
        }"#;
    desk.write("pilot.rhai", pilot);
    let commands = desk.run(&["test", "pilot.rhai", "--game", "snake"]).ok().err;
    desk.run(&["run", "snake/sprint", "--do", &commands]).ok().says(&["Score 5", "You win!"]);
}
