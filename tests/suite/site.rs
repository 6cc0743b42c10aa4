//! What `site` and `report --playable` refuse. What they make is tested in a browser.

use crate::run::Folder;

#[test]
fn a_site_is_not_written_among_other_files_or_without_the_source() {
    let folder = Folder::new().with("public/index.html", "mine");
    let output = folder.run(&["site", "public"]);
    assert!(output.code == 2 && output.stderr.contains("has other files in it"), "{output}");
    let output = folder.run(&["site", "fresh"]);
    assert!(output.code == 2 && output.stderr.contains("source is not in ."), "{output}");
    assert!(!folder.path().join("fresh").exists());
}

#[test]
fn a_playable_page_needs_a_site_of_this_very_build() {
    let label = r#"{"build": "0000000000000000", "release": "app-00"}"#;
    let folder = Folder::new().with("old/site.json", label);
    for (flags, words) in [
        (&[][..], "needs the WebAssembly build"),
        (&["--site", "none"], "no whole site in none"),
        (&["--site", "old"], "of another version"),
    ] {
        let output = folder.run(&[&["report", "ferry", "--playable"], flags].concat());
        assert!(output.code == 2 && output.stderr.contains(words), "{output}");
    }
}
