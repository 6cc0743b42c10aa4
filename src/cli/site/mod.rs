//! `astragal site`: the workbench as a folder that any static host can serve.
//!
//! All that belongs to one release is in a folder named for its contents. So no cache, whether the
//! browser's or the host's, can give a page the parts of two releases.

mod compile;

use super::{Failure, disk};
use crate::{view::html::Kit, workbench::assets};
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;
use std::{
    fs,
    hash::Hasher,
    io::Write,
    path::{Path, PathBuf},
};

const BUILD: &str = env!("ASTRAGAL_BUILD");
const LABEL: &str = "site.json";
const CORE: &str = "core.packed";
const READERS: &str = "readers.packed";
const PLAYER: &str = "player.html";

/// Build the workbench as a folder of files, for any static web host
#[derive(clap::Args)]
#[command(after_help = "Example, in the folder of Astragal's source:\n  astragal site public")]
pub struct Args {
    /// The folder to write: a new or empty one, or a site that was built before
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The source code that this program was built from
    #[arg(long, value_name = "DIR", default_value = ".")]
    from: PathBuf,
}

/// Where the WebAssembly build is, for a playable page.
#[derive(clap::Args, Clone)]
pub struct SiteArgs {
    /// The folder that `astragal site` built, which a playable page is made from
    #[arg(long, value_name = "DIR", env = "ASTRAGAL_SITE")]
    site: Option<PathBuf>,
}

#[derive(Deserialize, Serialize)]
struct Label {
    build: String,
    release: String,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let earlier = Label::of(&self.folder);
        if earlier.is_none() && fs::read_dir(&self.folder).is_ok_and(|mut it| it.next().is_some()) {
            let message = format!("{} has other files in it", self.folder.display());
            return Err(Failure::call(message, "name a new or empty folder"));
        }
        let [core, readers] = compile::programs(&self.from)?;
        let text = |(name, text): (&str, String)| (name.to_owned(), text.into_bytes());
        let mut own = Vec::from_iter(assets::of_a_release().map(text));
        own.extend([
            text((PLAYER, assets::player())),
            (CORE.into(), core),
            (READERS.into(), readers),
        ]);

        let mut sum = SipHasher13::new();
        own.iter().for_each(|it| sum.write(&it.1));
        let label = Label { build: BUILD.into(), release: format!("app-{:016x}", sum.finish()) };
        let own = own.into_iter().map(|(name, bytes)| (format!("{}/{name}", label.release), bytes));
        let mut files =
            Vec::from_iter(own.chain(assets::pictures().map(|(name, it)| (name, it.into()))));
        let offline = Vec::from_iter(
            files.iter().map(|it| it.0.as_str()).filter(|it| !it.ends_with(READERS)),
        );
        // Last, so that a site which is being served never names a file that is not there yet.
        let top = assets::top_of_site(&label.release, &offline).map(text);
        files.extend(top);
        files.insert(0, text((LABEL, serde_json::json!(label).to_string())));
        for (name, bytes) in &files {
            let path = self.folder.join(name);
            // If this fails, so will the writing, which says why.
            _ = fs::create_dir_all(disk::folder_of(&path));
            disk::write_atomically(&path, bytes)?;
        }
        if let Some(earlier) = earlier.filter(|it| it.release != label.release) {
            // It does no harm if it stays.
            _ = fs::remove_dir_all(self.folder.join(earlier.release));
        }
        let (count, bytes) = (files.len(), files.iter().map(|it| it.1.len()).sum::<usize>());
        let (folder, megabytes) = (self.folder.display(), bytes as f64 / 1e6);
        Ok(writeln!(
            anstream::stdout(),
            "Wrote the site to {folder}: {count} files, {megabytes:.1} MB."
        )?)
    }
}

impl Label {
    fn of(folder: &Path) -> Option<Label> {
        let label: Label = serde_json::from_slice(&fs::read(folder.join(LABEL)).ok()?).ok()?;
        let sum = label.release.strip_prefix("app-")?;
        sum.chars().all(|it| it.is_ascii_hexdigit()).then_some(label)
    }
}

impl SiteArgs {
    /// Only from this very build, so that the game in a page is played as its report says.
    pub fn kit(&self) -> Result<Kit, disk::Error> {
        let fault = |message: String| {
            let hint =
                "build the site with `astragal site DIR`, and name that folder with `--site DIR`";
            disk::Error::new(message, hint)
        };
        let unnamed = || fault("a playable page needs the WebAssembly build".into());
        let folder = self.site.as_ref().ok_or_else(unnamed)?;
        let lacking = || fault(format!("there is no whole site in {}", folder.display()));
        let label = Label::of(folder).ok_or_else(lacking)?;
        if label.build != BUILD {
            return Err(fault(format!(
                "the site in {} is of another version of Astragal",
                folder.display()
            )));
        }
        let own = folder.join(label.release);
        let player = fs::read_to_string(own.join(PLAYER)).map_err(|_| lacking())?;
        Ok(Kit { player, core: fs::read(own.join(CORE)).map_err(|_| lacking())? })
    }
}
