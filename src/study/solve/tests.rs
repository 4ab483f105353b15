use super::*;
use crate::study::properties::{custom, stock};

/// One explorer that takes several jobs at a time, as threads would.
struct Several(Explorer, usize);

impl Crew for Several {
    fn size(&self) -> usize {
        self.1
    }

    fn run(&mut self, jobs: Vec<Job>) -> Outcome<Vec<Explored>> {
        self.0.run(jobs)
    }
}

fn start(program: Arc<Program>) -> Start {
    Start::at(&Sim::start(program, 0).unwrap()).unwrap()
}

fn solve(start: &Start, budget: Budget) -> Solution {
    Search::new(start, budget).advance(u64::MAX).unwrap().unwrap()
}

#[test]
fn slices_and_crews_do_not_change_the_answer() {
    let (huddle, kings) = (
        start(stock("birds/huddle")),
        start(custom("birds", "rows = ['king king . king . helmet king king king']")),
    );
    let usual = Budget::default();
    let cases = [
        (&huddle, usual, None),
        (&kings, Budget { tries: 300, ..usual }, Some(Stop::Tries)),
        (&kings, Budget { memory: 30_000, ..usual }, Some(Stop::Memory)),
    ];
    for (start, budget, stopped) in cases {
        let whole = solve(start, budget);
        assert_eq!(whole.stopped, stopped);
        for (hands, slice) in [(1, 1), (3, 7), (8, 1000)] {
            let (mut search, mut crew) =
                (Search::new(start, budget), Several(Explorer::new(start).unwrap(), hands));
            let sliced = loop {
                let before = search.tried();
                let answer = search.advance_with(&mut crew, slice).unwrap();
                assert!(search.tried() - before <= slice);
                if let Some(solution) = answer {
                    break solution;
                }
            };
            assert_eq!(sliced, whole, "{hands} hands, {slice} tries");
        }
    }
}

#[test]
fn a_cancelled_search_tells_what_it_has_ruled_out() {
    let mut search = Search::new(&start(stock("birds/parade")), Budget::default());
    assert_eq!(search.advance(100), Ok(None));
    let solution = search.stop();
    assert_eq!((solution.winnable, solution.stopped, solution.tried), (None, Some(Stop::Cancelled), 100));
    assert!(solution.verdict().contains("No win takes fewer than 2 commands"), "{}", solution.verdict());
}

#[test]
fn the_search_stops_one_past_its_memory() {
    let start = start(custom("birds", "rows = ['king']\n[settings.game]\nstock = { red = 2 }"));
    // The start leads to one state of the same size, from which the last bird loses.
    let needed =
        2 * start.likeness.key_and_size(&start.snapshot.world).1 + search::TRAIL_BYTES + "red 0".len();
    let [enough, short] = [needed, needed - 1].map(|memory| solve(&start, Budget { tries: 100, memory }));
    assert_eq!((enough.winnable, short.winnable), (Some(false), None));
    assert!(short.verdict().starts_with("The memory budget ran out"));
}

#[test]
fn a_hint_in_mines_depends_only_on_what_is_open() {
    let hint_after = |rows: &str, commands: &[&str]| {
        let mut sim = Sim::start(custom("mines", &format!("rows = [{rows}]")), 0).unwrap();
        commands.iter().for_each(|command| sim.play(command, |_, _, _| {}).unwrap());
        hint(&Start::at(&sim).unwrap(), &Progress::default()).unwrap().sentence()
    };
    let guesses = ["'.*', '..'", "'..', '*.'", "'..', '.*'"].map(|rows| hint_after(rows, &["open 0 0"]));
    assert!(guesses.iter().all(|guess| *guess == guesses[0] && guess.contains("guess")), "{guesses:?}");
    // A wrong flag proves nothing.
    assert!(hint_after("'..*..*'", &["open 0 0", "open 3 0", "flag 5 0"]).starts_with("Hint: `open 4 0`"));
}
