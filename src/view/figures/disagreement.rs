//! Where random play and the agents' disagree, in words.

use super::comparison::{in_words, label, share};
use crate::analysis::{Change, Comparison, Disagreement, Group, Measure};

fn fate(measure: Measure) -> &'static str {
    let fates = [(Measure::FirstPlayer, "are won by P1"), (Measure::Draws, "are drawn")];
    fates.iter().find(|it| it.0 == measure).map_or("do not end", |it| it.1)
}

fn sentence(found: &Disagreement) -> String {
    let (candidate, measure, [random, skilled]) = (found.candidate, found.measure, found.to);
    let Some(from) = found.from else {
        let whose = if candidate.is_default {
            "With the defaults".into()
        } else {
            format!("With `{}`", label(candidate))
        };
        if measure == Measure::Length {
            return format!(
                "{whose}, a game lasts {:.1} throws at random and {:.1} with these players.",
                random.mean, skilled.mean
            );
        }
        let (random, skilled) = (share(random.mean), share(skilled.mean));
        return format!(
            "{whose}, {random} of games {} at random and {skilled} with these players.",
            fate(measure)
        );
    };
    let [random, skilled] = [(from[0], random), (from[1], skilled)]
        .map(|(from, to)| in_words(&Change { candidate, measure, from, to }, false));
    format!("With `{}`, at random {random}; with these players {skilled}.", label(candidate))
}

pub fn of_group(group: &Group) -> Vec<String> {
    group.disagreements().iter().map(sentence).collect()
}

/// A paragraph, which is empty if only random players played.
pub fn all(comparison: &Comparison) -> String {
    let mut sentences: Vec<String> = vec![];
    for sentence in comparison.groups.iter().flat_map(of_group) {
        sentences.extend(Some(sentence).filter(|it| !sentences.contains(it)));
    }
    match &sentences[..] {
        _ if comparison.method.is_random() => String::new(),
        [] => "No disagreement with random play stands out from the noise.\n".into(),
        _ => format!("Random play disagrees.\n{}\n", sentences.join("\n")),
    }
}
