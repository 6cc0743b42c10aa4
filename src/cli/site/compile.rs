//! Has Cargo build the site's two WebAssembly programs.

use super::{BUILD, Failure};
use flate2::{Compression, read::GzEncoder};
use serde_json::Value;
use std::{
    env, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

const TARGET: &str = "wasm32-unknown-unknown";
const PROGRAMS: [&str; 2] = ["astragal-core", "astragal-readers"];

/// `core` and `readers`. They are compressed here, since not every host would do it.
pub fn programs(source: &Path) -> Result<[Vec<u8>; 2], Failure> {
    let wrong_source = |message: String| {
        let hint = "in the folder of Astragal's source, run `cargo run --release -- site DIR`";
        Failure::call(message, hint)
    };
    if !source.join("src/web").is_dir() {
        return Err(wrong_source(format!("Astragal's source is not in {}", source.display())));
    }
    let built = build(source)?;
    let [core, readers] = PROGRAMS.map(|name| {
        let path = built.iter().find(|it| it.file_stem() == Some(name.as_ref()));
        fs::read(path.ok_or(io::ErrorKind::NotFound)?)
    });
    let lost = |error| Failure::call(format!("cannot read what Cargo built: {error}"), "try again");
    let (core, readers) = (core.map_err(lost)?, readers.map_err(lost)?);
    if !core.windows(BUILD.len()).any(|it| it == BUILD.as_bytes()) {
        return Err(wrong_source(format!(
            "this program was not built from the source in {}",
            source.display()
        )));
    }
    Ok([packed(&core)?, packed(&readers)?])
}

fn build(source: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut flags = vec![
        // As much as the program has on a computer.
        "-Clink-arg=-zstack-size=8388608".to_owned(),
        // lopdf wants chance only to write encrypted files.
        "--cfg=getrandom_backend=\"unsupported\"".into(),
    ];
    // The messages of panics name files, and a site should not say where its builder lives.
    flags.extend(env::home_dir().map(|it| format!("--remap-path-prefix={}=~", it.display())));
    let failed = |message: String| {
        let hint =
            format!("it needs Rust and its WebAssembly target: `rustup target add {TARGET}`");
        Failure::call(message, hint)
    };
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--bins", "--profile", "web", "--target", TARGET])
        .args(["--no-default-features", "--features", "web"])
        .arg("--message-format=json-render-diagnostics")
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .current_dir(source)
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| failed(format!("cannot run Cargo: {error}")))?;
    if !output.status.success() {
        return Err(failed("Cargo could not build the site".into()));
    }
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    Ok(messages.flatten().filter_map(|it| Some(it["executable"].as_str()?.into())).collect())
}

fn packed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = vec![];
    GzEncoder::new(bytes, Compression::best()).read_to_end(&mut packed).map(|_| packed)
}
