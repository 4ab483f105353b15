//! The stepper by itself, for a test.

use std::time::Duration;

use super::cells::{Hotspots, draw_stepper};
use super::{Tty, events};
use crate::base::Outcome;
use crate::play::{Input, Stepper};
use crate::report::Reporter;
use crate::study::step::Trace;

pub fn step_through(trace: Trace, reporter: &mut Reporter) -> Outcome {
    let mut stepper = Stepper::new(trace, None);
    reporter.flush();
    let mut tty = Tty::open()?;
    while tty.ending.is_none() {
        let mut canvas = tty.canvas();
        draw_stepper(&mut canvas, &stepper);
        tty.show(canvas);
        let event = tty.next(Duration::from_millis(500));
        if let Some(Input::Press(key)) =
            event.and_then(|event| events::input_of(event, &Hotspots::default(), true))
            && !stepper.key(key)
        {
            break;
        }
    }
    reporter.fail(tty.close());
    Ok(())
}
