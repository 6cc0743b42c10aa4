//! How much each space is used: a disc whose area is the count, with the count written on it.

use super::{
    Print,
    canvas::{Canvas, Pen, Target},
    ground,
    layout::{Layout, Look},
    legend, names,
    palette::{INK, SOFT_INK, TINTS, WHITE, livery},
    point::{at, circle},
    sets::Sets,
};
use crate::{
    analysis::{Watched, Wear, counted},
    rules::Rules,
};
use maud::Markup;

pub struct Usage<'a> {
    pub wear: Wear,
    pub watched: &'a Watched,
    /// Who played, and from what seed.
    pub play: &'a str,
    /// Other rules whose counts are taken away, and what they are called.
    pub against: Option<(&'a Watched, &'a str)>,
}

impl Usage<'_> {
    /// A space's figure, and whether it stands out from the noise.
    fn of(&self, space: usize) -> (f64, bool) {
        let own = self.watched.wear(space, self.wear);
        self.against.map_or((own, true), |(other, _)| {
            (own - other.wear(space, self.wear), self.watched.wears_unlike(other, space, self.wear))
        })
    }

    fn words(&self) -> String {
        let what = match self.wear {
            Wear::Landings => "Landings on each space in a game",
            Wear::Stays => "Pieces on each space as turns end, added up over a game",
            Wear::Captures => "Captures on each space in a game",
        };
        let games = counted(self.watched.games, "game");
        match self.against {
            None => format!("{what}: the mean of {games} of {}.", self.play),
            Some((_, name)) => format!(
                "{what}, less those with {name}. Each had {games} of {}. A filled disc is more and a ring is less. \
                Where there is neither, the difference is within the noise.",
                self.play
            ),
        }
    }

    pub(super) fn picture(&self, rules: &Rules, print: &Print) -> Markup {
        let layout = Layout::of(rules);
        let (mut figure, width) =
            (Canvas::new(layout.size()), layout.size().x.max(super::LEAST_WIDTH));
        figure.shifted(-layout.corner(), 1.0, |canvas| self.draw(canvas, rules, &layout));
        let parts = vec![
            figure,
            legend::caption(&self.words(), width),
            legend::caption(&print.caption, width),
        ];
        super::on_paper(parts, width, print).finish(&format!(
            "The {} of {}",
            self.wear.name(),
            rules.title
        ))
    }

    fn draw(&self, canvas: &mut Canvas, rules: &Rules, layout: &Layout) {
        ground::draw_base(canvas, rules, layout);
        ground::draw_spaces(canvas, layout, &Sets::default());
        let figures = Vec::from_iter((0..layout.spots.len()).map(|space| self.of(space)));
        let most = figures.iter().map(|it| it.0.abs()).fold(0.0, f64::max);
        let places = [100.0, 1.0].iter().filter(|&&it| most < it).count()
            + usize::from((1.0..10.0).contains(&most));
        let reach = if layout.look == Look::Stones { 16.0 } else { 19.0 };
        for (spot, &(figure, is_real)) in layout.spots.iter().zip(&figures) {
            if is_real && figure != 0.0 {
                let pen = match figure > 0.0 {
                    true => Pen::fill(livery(1).fill).edged(TINTS[0], 0.5),
                    false => Pen::fill(WHITE).edged(livery(5).fill, 3.0),
                };
                canvas.path(&circle(spot.centre, reach * (figure.abs() / most).sqrt()), pen);
            }
        }
        // In a network the names lie where the figures go.
        let aside = if layout.look == Look::Network { at(0.0, -25.0) } else { at(0.0, 0.0) };
        canvas.shifted(aside, 1.0, |canvas| names::draw(canvas, rules, layout));
        for ((space, spot), &(figure, is_real)) in
            rules.board.spaces.iter().zip(&layout.spots).zip(&figures)
        {
            match self.against {
                _ if figure == 0.0 => canvas.text(spot.centre, "0", 11.0, SOFT_INK),
                None => canvas.bold(spot.centre, &format!("{figure:.places$}"), 11.0, INK),
                Some(_) if is_real => {
                    canvas.bold(spot.centre, &format!("{figure:+.places$}"), 11.0, INK)
                }
                Some(_) => canvas.text(spot.centre, &format!("{figure:+.places$}"), 10.0, SOFT_INK),
            }
            canvas.target(&spot.outline, Target::Space(&space.name));
        }
    }
}
