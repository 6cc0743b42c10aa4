//! A fall of the dice: pips for numbered dice, and sticks or shells with the names of their faces.

use super::{
    canvas::{Canvas, Pen, flow, text_width},
    legend::shortened,
    palette::{BOARD, INK, SOFT_INK, WHITE},
    point::{Point, at, circle, line, oval, rounded},
};
use crate::rules::{Lot, Rules};
use maud::Markup;

const TYPE_SIZE: f64 = 10.0;
const DARK: &str = "#6b4a2f";
/// Dice that are called by one of these words are drawn as shells.
const SHELLS: [&str; 5] = ["cowrie", "cowries", "cowry", "shell", "shells"];

/// Where lots are unlike, each is named, and later sticks are notched.
pub fn draw_fall(rules: &Rules, fall: usize) -> Markup {
    let lots = &rules.dice[rules.falls[fall].set].lots;
    let mut dice = vec![];
    for (notches, (lot, faces)) in lots.iter().zip(&rules.falls[fall].faces).enumerate() {
        let short = |name: &str| shortened(name, TYPE_SIZE, 70.0);
        let lot_name = (lots.len() > 1).then(|| short(&lot.name));
        let is_numbered = lot.faces.iter().all(|face| face.number.is_some());
        // As wide as any face needs, so that falls line up under one another.
        let names = lot.faces.iter().map(|face| short(&face.name)).chain(lot_name.clone());
        let least = if is_numbered { 32.0 } else { 22.0 };
        let width = names.map(|name| text_width(&name, TYPE_SIZE)).fold(least, f64::max) + 2.0;
        let mut faces = faces.clone();
        if is_numbered {
            faces.reverse();
        }
        for index in faces.into_iter().map(usize::from) {
            let face = &lot.faces[index];
            let mut die = Canvas::new(at(width, 36.0));
            let centre = die.size / 2.0;
            match (face.number.filter(|_| is_numbered), mouth_of(lot)) {
                (Some(number), _) => numbered(&mut die, centre, number),
                (None, Some(mouth)) => shell(&mut die, centre, index == mouth),
                (None, None) => stick(&mut die, centre, index, notches),
            }
            let face_name = (!is_numbered).then(|| short(&face.name));
            for (name, colour) in [(&face_name, INK), (&lot_name, SOFT_INK)] {
                if let Some(name) = name {
                    die.text(at(centre.x, die.size.y + 5.0), name, TYPE_SIZE, colour);
                    die.size.y += 12.0;
                }
            }
            dice.push(die);
        }
    }
    flow(dice, 420.0, at(3.0, 3.0)).finish(&rules.fall_text(fall))
}

fn numbered(canvas: &mut Canvas, centre: Point, number: i32) {
    canvas.path(&rounded(centre, at(31.0, 31.0), 6.0), Pen::fill(WHITE).edged(INK, 1.3));
    if !(0..=9).contains(&number) {
        return canvas.bold(centre, &number.to_string(), 14.0, INK);
    }
    let pairs = [at(8.0, -8.0), at(8.0, 8.0), at(8.0, 0.0), at(0.0, 8.0)];
    let pairs = pairs.into_iter().take(number as usize / 2).flat_map(|pip| [pip, -pip]);
    let pips = pairs.chain((number % 2 == 1).then(Point::default));
    canvas.path(&pips.map(|pip| circle(centre + pip, 2.9)).collect::<String>(), Pen::fill(INK));
}

/// Which face is the open one, if these dice are shells.
fn mouth_of(lot: &Lot) -> Option<usize> {
    let named = lot.faces.iter().position(|face| face.name.eq_ignore_ascii_case("mouth"));
    let is_shell = SHELLS.iter().any(|word| lot.name.eq_ignore_ascii_case(word));
    named.or(is_shell.then_some(0)).filter(|_| lot.faces.len() == 2)
}

/// Pale with a toothed slit, or dark with a hump.
fn shell(canvas: &mut Canvas, centre: Point, is_mouth_up: bool) {
    let fill = if is_mouth_up { BOARD } else { DARK };
    canvas.path(&oval(centre, at(0.0, 14.5), 10.0), Pen::fill(fill).edged(INK, 1.2));
    if !is_mouth_up {
        return canvas.path(&oval(centre, at(0.0, 8.0), 4.5), Pen::line(BOARD, 0.9));
    }
    let tooth = |y: f64| line([centre + at(-3.8, y), centre + at(3.8, y)]);
    canvas.path(&[-6.0, -2.0, 2.0, 6.0].map(tooth).concat(), Pen::line(INK, 0.9));
    canvas.path(&oval(centre, at(0.0, 11.5), 1.6), Pen::fill(INK));
}

/// The first face is pale and the second dark; any others have a growing number of dots.
fn stick(canvas: &mut Canvas, centre: Point, face: usize, notches: usize) {
    let (fill, mark) = if face == 1 { (DARK, WHITE) } else { (BOARD, INK) };
    canvas.path(&rounded(centre, at(14.0, 32.0), 6.5), Pen::fill(fill).edged(INK, 1.2));
    for notch in 0..notches.min(4) {
        let cut = centre + at(0.0, 3.5 * notch as f64 - 9.0);
        canvas.path(&line([cut - at(4.5, 0.0), cut + at(4.5, 0.0)]), Pen::line(mark, 1.8));
    }
    for dot in 0..face.saturating_sub(1).min(4) {
        canvas.path(&circle(centre + at(0.0, 11.0 - 4.5 * dot as f64), 1.6), Pen::fill(mark));
    }
}
