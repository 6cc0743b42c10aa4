//! Trays for the pieces that are off the board.

use super::{
    canvas::{Canvas, Pen, Target, text_width},
    legend::shortened,
    palette::{BOARD, INK, RULE, SOFT_INK},
    pieces::{Group, Pieces, piece},
    point::{at, rounded},
};
use crate::rules::{Effect, Place, Rules, Zone};

const ZONES: [(Zone, &str); 3] =
    [(Zone::Reserve, "reserve"), (Zone::Finished, "finished"), (Zone::Captured, "captured")];

/// A row of trays for each owner, headed by one of their pieces.
pub fn all(rules: &Rules, pieces: &Pieces, names: &[String]) -> Vec<Canvas> {
    let is_held = |zone| pieces.groups.iter().any(|group| group.zone == zone);
    let zones: Vec<_> =
        ZONES.iter().filter(|(zone, _)| is_used(rules, *zone) || is_held(*zone)).collect();
    let names = Vec::from_iter(names.iter().map(|it| shortened(it, 13.0, 80.0)));
    let heading = names.iter().map(|it| text_width(it, 13.0) + 8.0).fold(42.0, f64::max);
    let (size, gap) =
        if pieces.least_type > 0.0 { (at(52.0, 52.0), 3.0) } else { (at(66.0, 52.0), 5.0) };
    let middle = heading / 2.0 - 3.0;
    let row = |owner: usize| {
        let mut row = Canvas::new(at(heading + zones.len() as f64 * (size.x + gap) - gap, size.y));
        row.least_type = pieces.least_type;
        piece(&mut row, owner, at(middle, 17.0), 8.0);
        row.bold(at(middle, 39.0), &names[owner], 13.0, INK);
        for (index, (zone, name)) in zones.iter().enumerate() {
            let centre = at(heading + index as f64 * (size.x + gap), 0.0) + size / 2.0;
            let outline = rounded(centre, size, 5.0);
            let is_here = |group: &&Group| group.zone == *zone && group.owner == owner;
            let held: Vec<&Group> = pieces.groups.iter().filter(is_here).collect();
            row.path(&outline, Pen::fill(BOARD).edged(RULE, 1.0));
            row.text(centre + at(0.0, 17.5), name, 10.5, SOFT_INK);
            pieces.huddle(
                &mut row,
                &held,
                &format!("{name} {owner}"),
                centre - at(0.0, 6.0),
                at(size.x - 6.0, 27.0),
            );
            row.target(&outline, Target::Tray { zone: name, owner, side: &names[owner] });
        }
        row
    };
    (0..rules.seats.owners).map(row).collect()
}

/// Whether the rules can ever put a piece there.
fn is_used(rules: &Rules, zone: Zone) -> bool {
    let is_sent_to = |wanted: Place| {
        rules.core.effects().any(|effect| {
            matches!(effect, Effect::Send(_, place) | Effect::MoveTo(place) if *place == wanted)
        })
    };
    let starts = || rules.kinds.iter().flat_map(|kind| &kind.starts);
    match zone {
        Zone::Reserve => {
            let is_scattered = starts().any(|steps| steps.iter().any(|step| *step != steps[0]));
            starts().flatten().any(|&step| rules.tracks.steps[step].zone == zone)
                || is_sent_to(Place::Reserve)
                || is_scattered && is_sent_to(Place::Start)
        }
        Zone::Finished => {
            rules.tracks.tracks.iter().any(|track| track.goes_off || track.goal.is_some())
                || is_sent_to(Place::Finished)
        }
        Zone::Captured => is_sent_to(Place::Captured),
        Zone::Board(_) => true,
    }
}
