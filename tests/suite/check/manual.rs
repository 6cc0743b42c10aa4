//! The manual has an entry for each code in the program, and for no other.

use std::{collections::BTreeSet, fs, path::Path};

/// The names that `Code::name` gives, which are the only strings in its file.
fn codes(root: &Path) -> BTreeSet<String> {
    let code = fs::read_to_string(root.join("src/syntax/code.rs")).unwrap();
    code.split('"').skip(1).step_by(2).map(String::from).collect()
}

#[test]
fn every_code_has_an_entry_with_an_example_and_a_cure() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/findings.md")).unwrap();
    let mut entries = BTreeSet::new();
    for entry in page.split("\n### ").skip(1) {
        let code = entry.split('`').nth(1).unwrap();
        assert!(entry.contains(&format!("[{code}]")), "`{code}` is not shown being reported");
        assert!(entry.contains("Cure:"), "`{code}` has no cure");
        entries.insert(code.to_owned());
    }
    assert_eq!(codes(root), entries);
}
