//! Texts that know their pages.

use super::{DASH, audit_in, findings, folder, shown};
use crate::run::Folder;

const TEI: &str = r#"<TEI><text><pb n="11"/><p>Marsh Games. Each has two
<pb n="12"/><fw>Of Reeds</fw>men. A hit man begins again.</p></text></TEI>"#;

fn citing(source: &str, page: &str, text: &str) -> Folder {
    let rules = DASH
        .replace('\n', " [assumed]\n")
        .replace("2 [assumed]\ndice", &format!("2 [s {page} \"has two men\"]\ndice"));
    folder(
        format!("source s \"Vole\" containing \"Marsh Games\" supporting {source}\n{rules}"),
        text,
    )
}

#[test]
fn a_wrong_page_is_a_finding() {
    for page in ["", "p. 11", "p. 12", "pp. 11-12", "fig. 3"] {
        assert_eq!(audit_in(&citing("", page, TEI), &["--strict"])["ok"], true, "{page}");
    }
    insta::assert_snapshot!(shown(&citing("", "p. 13", TEI), &[]));
}

#[test]
fn a_citation_takes_its_page_from_its_source() {
    let wrong = |pages| findings(&audit_in(&citing(pages, "", TEI), &[]), "wrong-page").len();
    assert_eq!((wrong("pages 10 to 12"), wrong("pages 20-22")), (0, 1));
    let origin = |page, text| {
        let sheet =
            citing("pages 10-14", page, text).run(&["explain", "reeds.game", "--json"]).json();
        sheet["sections"][2]["rules"][0]["origin"].as_str().unwrap().to_owned()
    };
    assert_eq!(
        origin("", "Marsh Games. Each has two men."),
        "Quoted from s, pp. 10-14, \"has two men\"."
    );
    assert_eq!(origin("", TEI), "Quoted from s, pp. 11-12, \"has two men\".");
    assert_eq!(origin("p. 9", TEI), "Quoted from s, pp. 11-12 (cited as p. 9), \"has two men\".");
}

#[test]
fn a_file_that_only_counts_its_pages_does_not_fault_a_printed_one() {
    let severity = |page| {
        let audit =
            audit_in(&citing("", page, "[Sheet 1] Marsh Games. [Sheet 2] Each has two men."), &[]);
        findings(&audit, "wrong-page").first().map(|it| it["severity"].as_str().unwrap().to_owned())
    };
    let found = ["p. 2", "p. 1", "p. 602", "printed p. 1"].map(severity);
    assert_eq!(found, [None, Some("warning".into()), Some("note".into()), None]);
}

#[test]
fn a_page_that_could_not_be_checked_is_shown_as_such() {
    for (page, text, is_checked) in [
        ("p. 11", TEI, true),
        ("printed p. 11", TEI, false),
        ("p. 11", "Marsh Games. Each has two men.", false),
        ("p. 11", "Marsh Games. Each has two men. [Pg 11] Reeds.", false),
        ("f. 11r", TEI, false),
    ] {
        let folder = citing("", page, text);
        let unchecked = &audit_in(&folder, &[])["citations"]["pages_unchecked"];
        assert_eq!(*unchecked, u8::from(!is_checked), "{page} of {text}");
        let sheet = folder.run(&["explain", "reeds.game"]).stdout;
        assert_eq!(sheet.contains("not checked"), !is_checked, "{sheet}");
        assert_eq!(shown(&folder, &[]).contains("not checked"), !is_checked);
    }
}

#[test]
fn a_finding_in_the_text_gives_its_page() {
    let folder = citing("", "", TEI);
    let game = folder.read("reeds.game").replace(" supporting", "");
    let audit = audit_in(&folder.with("reeds.game", game), &[]);
    assert_eq!(findings(&audit, "uncited-passage")[0]["page"], "12");
    assert_eq!(audit["sources"][0]["page"], "11-12");
}

#[test]
fn a_report_holds_what_is_cited_and_not_the_whole_book() {
    let filler = "The eel swims home by night. ".repeat(20_000);
    let book =
        format!("Marsh Games. {filler} [Pg 7] Herons wade. Each has two men. Frogs leap. {filler}");
    let folder = citing("", "", &book);
    let game = folder.read("reeds.game").replace(" supporting", "");
    let page =
        folder.with("reeds.game", game).run(&["report", "reeds.game", "--games", "10"]).stdout;
    assert!(page.len() < 100_000, "{}", page.len());
    assert!(
        ["Herons wade", "Frogs leap", "words are left out", "p. 7"]
            .iter()
            .all(|it| page.contains(it))
    );
}

#[test]
fn a_page_that_was_declared_by_its_tags_is_still_known() {
    let page = "<html><head><title>Vole on reeds</title></head><p>Each has <i>two</i> men.";
    let folder = citing("", "", page);
    let game = folder.read("reeds.game").replace("Marsh Games", "<html><head><title>Vole on");
    assert_eq!(audit_in(&folder.with("reeds.game", game), &["--strict"])["ok"], true);
}

#[test]
fn the_library_reads_the_same_formats() {
    let file = astragal::GameFile::new("", &citing("", "p. 9", TEI).read("reeds.game"));
    let codes = |file: astragal::GameFile| {
        let audit = file.check(&Default::default(), &Default::default()).unwrap();
        Vec::from_iter(audit.findings().iter().map(|it| it.code().to_owned()))
    };
    assert_eq!(codes(file.clone().with_text("a", TEI)), ["wrong-page"]);
    assert_eq!(codes(file.clone().with_file("a", TEI.as_bytes())), ["wrong-page"]);
    assert_eq!(codes(file.with_file("a", b"%PDF-")), ["unverified"]);
}
