//! The library's remedies, for someone who is in an editor and cannot add a flag.

use crate::remedy::{Adviser, Remedy};

pub const ADVISER: Adviser = Adviser(in_an_editor);

fn in_an_editor(remedy: Remedy) -> String {
    const PLACE: &str = "in a folder `sources` beside the game";
    if let Remedy::PutText = remedy {
        PLACE.into()
    } else if let Remedy::NameText { .. } = remedy {
        format!("save it {PLACE}, and name it on this line with `file \"NAME\"`")
    } else if let Remedy::InsistOnText { .. } = remedy {
        "if it is the text, correct this line's `containing` or `record`".into()
    } else {
        Adviser::default().say(remedy)
    }
}
