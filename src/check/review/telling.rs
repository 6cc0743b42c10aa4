//! One outcome, told twice: in sentences, and in the lines of an example.

#[derive(Clone, Default)]
pub struct Account {
    sentences: Vec<String>,
    pub lines: Vec<String>,
}

impl Account {
    pub fn says(&self) -> String {
        self.sentences.join(" ")
    }

    pub fn say(&mut self, sentence: String) {
        let sentence = sentence + ".";
        self.sentences.extend((!self.sentences.contains(&sentence)).then_some(sentence));
    }

    pub fn expect(&mut self, what: String) {
        self.lines.push(format!("expect {what}"));
    }
}
