//! A review at the terminal.

use super::Args;
use crate::{
    Error, GameFile, Question,
    analysis::counted,
    check::review::answering::Reply,
    cli::{
        Failure,
        console::{ask, command},
        disk,
        shell::quoted,
    },
    syntax::printable,
    view::{
        review::{NONE, UNSAID, shortfall},
        text::paragraph,
    },
};
use std::io::Write;

enum Choice {
    Reply(Reply),
    NoneOfThese,
    Skip,
    Quit,
}

pub fn ask_all(args: &Args, file: GameFile, out: &mut impl Write) -> Result<(), Failure> {
    let (mut review, mut answered, mut passed_over) =
        (args.review(&file)?, 0, Vec::<String>::new());
    let (mut waiting, mut line) = (review.questions(), args.line);
    if !waiting.is_empty() {
        args.path()?;
    }
    while !waiting.is_empty() {
        let (number, question) = (answered + passed_over.len() + 1, waiting.remove(0));
        writeln!(
            out,
            "Question {number} of {}\n\n{question}{}",
            number + waiting.len(),
            other_choices(&question)
        )?;
        let reply = match choose(&question, out)? {
            Choice::Reply(reply) => reply,
            Choice::Quit => {
                waiting.push(question);
                break;
            }
            choice @ (Choice::NoneOfThese | Choice::Skip) => {
                if matches!(choice, Choice::NoneOfThese) {
                    say(
                        out,
                        &format!(
                            "Then the rule on line {} is wrong, in a way that must be mended by hand.",
                            question.line()
                        ),
                    )?;
                }
                passed_over.push(question.to_string());
                writeln!(out)?;
                continue;
            }
        };
        // The file may have been edited in the meantime.
        let (before, key) = (args.file()?, &question.inner().key);
        let (after, amended) = match before.answered(key, &reply, args.reader.as_deref()) {
            Err(Error::Refused(refusal)) => {
                say(out, &format!("Passed over, since {}.\n", refusal.message()))?;
                passed_over.push(question.to_string());
                continue;
            }
            written => written?,
        };
        disk::rewrite(args.path()?, &amended.text)?;
        answered += 1;
        say(out, &amended.said())?;
        writeln!(out)?;
        if !amended.agrees {
            line = line.map(|it| it + amended.shift);
            review = args.review_of(&after, line)?;
            waiting = review.questions();
            waiting.retain(|it| !passed_over.contains(&it.to_string()));
        }
    }
    let (left, game) = (waiting.len() + passed_over.len(), quoted(&args.game.game));
    let saved = if answered > 0 {
        format!("Saved {}. ", counted(answered, "answer"))
    } else {
        String::new()
    };
    let ending = match left {
        0 if answered == 0 && review.inner.rules.is_empty() => {
            "No rule cites a source. `--every-rule` asks whether the rules do what you mean.".into()
        }
        0 => format!("{saved}No question is open. See `astragal check {game} --reviewed`."),
        _ => format!(
            "{saved}Still open: {}. Run the review again to go on.",
            counted(left, "question")
        ),
    };
    [ending].into_iter().chain(shortfall(&review.inner)).try_for_each(|it| say(out, &it))
}

fn say(out: &mut impl Write, words: &str) -> Result<(), Failure> {
    Ok(write!(out, "{}", printable(&paragraph("", words)))?)
}

fn other_choices(question: &Question) -> String {
    let (inner, unsaid) = (question.inner(), UNSAID.trim_end_matches('.'));
    let mut lines = vec![];
    if !inner.passages.is_empty() {
        lines.extend(
            inner
                .can_open_reading
                .then(|| format!("  r. {unsaid}: keep these answers open, as a reading.")),
        );
        lines.push(format!("  a. {unsaid}: leave the rule as it is, marked assumed."));
    }
    lines.push(format!("  n. {NONE}   s. Skip.   q. Stop for now."));
    lines.join("\n")
}

fn choose(question: &Question, out: &mut impl Write) -> Result<Choice, Failure> {
    let inner = question.inner();
    let examples = || inner.answers.iter().map(|it| it.example.clone());
    let unsaid = |opens_reading| Reply::Unsaid {
        asks: inner.heading.clone(),
        examples: examples().collect(),
        opens_reading,
    };
    loop {
        let Some(line) = ask(out, "")? else { return Ok(Choice::Quit) };
        let word = command(line.trim_end_matches('.')).0;
        let chosen =
            word.parse::<usize>().ok().and_then(|number| examples().nth(number.checked_sub(1)?));
        return Ok(match (word.as_str(), chosen) {
            (_, Some(example)) => Choice::Reply(Reply::Chose(example)),
            ("r" | "reading", _) if inner.can_open_reading && !inner.passages.is_empty() => {
                Choice::Reply(unsaid(true))
            }
            ("a" | "assumed", _) if !inner.passages.is_empty() => Choice::Reply(unsaid(false)),
            ("n" | "none", _) => Choice::NoneOfThese,
            ("s" | "skip", _) => Choice::Skip,
            ("q" | "quit" | "stop" | "exit", _) => Choice::Quit,
            _ => {
                writeln!(
                    out,
                    "Type a number from 1 to {}, or one of the letters.",
                    inner.answers.len()
                )?;
                continue;
            }
        });
    }
}
