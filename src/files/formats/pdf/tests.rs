use super::read;
use crate::files::Unreadable;
use lopdf::{
    Dictionary, Document, EncryptionState, EncryptionVersion, Object, Permissions, Stream,
    dictionary,
};

/// Each page's content may use the font `F`, and the form `X`, which draws itself.
fn document(pages: &[String], mut catalogue: Dictionary) -> Document {
    let mut document = Document::with_version("1.5");
    let (tree, form) = (document.new_object_id(), document.new_object_id());
    let widths = vec![Object::from(500); 256];
    let font = dictionary! { "Type" => "Font", "Subtype" => "Type1", "Encoding" => "WinAnsiEncoding", "Widths" => widths };
    let resources = dictionary! { "Font" => dictionary! { "F" => font }, "XObject" => dictionary! { "X" => form } };
    let resources = document.add_object(resources);
    document
        .set_object(form, Stream::new(dictionary! { "Subtype" => "Form" }, b"/X Do /X Do".into()));
    let page = |content: &String| {
        let content = document.add_object(Stream::new(dictionary! {}, content.clone().into()));
        document
            .add_object(dictionary! { "Type" => "Page", "Parent" => tree, "Contents" => content })
            .into()
    };
    let kids: Vec<Object> = pages.iter().map(page).collect();
    document.set_object(
        tree,
        dictionary! { "Type" => "Pages", "Kids" => kids, "Resources" => resources },
    );
    catalogue.set("Pages", tree);
    let catalogue = document.add_object(catalogue);
    document.trailer.set("Root", catalogue);
    document.trailer.set("ID", vec![Object::string_literal("a"); 2]);
    document
}

fn saved(mut document: Document) -> Vec<u8> {
    let mut bytes = vec![];
    document.save_to(&mut bytes).unwrap();
    bytes
}

fn text_of(pages: &[String]) -> Result<String, Unreadable> {
    read(&saved(document(pages, dictionary! {}))).map(|it| it.trim_end().into())
}

/// Each line with its height and the size of its type.
fn page(lines: &[(u32, u32, &str)]) -> String {
    lines
        .iter()
        .map(|(y, size, text)| format!("BT /F {size} Tf 50 {y} Td ({text}) Tj ET\n"))
        .collect()
}

#[test]
fn heads_and_notes_do_not_stand_in_a_sentence_that_turns_the_page() {
    let raised = "BT /F 10 Tf 50 688 Td (two) Tj /F 6 Tf 4 Ts (1) Tj /F 10 Tf 0 Ts ( men and a count-) Tj ET\n";
    let pages = [
        page(&[(750, 9, "160 MARSH GAMES"), (700, 10, "Each of the players has")])
            + raised
            + &page(&[(60, 8, "1 Or three.")]),
        page(&[
            (750, 9, "OF REEDS 161"),
            (700, 10, "er to mark his"),
            (688, 10, "score."),
            (660, 10, "Cast."),
        ]),
        page(&[(700, 10, "OF CUPS"), (660, 10, "Drink.")]),
    ];
    assert_eq!(
        text_of(&pages).unwrap(),
        "[Pg 160] Each of the players has\ntwo[1] men and a count-\ner [Pg 161] to mark his\nscore.\n\nCast.\n\
         [Pg 162] OF CUPS\n\nDrink.\n\n[Pg 160] 1 Or three."
    );
}

#[test]
fn pages_with_no_printed_numbers_are_counted_unless_they_are_labelled() {
    let pages =
        ["Cast 1 reed", "Move 2 men"].map(|it| page(&[(750, 9, "Marsh Games"), (700, 10, it)]));
    assert_eq!(text_of(&pages).unwrap(), "[Sheet 1] Cast 1 reed\n[Sheet 2] Move 2 men");
    let runs = vec![
        0.into(),
        dictionary! { "S" => "r", "St" => 9 }.into(),
        1.into(),
        dictionary! { "S" => "D" }.into(),
    ];
    let labelled = document(&pages, dictionary! { "PageLabels" => dictionary! { "Nums" => runs } });
    assert_eq!(read(&saved(labelled)).unwrap(), "[Pg ix] Cast 1 reed\n[Pg 1] Move 2 men\n");
}

