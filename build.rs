//! Builds the games in `games/` and the texts in `games/sources/` into the library, so that no code names a game;
//! and the manual, for the workbench. Stamps the build, so that the program knows a site of its own making.

use std::{
    collections::BTreeMap,
    env, fs, io,
    path::{Path, PathBuf},
};

const EARLIER: &str = "games/earlier";
const STAMPED: [&str; 3] = ["games", "grammar", "src"];

fn main() -> io::Result<()> {
    for folder in STAMPED.iter().chain(&["docs"]) {
        println!("cargo::rerun-if-changed={folder}");
    }
    let stamp = STAMPED.iter().try_fold(0, |stamp, it| stamped(stamp, it.as_ref()))?;
    println!("cargo::rustc-env=ASTRAGAL_BUILD={stamp:016x}");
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

/// Takes in the code and the games under a path. The sum is our own, since two compilers must agree on it.
fn stamped(stamp: u64, path: &Path) -> io::Result<u64> {
    if path.is_dir() {
        let mut inside = entries(path)?;
        inside.sort();
        return inside.iter().try_fold(stamp, |stamp, it| stamped(stamp, it));
    }
    let counts = path.extension().is_some_and(|it| it == "rs" || it == "pest" || it == "game");
    let bytes = if counts { fs::read(path)? } else { vec![] };
    let bytes = bytes.into_iter().filter(|&it| it != b'\r');
    Ok(bytes.fold(stamp, |stamp, byte| (stamp ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)))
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
