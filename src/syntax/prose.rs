//! The little English that names, messages and rule sheets share: lists and plurals.

/// "a, b and c"
pub fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        items => items.concat(),
    }
}

/// "`a`, `b` or `c`", cut short when there are many.
pub fn list_of<S: AsRef<str>>(names: &[S], conjunction: &str) -> String {
    const MOST: usize = 14;
    let mut quoted: Vec<String> =
        names.iter().take(MOST).map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > MOST {
        quoted.push(format!("{} others", names.len() - MOST));
    }
    list(quoted, conjunction)
}

/// Anyone's words, as a string of a game.
pub fn in_quotes(words: &str) -> String {
    let words =
        words.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty());
    format!("\"{}\"", words.collect::<Vec<_>>().join(" ").replace(['"', '“', '”', '„'], "'"))
}

pub fn plural(noun: &str) -> String {
    match noun {
        "die" | "dice" => "dice".into(),
        _ if noun.ends_with("men") || noun.ends_with('s') => noun.into(),
        _ => noun.strip_suffix("man").map_or(format!("{noun}s"), |stem| format!("{stem}men")),
    }
}

/// What one is called, of pieces that are named in the plural.
pub fn singular(noun: &str) -> String {
    let endings = [("men", "man"), ("ies", "y"), ("sses", "ss"), ("ss", "ss"), ("s", "")];
    let one =
        endings.iter().find_map(|(many, one)| Some(noun.strip_suffix(many)?.to_owned() + one));
    one.unwrap_or(noun.into())
}

/// Whether two words are the same but for a plural.
pub fn same_noun(a: &str, b: &str) -> bool {
    let is_plural = |one: &str, many: &str| {
        matches!(many.strip_prefix(one), Some("" | "s" | "es"))
            || [("man", "men"), ("y", "ies"), ("die", "dice")].iter().any(|(x, y)| {
                one.strip_suffix(x).is_some_and(|stem| many.strip_suffix(y) == Some(stem))
            })
    };
    is_plural(a, b) || is_plural(b, a)
}

/// What the singular and the plural of a word have in common.
pub fn stem(word: &str) -> String {
    let irregular = [("men", "man"), ("ies", "y"), ("ie", "y"), ("dice", "dy")];
    let singular =
        irregular.iter().find_map(|(many, one)| Some(word.strip_suffix(many)?.to_owned() + one));
    singular.unwrap_or_else(|| word.trim_end_matches(['s', 'e']).into())
}
