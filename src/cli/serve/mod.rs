//! `astragal serve`: all that the workbench needs from a computer, namely a socket, threads and a folder.
//!
//! What a request means is the business of `workbench`, which knows nothing of HTTP, so that it can
//! run without a server. Any page in the user's browser can reach a local port, so `guard` turns away
//! the requests that are not from our own page before they get that far.

mod folder;
mod guard;
mod server;

use super::{Failure, site::SiteArgs};
use crate::{
    cli::disk,
    rules::bundled,
    syntax::printable,
    view::html::Kit,
    workbench::{Files, Host, Opening, Problem, Workbench},
};
use folder::FolderOnDisk;
use std::{
    io::{self, IsTerminal, Write},
    net::{Ipv4Addr, TcpListener},
    path::Path,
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
    #[command(flatten)]
    site: SiteArgs,
}

impl Host for SiteArgs {
    fn kit(&self) -> Result<Kit, Problem> {
        SiteArgs::kit(self).map_err(|error| Problem::refused(error.message, error.hint))
    }
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let (folder, opening) = self.folder_and_game()?;
        let path = printable(&folder.place().path);
        let workbench = Workbench::new(Box::new(folder), Box::new(self.site.clone()), opening)?;
        let listener = self.listen()?;
        let address = format!("http://{}/", listener.local_addr()?);
        writeln!(anstream::stdout(), "{address}")?;
        writeln!(anstream::stderr(), "The workbench for {path} is open. Press Ctrl+C to stop it.")?;
        if !self.no_open && io::stdout().is_terminal() {
            // If there is no browser to open, the printed address is enough.
            open::that_in_background(&address);
        }
        server::run(listener, workbench).map_err(|error| {
            Failure::call(format!("the workbench stopped: {error}"), "start it again")
        })
    }

    fn folder_and_game(&self) -> Result<(FolderOnDisk, Option<Opening>), Failure> {
        let path = Path::new(&self.place);
        if path.is_dir() {
            return Ok((FolderOnDisk::at(path)?, None));
        }
        // This says what is wrong if there is no such game.
        disk::read_game(&self.place)?;
        if bundled::file(&self.place).is_some() {
            return Ok((
                FolderOnDisk::at(Path::new("."))?,
                Some(Opening::Bundled(self.place.clone())),
            ));
        }
        let folder = FolderOnDisk::at(disk::folder_of(path))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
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
