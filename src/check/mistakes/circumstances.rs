//! Names the option, or the number of players, for which a mistake holds if it does not hold for all.

use super::{MOST_TRIED, Setting, changes, miswritten, unplayable};
use crate::{
    analysis::counted,
    rules::{Choices, Document, Selection},
    syntax::{Diagnostic, list},
};

type Loader = fn(&Document, Selection) -> Vec<Diagnostic>;

/// For each mistake, words such as "3 players", if any are called for.
pub fn of(document: &Document, choices: &Choices, found: &[Diagnostic]) -> Vec<Option<String>> {
    // What cannot be read is wrong whatever is chosen.
    let mut settings: Vec<Option<Vec<Setting>>> =
        found.iter().map(|it| document.errors.contains(it).then(Vec::new)).collect();
    let defaults = Choices::default();
    let mut place = |load: Loader, choices: &Choices, change: Option<Setting>| {
        if settings.iter().all(Option::is_some) {
            return;
        }
        let Ok(here) = document.select(choices).map(|it| load(document, it)) else { return };
        let mut others = None;
        for (mistake, known) in found.iter().zip(&mut settings) {
            if known.is_none() && here.contains(mistake) {
                *known = Some(match &change {
                    Some(change) => vec![change.clone()],
                    None => {
                        let others = others.get_or_insert_with(|| nearby(document, choices, load));
                        needed(mistake, &here, others)
                    }
                });
            }
        }
    };
    // It stops at the last mistake, so it tries no option that the search for them did not reach.
    place(miswritten, &defaults, None);
    if *choices != defaults {
        place(miswritten, choices, None);
    }
    place(unplayable, choices, None);
    let (players, options): (Vec<_>, Vec<_>) = (changes(document, &defaults).into_iter())
        .map(|(_, other)| other)
        .partition(|it| matches!(it, Setting::Players(_)));
    for other in options.into_iter().chain(players) {
        place(miswritten, &other.on(&defaults), Some(other));
    }
    let words = |settings: Vec<Setting>| list(settings.iter().map(named), "and");
    settings.into_iter().map(|it| it.filter(|it| !it.is_empty()).map(words)).collect()
}

/// What goes wrong when one thing is chosen differently, beside the setting that was given up.
fn nearby(document: &Document, choices: &Choices, load: Loader) -> Vec<(Setting, Vec<Diagnostic>)> {
    let attempt = |(now, other): (Setting, Setting)| {
        Some((now, load(document, document.select(&other.on(choices)).ok()?)))
    };
    changes(document, choices).into_iter().take(MOST_TRIED).filter_map(attempt).collect()
}

/// The settings without which a mistake goes away, and is not merely hidden by a new one.
fn needed(
    mistake: &Diagnostic,
    here: &[Diagnostic],
    others: &[(Setting, Vec<Diagnostic>)],
) -> Vec<Setting> {
    let is_other =
        |it: &Diagnostic| it.span != mistake.span && here.iter().any(|known| known.span == it.span);
    let cured = others.iter().filter(|(_, found)| found.iter().all(is_other));
    let mut needed: Vec<Setting> = cured.map(|(setting, _)| setting.clone()).collect();
    needed.dedup();
    needed
}

fn named(setting: &Setting) -> String {
    match setting {
        Setting::Players(count) => counted(*count, "player"),
        Setting::Reading(name, value) => format!("`{name}={value}`"),
    }
}
