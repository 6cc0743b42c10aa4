//! Electronic books: web pages in a package, with a list that puts them in order.

use super::{
    Unreadable, html,
    package::Package,
    prose::Prose,
    tags::Tag,
    xml::{Step, walk},
};
use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

pub const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";

pub fn read(package: &mut Package, prose: &mut Prose) -> Result<(), Unreadable> {
    let lists = all(&package.text(CONTAINER)?, "rootfile", |it| path(it.get("full-path")?))?;
    let list = lists.first().ok_or(Unreadable::Damaged("it has no list of chapters".into()))?;
    let (folder, list) = (list.trim_end_matches(|c| c != '/'), package.text(list)?);
    let item = |it: &Tag| Some((it.get("id")?.to_owned(), path(it.get("href")?)?));
    let items = FxHashMap::from_iter(all(&list, "item", item)?);
    // A book that anyone may read often has its fonts encrypted.
    let encrypted = FxHashSet::from_iter(match package.has(ENCRYPTION) {
        true => all(&package.text(ENCRYPTION)?, "CipherReference", |it| path(it.get("URI")?))?,
        false => vec![],
    });
    for chapter in all(&list, "itemref", |it| items.get(it.get("idref")?))? {
        let chapter = format!("{folder}{chapter}");
        if encrypted.contains(&chapter) {
            return Err(Unreadable::Encrypted);
        }
        html::read(&package.text(&chapter)?, prose);
    }
    Ok(())
}

/// What each tag of one name says.
fn all<T>(xml: &str, name: &str, read: impl Fn(&Tag) -> Option<T>) -> Result<Vec<T>, Unreadable> {
    let mut found = vec![];
    walk(xml, |step| {
        if let Step::Open(tag) = step
            && tag.name == name
        {
            found.extend(read(tag));
        }
    })?;
    Ok(found)
}

fn path(address: &str) -> Option<String> {
    Some(percent_decode_str(address).decode_utf8().ok()?.into())
}
