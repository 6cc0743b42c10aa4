//! Reads the cookbook's Markdown.

/// Begins the paragraph of a recipe that lists its phrasings, with semicolons between them.
const PHRASINGS: &str = "Rule books say:";
/// The head of the table of synonyms.
const GLOSSARY: &str = "| Word | Rule books also say |";

#[derive(Debug, Default)]
pub struct Recipe {
    pub title: String,
    /// The heading that it stands under.
    pub chapter: String,
    /// What its game adds to the one that it is based on, as a file of one's own would have it.
    pub statements: Vec<String>,
    /// The first words of those of its statements that take the place of another.
    pub replacing: Vec<String>,
    /// Its other paragraphs.
    pub remarks: Vec<String>,
    pub phrasings: Vec<String>,
}

/// A recipe runs from a heading of the third level to the next heading.
pub fn recipes(page: &str) -> Vec<Recipe> {
    let page = page.replace("\r\n", "\n");
    let recipe = |(chapter, section): (&str, &str)| {
        let (title, rest) = section.split_once('\n')?;
        let (title, chapter) = (title.trim().into(), chapter.lines().next()?.into());
        let mut recipe = Recipe { title, chapter, ..Recipe::default() };
        for (index, part) in rest.split("```").enumerate() {
            match (index % 2, part.split_once('\n')) {
                (0, _) => part.split("\n\n").for_each(|it| recipe.add_paragraph(it)),
                (_, Some(("game", game))) if recipe.statements.is_empty() => recipe.add_game(game),
                _ => {}
            }
        }
        Some(recipe)
    };
    let chapters = page.split("\n## ").skip(1);
    let sections =
        chapters.flat_map(|it| it.split("\n### ").skip(1).map(move |section| (it, section)));
    sections.filter_map(recipe).collect()
}

/// Each word, with those that mean the same.
pub fn synonyms(page: &str) -> Vec<(&str, Vec<&str>)> {
    let rows = page.lines().skip_while(|line| *line != GLOSSARY).skip(2);
    let rows = rows.map_while(|row| row.trim_matches('|').split_once('|'));
    rows.map(|(word, others)| (word.trim(), others.split(',').map(str::trim).collect())).collect()
}

impl Recipe {
    /// Whether one of its statements begins with the same word as a line.
    pub(super) fn begins_like(&self, line: &str) -> bool {
        let first = line.split_whitespace().find(|word| *word != "replace");
        self.statements.iter().any(|it| it.split(' ').next() == first)
    }

    fn add_paragraph(&mut self, text: &str) {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        match text.strip_prefix(PHRASINGS) {
            Some(all) => self.phrasings.extend(all.split(';').map(|it| it.trim().into())),
            None if text.is_empty() => {}
            None => self.remarks.push(text),
        }
    }

    fn add_game(&mut self, game: &str) {
        for line in game.lines().take_while(|line| !line.starts_with("example ")) {
            let replaced = line.strip_prefix("replace ").or(line.strip_prefix("drop "));
            self.replacing.extend(replaced.and_then(|it| it.split(' ').next()).map(String::from));
            let is_inside = line.starts_with([' ', '}']);
            match self.statements.last_mut() {
                // The rows of a drawn board are told apart only by their line breaks.
                Some(last) if is_inside && last.contains('{') => *last += &format!("\n{line}"),
                Some(last) if is_inside => *last += &format!(" {}", line.trim()),
                _ if line.is_empty()
                    || line.starts_with("based on")
                    || line.starts_with("drop ") => {}
                _ => self.statements.push(line.trim_start_matches("replace ").into()),
            }
        }
    }
}
