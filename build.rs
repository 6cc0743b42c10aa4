//! Builds the games in `games/` and the texts in `games/sources/` into the library, so that no code names a game;
//! and the manual, for the workbench.

use std::{
    collections::BTreeMap,
    env, fs, io,
    path::{Path, PathBuf},
};

const EARLIER: &str = "games/earlier";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=games");
    println!("cargo::rerun-if-changed=docs");
    list(&["docs".into()], "md", "pages.rs")?;
    list(&["docs/images".into()], "svg", "pictures.rs")?;
    let mut folders = entries("games".as_ref())?;
    folders.retain(|it| it.is_dir() && it != Path::new(EARLIER));
    folders.push("games".into());
    list(&folders, "game", "games.rs")?;
    list(&[EARLIER.into()], "game", "earlier.rs")?;
    list(&["games/sources".into()], "txt", "texts.rs")
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| Ok(entry?.path())).collect()
}

/// Writes a slice with the stem and the contents of each file in some folders, in the order of the stems.
fn list(folders: &[PathBuf], extension: &str, out_file: &str) -> io::Result<()> {
    let mut files = BTreeMap::new();
    for folder in folders {
        for path in
            entries(folder)?.into_iter().filter(|it| it.extension() == Some(extension.as_ref()))
        {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(twin) = files.insert(stem, path) {
                return Err(io::Error::other(format!("another file has the name of {twin:?}")));
            }
        }
    }
    let entry = |(stem, path): (&String, &PathBuf)| {
        format!("({stem:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),")
    };
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(
        Path::new(&out).join(out_file),
        format!("&[{}]", String::from_iter(files.iter().map(entry))),
    )
}
