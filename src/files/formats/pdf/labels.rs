//! The numbers that a PDF gives to its pages.

use crate::evidence::page_number_in;
use lopdf::{Dictionary, Document, Object, decode_text_string};
use roman_numerals_rs::RomanNumeral;

/// None if it gives none.
pub fn of(document: &Document, pages: usize) -> Option<Vec<Option<String>>> {
    let root = document.get_dict_in_dict(document.catalog().ok()?, b"PageLabels").ok()?;
    let list = |node, key| Dictionary::get_deref(node, key, document).and_then(Object::as_array);
    let dictionary = |it| document.dereference(it).ok()?.1.as_dict().ok();
    let kids = list(root, b"Kids").into_iter().flatten().filter_map(dictionary);
    let pairs =
        kids.chain([root]).flat_map(|it| list(it, b"Nums")).flat_map(|it| it.chunks_exact(2));
    // Each says how the pages are numbered from some page on.
    let runs = pairs.filter_map(|it| Some((it[0].as_i64().ok()? as usize, dictionary(&it[1])?)));
    let runs = Vec::from_iter(runs.take(pages));
    let label = |page: usize| {
        let (first, run) = runs[..runs.partition_point(|it| it.0 <= page)].last()?;
        let start = run.get(b"St").and_then(Object::as_i64).unwrap_or(1).clamp(1, 1 << 20) as usize;
        let number = match run.get(b"S").and_then(Object::as_name) {
            Ok(style @ (b"D" | b"r" | b"R")) => {
                numeral(start + page.checked_sub(*first)?, style != b"D")
            }
            Ok(_) => return None,
            Err(_) => String::new(),
        };
        let prefix = run.get(b"P").ok().filter(|it| it.as_str().is_ok_and(|it| it.len() < 40));
        let prefix = prefix.and_then(|it| decode_text_string(it).ok()).unwrap_or_default();
        page_number_in(&(prefix + &number)).map(String::from)
    };
    let labels = Vec::from_iter((0..pages).map(label));
    // Many programs label the pages 1, 2, 3, whatever is printed on them.
    let is_count = labels.iter().zip(1..).all(|(it, count)| *it == Some(numeral(count, false)));
    (!is_count && labels.iter().any(Option::is_some)).then_some(labels)
}

pub fn numeral(number: usize, is_roman: bool) -> String {
    match RomanNumeral::try_from(number) {
        Ok(roman) if is_roman => roman.to_lowercase(),
        _ => number.to_string(),
    }
}
