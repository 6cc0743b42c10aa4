//! `astragal review`
//!
//! The game's file is the only record of a review, so each answer is written to it as it is given.

mod asking;

use super::{
    Failure,
    check::SourceArgs,
    disk,
    game_args::GameArgs,
    output::{check_ending, deliver},
    shell::quoted,
};
use crate::{
    GameFile, Review, ReviewOptions,
    analysis::counted,
    limits::TEXT_BYTES,
    syntax::printable,
    view::{
        html::questions_page,
        review::{Outcome, Returned, disagreements},
    },
};
use std::{
    io::Write,
    path::{Path, PathBuf},
};

/// Answer questions that tell each rule from its likely misreadings
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  astragal review mygame.game\n  astragal review mygame.game --page questions.html\n  astragal review mygame.game --answers answers.json"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    sources: SourceArgs,
    /// Answer under this name, and be asked whatever you have not answered yourself
    #[arg(long, value_name = "NAME", value_parser = reader_name)]
    reader: Option<String>,
    /// Ask only about the rule on this line
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    /// Also ask about rules that cite no source, to see that they do what you mean
    #[arg(long)]
    every_rule: bool,
    /// Write the questions as one page for a second reader, who is shown no rules
    #[arg(long, value_name = "FILE", group = "instead")]
    page: Option<PathBuf>,
    /// Take in the answers that a second reader saved from that page, and show each disagreement
    #[arg(long, value_name = "FILE", group = "instead")]
    answers: Option<PathBuf>,
    /// List the open questions as JSON, and change nothing
    #[arg(long, group = "instead")]
    json: bool,
}

fn reader_name(text: &str) -> Result<String, &'static str> {
    Some(text.trim().into())
        .filter(|_| text.contains(char::is_alphanumeric))
        .ok_or("write the reader's name")
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        check_ending(self.page.as_deref(), &["html", "htm"])?;
        let (file, out) = (self.file()?, &mut anstream::stdout());
        if let Some(answers) = &self.answers {
            self.take_in(&file, answers, out)
        } else if let Some(page) = &self.page {
            let review = self.review(&file)?;
            deliver(
                Some(page),
                &questions_page(&review.inner, self.reader.as_deref().unwrap_or_default()),
            )?;
            let count = counted(review.questions().len(), "question");
            let back = format!("astragal review {} --answers FILE", quoted(&self.game.game));
            let said = format!(
                "Wrote {count} to {}.\nWhen the answers come back, run `{back}`.\n",
                page.display()
            );
            Ok(write!(out, "{}", printable(&said))?)
        } else if self.json {
            Ok(writeln!(out, "{}", self.review(&file)?.json())?)
        } else {
            asking::ask_all(&self, file, out)
        }
    }

    fn file(&self) -> Result<GameFile, Failure> {
        self.sources.file_of(&self.game)
    }

    fn review_of(&self, file: &GameFile, line: Option<usize>) -> Result<Review, Failure> {
        let options = ReviewOptions::default().every_rule(self.every_rule);
        let options = match &self.reader {
            Some(name) => options.reader(name),
            None if self.page.is_some() => options.afresh(),
            None => options,
        };
        let options = line.into_iter().fold(options, ReviewOptions::line);
        Ok(file.review(&self.game.choices.choices(), &options)?)
    }

    fn review(&self, file: &GameFile) -> Result<Review, Failure> {
        let review = self.review_of(file, self.line)?;
        match self.line.filter(|_| review.inner.rules.is_empty()) {
            Some(line) => Err(Failure::call(
                format!("line {line} has no rule to review"),
                "give the line of a rule that is in force; add `--every-rule` if it cites no source",
            )),
            None => Ok(review),
        }
    }

    /// Where answers are written.
    fn path(&self) -> Result<&Path, Failure> {
        disk::game_path(&self.game.game).ok_or_else(|| {
            let hint =
                format!("make a copy to review: `astragal new mine --like {}`", self.game.game);
            Failure::call("answers cannot be written into a bundled game", hint)
        })
    }

    fn take_in(
        &self,
        file: &GameFile,
        answers: &Path,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let (path, text) = (self.path()?, disk::read_text(answers, TEXT_BYTES)?);
        let returned = Returned::read(&text, file.title(), self.reader.as_deref())?;
        let (answered, outcomes) = file.with_answers(&returned)?;
        let text = &answered.document.tree.file.text;
        if *text != file.document.tree.file.text {
            disk::rewrite(path, text)?;
        }
        write!(out, "{}", disagreements(&returned, &outcomes))?;
        if outcomes.iter().all(|it| matches!(it, Outcome::Agrees)) {
            Ok(())
        } else {
            Err(Failure::Found)
        }
    }
}
