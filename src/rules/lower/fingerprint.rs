//! A number that changes when the chosen rules do. Records keep it, so how it is made cannot change.

use crate::{
    rules::{Rules, resolve::Declared},
    syntax::ast::{ExprKind, Walk},
};

impl Rules {
    /// FNV-1a, which is short enough to pin for good.
    pub(super) fn fingerprint(&self) -> u64 {
        let (mut numbers, mut inherited) = (vec![], vec![]);
        for declared in self.names.all() {
            let name = &declared.name.word;
            if let Declared::Number(value) = declared.what {
                numbers.push(format!("{name}={value}"));
            } else if let Declared::Reading { chosen, .. } = &declared.what
                // A record names the game's own options, but not those of the game it is based on.
                && self.chosen.iter().all(|(own, _)| own != name)
                && self.asks_about(name)
            {
                inherited.push(format!("{name}={chosen}"));
            }
        }
        let lines = self.statements.iter().flat_map(|it| it.body().plain_lines());
        let mended = self.is_mended().then(|| "mended".to_owned());
        let bytes = lines
            .chain(numbers)
            .chain(inherited)
            .chain(mended)
            .flat_map(|text| (text + "\n").into_bytes());
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }

    fn asks_about(&self, reading: &str) -> bool {
        self.statements.iter().flat_map(|it| it.body().exprs()).any(|it| {
            let ExprKind::Membership { subject, .. } = &it.kind else { return false };
            subject.name().is_some_and(|name| name.word == reading)
        })
    }
}
