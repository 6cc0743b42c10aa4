//! A fall of the dice: pips for numbered dice, and sticks, shells or kernels with the names of their faces.

use super::{
    canvas::{Canvas, Pen, flow, text_width},
    legend::shortened,
    lots::{Form, Paint, form_of, paint_of},
    palette::{INK, SOFT_INK, WHITE},
    point::{Point, at, circle, line, oval, rounded},
};
use crate::rules::Rules;
use maud::Markup;

const TYPE_SIZE: f64 = 10.0;

pub fn draw_fall(rules: &Rules, fall: usize) -> Markup {
    laid_out(rules, fall, true).finish(&rules.fall_text(fall))
}

/// Without the names, if it would have to shrink to fit its room.
pub fn draw_fall_within(rules: &Rules, fall: usize, room: Point) -> Markup {
    let named =
        Some(laid_out(rules, fall, true)).filter(|it| it.size.x <= room.x && it.size.y <= room.y);
    named.unwrap_or_else(|| laid_out(rules, fall, false)).finish(&rules.fall_text(fall))
}

/// Where lots are unlike, each is named, and later ones are notched.
fn laid_out(rules: &Rules, fall: usize, has_names: bool) -> Canvas {
    let lots = &rules.dice[rules.falls[fall].set].lots;
    let mut dice = vec![];
    for (notches, (lot, faces)) in lots.iter().zip(&rules.falls[fall].faces).enumerate() {
        let short = |name: &str| shortened(name, TYPE_SIZE, 70.0);
        let lot_name = (lots.len() > 1).then(|| short(&lot.name));
        let is_numbered = lot.faces.iter().all(|face| face.number.is_some());
        // As wide as any face needs, so that falls line up under one another.
        let names = lot.faces.iter().map(|face| short(&face.name)).chain(lot_name.clone());
        let least = if is_numbered { 32.0 } else { 22.0 };
        let width = names
            .filter(|_| has_names)
            .map(|name| text_width(&name, TYPE_SIZE))
            .fold(least, f64::max)
            + 2.0;
        let mut faces = faces.clone();
        if is_numbered {
            faces.reverse();
        }
        for index in faces.into_iter().map(usize::from) {
            let face = &lot.faces[index];
            let mut die = Canvas::new(at(width, 36.0));
            let centre = die.size / 2.0;
            let paint = paint_of(lot, index);
            match (face.number.filter(|_| is_numbered), form_of(lot)) {
                (Some(number), _) => numbered(&mut die, centre, number),
                (None, Form::Shell { mouth }) => shell(&mut die, centre, paint, index == mouth),
                (None, Form::Kernel) => kernel(&mut die, centre, paint, index, notches),
                (None, Form::Bean) => bean(&mut die, centre, paint, index, notches),
                (None, Form::Stick) => stick(&mut die, centre, paint, index, notches),
            }
            let face_name = (!is_numbered).then(|| short(&face.name));
            for (name, colour) in [(&face_name, INK), (&lot_name, SOFT_INK)] {
                if let Some(name) = name.as_ref().filter(|_| has_names) {
                    die.text(at(centre.x, die.size.y + 5.0), name, TYPE_SIZE, colour);
                    die.size.y += 12.0;
                }
            }
            dice.push(die);
        }
    }
    flow(dice, 420.0, at(3.0, 3.0))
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

/// With a toothed slit, or a hump.
fn shell(canvas: &mut Canvas, centre: Point, paint: Paint, is_mouth_up: bool) {
    canvas.path(&oval(centre, at(0.0, 14.5), 10.0), Pen::fill(paint.fill).edged(INK, 1.2));
    if !is_mouth_up {
        return canvas.path(&oval(centre, at(0.0, 8.0), 4.5), Pen::line(paint.mark(), 0.9));
    }
    let tooth = |y: f64| line([centre + at(-3.8, y), centre + at(3.8, y)]);
    canvas.path(&[-6.0, -2.0, 2.0, 6.0].map(tooth).concat(), Pen::line(paint.mark(), 0.9));
    canvas.path(&oval(centre, at(0.0, 11.5), 1.6), Pen::fill(paint.mark()));
}

/// A grain of maize: a broad crown that narrows to the tip, and the germ above that.
fn kernel(canvas: &mut Canvas, centre: Point, paint: Paint, face: usize, notches: usize) {
    let outline =
        [(0.0, -13.0), (13.0, -13.0), (11.0, -1.0), (4.5, 10.0), (2.0, 14.5), (0.0, 14.0)];
    canvas.path(&mirrored(centre, outline), Pen::fill(paint.fill).edged(INK, 1.2));
    if face < 2 {
        canvas.path(&oval(centre + at(0.0, 4.5), at(0.0, 5.5), 2.6), Pen::line(paint.mark(), 0.9));
    }
    cuts(canvas, centre, paint, face, notches);
}

/// A curve from the top down the right side, by two control points and then one, and back up the left.
fn mirrored(centre: Point, right: [(f64, f64); 6]) -> String {
    let side = |sign: f64| right.map(|(x, y)| centre + at(sign * x, y));
    let ([top, a, b, c, d, tip], [_, e, f, g, h, _]) = (side(1.0), side(-1.0));
    format!("M{top}C{a} {b} {c}Q{d} {tip}Q{h} {g}C{f} {e} {top}Z")
}

/// Rounded, with a hollow on one side.
fn bean(canvas: &mut Canvas, centre: Point, paint: Paint, face: usize, notches: usize) {
    let curves = [
        [(13.0, -14.0), (13.0, 14.0), (-1.0, 14.0)],
        [(-10.0, 14.0), (-10.0, 6.0), (-7.0, 3.0)],
        [(-5.5, 1.0), (-5.5, -1.0), (-7.0, -3.0)],
        [(-10.0, -6.0), (-10.0, -14.0), (-1.0, -14.0)],
    ];
    let curves = curves.map(|it| it.map(|(x, y)| centre + at(x, y)));
    let curves = curves.map(|[a, b, end]| format!("C{a} {b} {end}")).concat();
    let outline = format!("M{}{curves}Z", centre + at(-1.0, -14.0));
    canvas.path(&outline, Pen::fill(paint.fill).edged(INK, 1.2));
    cuts(canvas, centre, paint, face, notches);
}

fn stick(canvas: &mut Canvas, centre: Point, paint: Paint, face: usize, notches: usize) {
    canvas.path(&rounded(centre, at(14.0, 32.0), 6.5), Pen::fill(paint.fill).edged(INK, 1.2));
    cuts(canvas, centre, paint, face, notches);
}

/// Notches tell lots apart, and a growing number of dots the faces after the second.
fn cuts(canvas: &mut Canvas, centre: Point, paint: Paint, face: usize, notches: usize) {
    let mark = paint.mark();
    for notch in 0..notches.min(4) {
        let cut = centre + at(0.0, 3.5 * notch as f64 - 9.0);
        canvas.path(&line([cut - at(4.5, 0.0), cut + at(4.5, 0.0)]), Pen::line(mark, 1.8));
    }
    for dot in 0..face.saturating_sub(1).min(4) {
        canvas.path(&circle(centre + at(0.0, 11.0 - 4.5 * dot as f64), 1.6), Pen::fill(mark));
    }
}
