//! Runs the real program in a folder of its own.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub struct Folder(tempfile::TempDir);

pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The folder of source texts, for the tests that are ignored without it. Their names hold `with_sources`.
pub fn sources() -> PathBuf {
    std::env::var_os("ASTRAGAL_SOURCES")
        .expect("set ASTRAGAL_SOURCES to the folder of source texts")
        .into()
}

/// The folder of summaries and books, likewise.
pub fn corpus() -> PathBuf {
    std::env::var_os("ASTRAGAL_CORPUS")
        .expect("set ASTRAGAL_CORPUS to the folder of summaries and books")
        .into()
}

/// The file of a bundled game, which lies in the folder of its family or at the top.
pub fn game_path(name: &str) -> PathBuf {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("games");
    let folders = fs::read_dir(&games).unwrap().map(|entry| entry.unwrap().path());
    let folders = folders.filter(|it| !it.ends_with("earlier")).chain([games.clone()]);
    folders.map(|it| it.join(format!("{name}.game"))).find(|it| it.is_file()).unwrap()
}

pub fn astragal(args: &[&str]) -> Output {
    Folder::new().run(args)
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_astragal"));
        command
            .args(args)
            .current_dir(self.path())
            .env_remove("ASTRAGAL_SOURCES")
            .env_remove("ASTRAGAL_SITE")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.run_typing(args, "")
    }

    pub fn run_typing(&self, args: &[&str], input: &str) -> Output {
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The program may stop before it has read everything.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            code: output.status.code().expect("killed by a signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Output {
    /// The result of a command that must have succeeded.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.code, 0, "{self}");
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl std::fmt::Display for Output {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}[exit {}]", self.stdout, self.stderr, self.code)
    }
}
