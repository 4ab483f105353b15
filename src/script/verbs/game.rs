//! The score, and the ways in which a command or a game ends.

use super::{Verb, verb};
use crate::base::text::{printable, suggest};
use crate::base::{Outcome, Problem};
use crate::script::{Datum, Runtime};
use crate::world::Status;

pub const VERBS: &[Verb] = &[
    verb("score()", "The score.", |runtime, _| Ok(runtime.world.borrow().header.score.into())),
    verb(
        "add_score(points)",
        "Adds a whole number, which may be negative, to the score.",
        |runtime, args| {
            let points = args.whole(0)?;
            let score = &mut runtime.world.borrow_mut().header.score;
            *score =
                score.checked_add(points).ok_or_else(|| Problem::script("the score is too large to hold"))?;
            Ok(Datum::Nothing)
        },
    ),
    verb(
        "refuse(reason)",
        "Stops the command, undoes it and tells the player why. It costs nothing.",
        |_, args| Err(Problem::refused(args.text(0)?)),
    ),
    verb(
        "suggest(wrong, names)",
        "Text for a refusal: the name that was probably meant, or else the choices.",
        |runtime, args| {
            let names: Vec<String> = args.array(1)?.iter().map(Datum::show).collect();
            let wrong = printable(args.text(0)?);
            runtime.charge(names.len() * (1 + wrong.len()))?;
            Ok(suggest(&wrong, names.iter().map(String::as_str)).into())
        },
    ),
    verb(
        "win()",
        "Ends the game as won when this step is over. The first `win` or `lose` stands.",
        |runtime, _| end(runtime, Status::Won, ""),
    ),
    verb("lose()", "Ends the game as lost when this step is over.", |runtime, _| {
        end(runtime, Status::Lost, "")
    }),
    verb("win(text)", "Wins, and shows the text in place of \"You win!\".", |runtime, args| {
        end(runtime, Status::Won, args.text(0)?)
    }),
    verb("lose(text)", "Loses, and shows the text in place of \"You lose.\"", |runtime, args| {
        end(runtime, Status::Lost, args.text(0)?)
    }),
    verb("outcome()", "`\"playing\"`, `\"won\"` or `\"lost\"`.", |runtime, _| {
        Ok(runtime.world.borrow().header.status.name().into())
    }),
];

fn end(runtime: &Runtime, status: Status, text: &str) -> Outcome<Datum> {
    let header = &mut runtime.world.borrow_mut().header;
    if header.status == Status::Playing {
        header.status = status;
        header.ending = (!text.trim().is_empty()).then(|| printable(text).into());
    }
    Ok(Datum::Nothing)
}
