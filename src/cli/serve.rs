//! `astragal serve`

use super::Failure;
use crate::{
    cli::disk,
    rules::bundled,
    syntax::printable,
    workbench::{self, Folder, Opening},
};
use std::{
    io::{self, IsTerminal, Write},
    net::{Ipv4Addr, TcpListener},
    path::Path,
    process::{Command, Stdio},
};

/// A browser keeps unsaved text by address, so the workbench comes back to the same port if it can.
const USUAL_PORT: u16 = 4346;
const PORTS_TRIED: u16 = 20;

/// Open a workbench in the browser, to write, check and play games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  astragal serve mygame.game")]
pub struct Args {
    /// A folder to work in, a .game file, or the name of a bundled game
    #[arg(value_name = "FILE or DIR", default_value = ".")]
    place: String,
    /// The port to listen on; 0 takes any that is free [default: 4346, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let (folder, opening) = self.folder_and_game()?;
        let listener = self.listen()?;
        let address = format!("http://{}/", listener.local_addr()?);
        writeln!(anstream::stdout(), "{address}")?;
        let path = printable(&folder.path().display().to_string());
        writeln!(anstream::stderr(), "The workbench for {path} is open. Press Ctrl+C to stop it.")?;
        if !self.no_open && io::stdout().is_terminal() {
            open_browser(&address);
        }
        workbench::serve(listener, folder, opening).map_err(|error| {
            Failure::call(format!("the workbench stopped: {error}"), "start it again")
        })
    }

    fn folder_and_game(&self) -> Result<(Folder, Option<Opening>), Failure> {
        let path = Path::new(&self.place);
        if path.is_dir() {
            return Ok((Folder::at(path)?, None));
        }
        // This says what is wrong if there is no such game.
        disk::read_game(&self.place)?;
        if bundled::file(&self.place).is_some() {
            return Ok((Folder::at(Path::new("."))?, Some(Opening::Bundled(self.place.clone()))));
        }
        let folder = Folder::at(disk::folder_of(path))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        folder.read(workbench::Kind::Game, &name)?;
        Ok((folder, Some(Opening::File(name))))
    }

    fn listen(&self) -> Result<TcpListener, Failure> {
        let ports = self.port.map_or(USUAL_PORT..=USUAL_PORT + PORTS_TRIED, |port| port..=port);
        let first = *ports.start();
        let addresses: Vec<_> = ports.map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        TcpListener::bind(&addresses[..] as &[std::net::SocketAddr]).map_err(|error| {
            let hint = "choose another with `--port`; `--port 0` takes any that is free";
            Failure::call(format!("cannot listen on port {first}: {error}"), hint)
        })
    }
}

/// If there is no browser to open, the printed address is enough.
fn open_browser(address: &str) {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let mut command = Command::new(opener);
    command.arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    std::thread::spawn(move || command.status());
}
