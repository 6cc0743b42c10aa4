//! Builds the games in `games/` and the texts in `games/sources/` into the library, so that no code names a game.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=games");
    list("games", ".game", "games.rs")?;
    list("games/earlier", ".game", "earlier.rs")?;
    list("games/sources", ".txt", "texts.rs")
}

/// Writes a slice with the stem and the contents of each file in a folder.
fn list(folder: &str, ending: &str, out_file: &str) -> io::Result<()> {
    let mut stems: Vec<String> = vec![];
    for entry in fs::read_dir(folder).into_iter().flatten() {
        stems.extend(entry?.file_name().to_string_lossy().strip_suffix(ending).map(String::from));
    }
    stems.sort();
    let entry = |stem: &String| {
        format!(
            "({stem:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/{stem}{ending}\"))),"
        )
    };
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(
        Path::new(&out).join(out_file),
        format!("&[{}]", stems.iter().map(entry).collect::<String>()),
    )
}
