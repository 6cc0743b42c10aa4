//! Each reader, on a small file that is made here.

use super::{Unreadable, read_source};
use flate2::{Compression, write::DeflateEncoder};
use std::io::Write;

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<String, Unreadable> {
    read_source(name, bytes.as_ref()).map(|text| text.as_str().trim_end().to_owned())
}

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = vec![];
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, text) in parts {
        let file = archive.new_file(*name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(text.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn a_web_page_is_read_without_its_tags() {
    let page = r##"<!DOCTYPE html><title>Six games</title><script async src=a>if (a<b) "<p>seven"</script>
        <nav>Home</nav><h1>R<b>eed</b>s</h1><p>Each&nbsp;has two<sup><a class="footnote-ref">3</a></sup>
        men&mdash;the 1<sup>st</sup> is <span class=pagenum><a id=Page_7>[Pg 7]</a></span>red<sup>[a]</sup>.
        <aside role="doc-footnote"><p>Or three.</aside><table><tr><td>twenty<td>four<tr><td>1 &lt; 2</table>"##;
    assert_eq!(
        read("saved", page).unwrap(),
        "Reeds\n\nEach has two[3]\nmen—the 1st is [Pg 7] red[^a].\n\ntwenty   four\n\n1 < 2\n\n[Pg 7] Or three."
    );
}

#[test]
fn a_tag_that_is_never_closed_loses_no_words() {
    let page = "<html><p>Cast<sup>1 the four reeds, and move by what they show<p>Then <b>rest";
    assert_eq!(
        read("", page).unwrap(),
        "Cast1 the four reeds, and move by what they show\n\nThen rest"
    );
}

#[test]
fn markdown_that_opens_with_a_tag_stays_as_it_is() {
    let text = "<div>Reeds</div>\n\nCast them.\n\nMove.";
    assert_eq!(read("notes.md", text).unwrap(), text);
    assert_eq!(read("notes.html", text).unwrap(), "Reeds\n\nCast them.\nMove.");
}

#[test]
fn tei_gives_its_pages_and_joins_its_broken_words() {
    let tei = r#"<?xml version="1.0"?><TEI xmlns="http://www.tei-c.org/ns/1.0">
        <teiHeader><title>Keyed in 2004</title></teiHeader><text><pb n="11"/><head>REEDS.</head>
        <p>The Adver<g ref="char:EOLhyphen"/>
        <pb n="12"/><fw>Of Reeds</fw>sary hath <choice> <sic>fine</sic> <corr>five</corr> </choice>
        me<note>Or <hi>six</hi>.</note>n &amp; R<gap extent="2 letters"><desc>..</desc></gap>ds
        <del>all</del> be<lb break="no"/>side<gap extent="1 line"/>&#x2014;&eacute;&own;</p></text></TEI>"#;
    assert_eq!(
        read("", tei).unwrap(),
        "[Pg 11] REEDS.\n\nThe Adversary [Pg 12] hath five\nmen & R••ds\nbeside … —é•\n\n[Pg 12] Or six."
    );
}

#[test]
fn other_xml_parts_its_fields_but_not_its_sentences() {
    let xml =
        "<game><name>Reeds</name><rule>Cast <n>four</n> of them</rule><rule>Move</rule></game>";
    assert_eq!(read("a.xml", xml).unwrap(), "Reeds\n\nCast four of them\n\nMove");
}

#[test]
fn damaged_xml_is_refused_at_its_place() {
    let why = |xml: &str| read("a.xml", xml).unwrap_err().to_string();
    assert!(why("<a>\n<b></a>").starts_with("this file is damaged: at line 2, column 4"));
    assert!(why("<a><b>Cast").ends_with("it breaks off"));
    assert!(why(&"<a>".repeat(100_000)).ends_with("nested too deeply"));
}

#[test]
fn an_entity_is_neither_fetched_nor_expanded() {
    let xml = r#"<!DOCTYPE a [<!ENTITY b "reeds"><!ENTITY c "&b;&b;"><!ENTITY d SYSTEM "notes.txt">]><a>x&c;&d;</a>"#;
    assert_eq!(read("a.xml", xml).unwrap(), "x••");
}

const WORD: &str = r#"<w:document xmlns:w="w"><w:body>
    <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Each has t</w:t></w:r><w:r><w:t>wo</w:t></w:r>
    <w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>4</w:t></w:r><w:r><w:footnoteReference/></w:r>
    <w:del><w:r><w:delText> red</w:delText></w:r></w:del><w:r><w:instrText>PAGE</w:instrText></w:r>
    <w:ins><w:r><w:t xml:space="preserve"> men.</w:t></w:r></w:ins></w:p>
    <w:tbl><w:tr><w:tc><w:p><w:r><w:t>all up</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>5</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
    </w:body></w:document>"#;

#[test]
fn a_word_document_is_read_as_it_now_stands() {
    let notes = "<w:footnotes><w:p><w:r><w:t>Or three.</w:t></w:r></w:p></w:footnotes>";
    let head = "<w:hdr><w:p><w:r><w:t>Marsh Games</w:t></w:r></w:p></w:hdr>";
    let file = zip(&[
        ("word/footnotes.xml", notes),
        ("word/header1.xml", head),
        ("word/document.xml", WORD),
    ]);
    assert_eq!(read("", file).unwrap(), "Each has two[4] men.\n\nall up   5\n\nOr three.");
}

#[test]
fn an_open_document_is_read_packed_or_flat() {
    let content = r#"<?xml version="1.0"?><office:document-content><style:style style:name="T1">
        <style:text-properties style:text-position="super 58%"/></style:style><text:h>Reeds</text:h>
        <text:p>Each has<text:s/>two<text:note><text:note-citation>1</text:note-citation><text:note-body>
        <text:p>Or three.</text:p></text:note-body></text:note> men<text:span text:style-name="T1">2</text:span
        ><office:annotation><text:p>Check this</text:p></office:annotation>.</text:p></office:document-content>"#;
    for file in [zip(&[("content.xml", content)]), content.into()] {
        assert_eq!(read("", file).unwrap(), "Reeds\n\nEach has two men[2].\n\nOr three.");
    }
}

fn epub(more: &[(&str, &str)]) -> Vec<u8> {
    let list = r#"<package><manifest><item id="a" href="../text/one%20a.xhtml"/><item id="b" href="b.xhtml"/>
        </manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>"#;
    let one = r#"<html><title/><p>Then <span epub:type="pagebreak" title="xii"/>move.</p></html>"#;
    let parts = [
        (
            "META-INF/container.xml",
            r#"<container><rootfile full-path="book/list.opf"/></container>"#,
        ),
        ("text/one a.xhtml", one),
        ("book/list.opf", list),
        ("book/b.xhtml", "<p>Cast first.</p>"),
    ];
    zip(&[&parts, more].concat())
}

#[test]
fn an_epub_is_read_in_the_order_of_its_chapters() {
    assert_eq!(read("", epub(&[])).unwrap(), "Cast first.\n\nThen [Pg xii] move.");
}

#[test]
fn a_package_that_is_encrypted_is_said_to_be() {
    let locked = |part| {
        epub(&[("META-INF/encryption.xml", &format!("<e><CipherReference URI='{part}'/></e>"))])
    };
    assert!(read("", locked("book/font.otf")).is_ok());
    let word = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes);
    for file in [
        locked("book/b.xhtml"),
        zip(&[("content.xml", "?"), ("META-INF/manifest.xml", "<manifest:encryption-data/>")]),
        b"\xD0\xCF\x11\xE0".iter().copied().chain(word).collect(),
    ] {
        assert_eq!(read("", file), Err(Unreadable::Encrypted));
    }
}

#[test]
fn a_package_cannot_swell_past_the_limit() {
    let file = zip(&[("word/document.xml", &" ".repeat(crate::limits::UNPACKED_BYTES + 1))]);
    assert_eq!(read("", file), Err(Unreadable::TooLarge));
}

/// It is never read as other words.
#[test]
fn a_package_with_any_byte_changed_is_the_same_or_refused() {
    let file = zip(&[("word/document.xml", WORD)]);
    for at in 4..file.len() {
        let mut changed = file.clone();
        changed[at] ^= 0x55;
        assert!(read("", changed).ok().is_none_or(|text| Ok(text) == read("", &file)), "{at}");
        assert!(matches!(read("", &file[..at]), Err(Unreadable::Damaged(_))), "{at}");
    }
}

#[test]
fn xml_with_a_body_is_not_taken_for_a_web_page() {
    let xml = "<?xml version='1.0'?><article><body><p>pe\u{AD}b\u{AD}\nbles<xref ref-type='fn'>1</xref></p></body></article>";
    assert_eq!(read("", xml).unwrap(), "pebbles[1]");
}

#[test]
fn a_document_with_no_words_is_said_to_have_none() {
    assert_eq!(read("", "<html><title>Ree"), Err(Unreadable::Wordless));
}
