//! `astragal new`

use super::{Failure, shell::quoted};
use crate::{cli::disk, evidence::Text, limits::TEXT_BYTES, syntax::printable, view::starter};
use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// Start a game file that plays at once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal new mygame --source notes.txt")]
pub struct Args {
    /// What to call it; the file is NAME.game
    name: String,
    /// Start from a copy of this game
    #[arg(long, value_name = "GAME")]
    like: Option<String>,
    /// Declare this text, in any format that `check` reads, as a source, and copy it to sources/ beside the game; may be repeated
    #[arg(long = "source", value_name = "FILE")]
    sources: Vec<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let name = self.name.strip_suffix(".game").unwrap_or(&self.name);
        let stem = name.rsplit(std::path::is_separator).next().unwrap_or_default();
        if !stem.contains(char::is_alphanumeric) {
            return Err(Failure::call(
                format!("`{}` is not a name for a game", self.name),
                "try `astragal new mygame`",
            ));
        }
        let like = self.like.as_deref().map(disk::read_game).transpose()?;
        let mut taken =
            Vec::from_iter(like.iter().flat_map(|game| &game.sources).map(|it| it.name.clone()));
        let (mut texts, mut lines) = (vec![], vec![]);
        for path in &self.sources {
            let bytes = disk::read_bytes(path, TEXT_BYTES)?;
            let text = disk::source_of(path, &bytes)?;
            match starter::source_lines(&text, &mut taken) {
                none if none.is_empty() => {
                    return Err(Failure::call(
                        format!("{} has no words in it", text.name()),
                        "give the text that describes the game",
                    ));
                }
                declared => lines.extend(declared),
            }
            texts.push((text, bytes));
        }
        let recorded = texts
            .iter()
            .flat_map(|(text, _)| text.records())
            .find_map(|record| record.title.clone());
        let title = recorded.unwrap_or_else(|| title_of(stem));
        let game = like.map_or_else(
            || starter::starter(&title, &lines),
            |game| starter::copy_of(&game, &title, &lines),
        );

        let path = PathBuf::from(format!("{name}.game"));
        create(&path, game.as_bytes()).map_err(|error| unwritten(&path, &error))?;
        let mut report = format!("Wrote {}.\n", path.display());
        for (text, bytes) in &texts {
            let copy = keep_beside(&path, text, bytes)?;
            report.extend(copy.map(|copy| {
                format!("Copied {} to {}, where `check` looks.\n", text.name(), copy.display())
            }));
        }
        if lines.iter().any(|it| it.starts_with("# source")) {
            report += "Some records are not declared as sources; they are listed in the game as comments.\n";
        }
        report += &next_steps(&path, !texts.is_empty());
        Ok(write!(anstream::stdout(), "{}", printable(&report))?)
    }
}

fn title_of(stem: &str) -> String {
    let mut letters = stem.chars().map(|c| if matches!(c, '-' | '_') { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Writes a whole new file or nothing, and never over another.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = fs::File::create_new(path)?;
    file.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path))
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the system has many ways to fail")]
fn unwritten(path: &Path, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::AlreadyExists => Failure::call(
            format!("{} exists already", path.display()),
            "choose another name, or move that file away",
        ),
        _ => Failure::call(
            format!("cannot write {}: {error}", path.display()),
            "check that its folder exists, and that you may write there",
        ),
    }
}

/// Puts a text in the game's `sources` folder, byte for byte. `None` if it is there already.
fn keep_beside(game: &Path, text: &Text, bytes: &[u8]) -> Result<Option<PathBuf>, Failure> {
    let folder = game.with_file_name("sources");
    fs::create_dir_all(&folder).map_err(|error| unwritten(&folder, &error))?;
    let stem = Path::new(text.name()).file_stem().unwrap_or_default().to_string_lossy();
    let ending =
        Path::new(text.name()).extension().filter(|it| text.file().is_converted && *it != "game");
    let ending = ending.map_or("txt".into(), |it| it.to_string_lossy());
    let mut count = 1;
    loop {
        let copy = folder.join(if count == 1 {
            format!("{stem}.{ending}")
        } else {
            format!("{stem}-{count}.{ending}")
        });
        match create(&copy, bytes) {
            Ok(()) => return Ok(Some(copy)),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(unwritten(&copy, &error));
            }
            Err(_) if disk::read_source(&copy).is_ok_and(|old| old.as_str() == text.as_str()) => {
                return Ok(None);
            }
            Err(_) => count += 1,
        }
    }
}

fn next_steps(path: &Path, has_sources: bool) -> String {
    let name = quoted(&path.to_string_lossy());
    let checking =
        if has_sources { "list the passages that no rule cites yet" } else { "find mistakes" };
    format!(
        "\nOpen it in a text editor. Then:\n  astragal check {name}   to {checking}\n  astragal play {name}    to play it\n"
    )
}
