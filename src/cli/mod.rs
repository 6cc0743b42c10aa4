//! The command line: the only code that touches files, terminals or sockets.
//!
//! A command has one file or folder, which holds its flags and turns them into a call of the library.
//! Nothing here decides anything about a game, so the workbench and a Rust user get the same answers.
//! The library says what would help as a `Remedy`, and only `advice` words that as a flag.

mod advice;
mod console;
mod disk;
mod failure;
mod game_args;
mod output;
mod progress;
mod run_args;
mod shell;

mod check;
mod cite;
mod compare;
mod completions;
mod diff;
mod explain;
mod fmt;
mod how;
mod list;
mod lsp;
mod moves;
mod new;
mod odds;
mod play;
mod render;
mod replay;
mod report;
mod review;
mod serve;
mod signals;
mod similar;
mod simulate;
mod site;
mod snapshot;
mod solution_file;
mod solve;
mod suggest;
mod text;
mod usage;

use advice::ADVISER;
use clap::{Parser, Subcommand};
use failure::Failure;
use std::process::ExitCode;

/// Write a dice-and-track game, check it against its source, play it and measure it.
#[derive(Parser)]
#[command(name = "astragal", version)]
struct Program {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::Args),
    New(new::Args),
    How(how::Args),
    Check(check::Args),
    Text(text::Args),
    Review(review::Args),
    Explain(explain::Args),
    Diff(diff::Args),
    Similar(similar::Args),
    Suggest(suggest::Args),
    Fmt(fmt::Args),
    Odds(odds::Args),
    Moves(moves::Args),
    Play(play::Args),
    Replay(replay::Args),
    Snapshot(snapshot::Args),
    Simulate(simulate::Args),
    Solve(solve::Args),
    Compare(compare::Args),
    Render(render::Args),
    Report(report::Args),
    Cite(cite::Args),
    Site(site::Args),
    Serve(serve::Args),
    Lsp(lsp::Args),
    Completions(completions::Args),
}

/// Runs the command that the arguments name.
pub fn main() -> ExitCode {
    let done = match Program::parse().command {
        Command::List(args) => args.run(),
        Command::New(args) => args.run(),
        Command::How(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Text(args) => args.run(),
        Command::Review(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Similar(args) => args.run(),
        Command::Suggest(args) => args.run(),
        Command::Fmt(args) => args.run(),
        Command::Odds(args) => args.run(),
        Command::Moves(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Replay(args) => args.run(),
        Command::Snapshot(args) => args.run(),
        Command::Simulate(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Render(args) => args.run(),
        Command::Report(args) => args.run(),
        Command::Cite(args) => args.run(),
        Command::Site(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Lsp(args) => args.run(),
        Command::Completions(args) => args.run(),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