#[test]
fn words_are_parted_by_their_places() {
    let kerned = "BT /F 10 Tf 0 1 -1 0 300 50 Tm [(tw) 20 (o) -300 (m)] TJ 22.8 0 Td (en) Tj 60 0 Td (4) Tj ET";
    assert_eq!(text_of(&[kerned.into()]).unwrap(), "[Sheet 1] two men   4");
}

#[test]
fn a_scan_and_a_form_that_draws_itself_have_no_text() {
    assert_eq!(text_of(&["q 10 0 0 10 0 0 cm /X Do Q".into()]), Err(Unreadable::Scan));
}

#[test]
fn only_a_password_that_is_needed_to_read_keeps_us_out() {
    let locked = |user_password| {
        let mut document = document(&[page(&[(700, 10, "Cast")])], dictionary! {});
        let permissions = Permissions::empty();
        let version = EncryptionVersion::V1 {
            document: &document,
            owner_password: "o",
            user_password,
            permissions,
        };
        document.encrypt(&EncryptionState::try_from(version).unwrap()).unwrap();
        read(&saved(document))
    };
    assert_eq!(locked("").unwrap(), "[Sheet 1] Cast\n");
    assert_eq!(locked("heron"), Err(Unreadable::Encrypted));
}

#[test]
fn a_page_cannot_swell_past_the_limit() {
    let mut bomb = document(&[" ".repeat(crate::limits::UNPACKED_BYTES + 1)], dictionary! {});
    bomb.compress();
    assert_eq!(read(&saved(bomb)), Err(Unreadable::TooLarge));
    assert_eq!(text_of(&["0 ".repeat(1 << 20)]), Err(Unreadable::TooLarge));
}

#[test]
fn no_change_of_a_byte_makes_it_panic() {
    let file = saved(document(&[page(&[(700, 10, "Cast")])], dictionary! {}));
    assert!(matches!(read(&file[..file.len() / 3]), Err(Unreadable::Damaged(_))));
    let changed = |(at, byte): (usize, u8)| read(&[&file[..at], &[byte], &file[at + 1..]].concat());
    let results =
        Vec::from_iter((0..file.len()).flat_map(|at| b"09 (".map(|it| (at, it))).map(changed));
    assert!(results.iter().any(Result::is_ok) && results.iter().any(Result::is_err));
}

#[test]
fn notes_in_the_bodys_type_are_known_by_their_marks_in_each_column() {
    let marked = |x, y, before, after| {
        format!(
            "BT /F 10 Tf {x} {y} Td ({before}) Tj /F 6 Tf 4 Ts (1) Tj /F 10 Tf 0 Ts ({after}) Tj ET\n"
        )
    };
    let columns = marked(50, 700, "Each", " has")
        + &marked(50, 60, "", " Ibid.")
        + "BT 300 700 Td (two men) Tj ET";
    let text =
        text_of(&[columns.clone(), columns.replace("Each", "One").replace("two men", "a cup")])
            .unwrap();
    assert!(
        text.starts_with("[Sheet 1] Each[1] has\ntwo men\n[Sheet 2] One")
            && text.matches("Ibid").count() == 2,
        "{text}"
    );
}

#[test]
fn a_mark_that_is_not_raised_is_known_by_its_note() {
    let lines =
        [(700, 10, "On a1 stand 1 or 2"), (688, 10, "men,1 and 2 more."), (60, 8, "1Or three.")];
    assert_eq!(
        text_of(&[page(&lines)]).unwrap(),
        "[Sheet 1] On a1 stand 1 or 2\nmen,[1] and 2 more.\n\n[Sheet 1] [1] Or three."
    );
}

#[test]
fn a_catchword_is_read_once_and_a_heading_under_a_head_is_kept() {
    let pages = [
        page(&[(750, 9, "GAMES 7"), (700, 10, "LAW 1"), (660, 10, "Then he"), (648, 10, "lays")]),
        page(&[(750, 9, "GAMES 8"), (700, 10, "lays down 2"), (660, 10, "Cast.")]),
    ];
    assert_eq!(text_of(&pages).unwrap(), "[Pg 7] LAW 1\n\nThen he\n[Pg 8] lays down 2\n\nCast.");
}

#[test]
fn a_page_that_cannot_be_read_is_not_passed_over() {
    let pages = [page(&[(700, 10, "Cast")]), "BT /Lost 9 Tf (Move) Tj ET".into()];
    assert!(matches!(text_of(&pages), Err(Unreadable::Damaged(_))));
}
