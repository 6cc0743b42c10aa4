//! Readings and variants, as a file declares them.

use super::document::once;
use crate::{
    limits,
    syntax::{Code, Diagnostic, Line, Node, Rule, Span, Tree},
};

#[derive(Debug)]
pub struct Reading {
    pub span: Span,
    pub name: String,
    pub question: Option<String>,
    pub is_variant: bool,
    /// For a numeric reading, its least, default and greatest values.
    pub options: Vec<ReadingOption>,
    pub default: String,
    pub bounds: Option<(i32, i32)>,
}

#[derive(Debug)]
pub struct ReadingOption {
    pub span: Span,
    pub name: String,
    pub description: Option<String>,
}

impl Reading {
    pub(super) fn read(line: &Line, tree: &Tree) -> Result<Reading, Diagnostic> {
        let (body, span) = (line.body(), &line.body().children[1].span);
        let mut reading = Reading {
            span: span.clone(),
            name: body.children[1].word(),
            question: body.child(Rule::string).map(Node::string),
            is_variant: body.has(Rule::k_variant),
            options: vec![],
            default: String::new(),
            bounds: None,
        };
        if let Some(bounds) = body.child(Rule::bounds) {
            let [least, most, default] = [1, 3, 5].map(|at| bounds.children[at].number());
            if !(least..=most).contains(&default) {
                let hint =
                    format!("write the least number first, and a default from {least} to {most}");
                return Err(Diagnostic::error(
                    Code::BadValue,
                    &bounds.span,
                    "the default is not between these numbers",
                    hint,
                ));
            }
            let mut values = vec![least, default, most];
            values.dedup();
            let option = |value: &i32| ReadingOption {
                span: span.clone(),
                name: value.to_string(),
                description: None,
            };
            return Ok(Reading {
                options: values.iter().map(option).collect(),
                default: default.to_string(),
                bounds: Some((least, most)),
                ..reading
            });
        }
        if line.block.len() > limits::OPTIONS {
            return Err(Diagnostic::limit(span, "options in one reading", limits::OPTIONS));
        }
        for option in &line.block {
            let (name, body) = (&option.body().children[0], option.body());
            once(
                &name.span,
                reading
                    .options
                    .iter()
                    .find(|known| known.name == name.word())
                    .map(|known| &known.span),
            )?;
            if let Some(word) = body.child(Rule::k_default) {
                if !reading.default.is_empty() {
                    let hint = format!(
                        "`{}` is the default already; keep the word on one of them",
                        reading.default
                    );
                    return Err(Diagnostic::error(
                        Code::Duplicate,
                        &word.span,
                        "only one option can be the default",
                        hint,
                    ));
                }
                reading.default = name.word();
            }
            let description = body.child(Rule::string).map(Node::string);
            reading.options.push(ReadingOption {
                span: name.span.clone(),
                name: name.word(),
                description,
            });
        }
        match reading.options.first() {
            _ if !reading.default.is_empty() => Ok(reading),
            Some(first) if !tree.unread.is_empty() => {
                Ok(Reading { default: first.name.clone(), ..reading })
            }
            None if !tree.unread.is_empty() => Ok(reading),
            first => {
                let hint = format!(
                    "mark one option: `{} default {{ ... }}`",
                    first.map_or("usual", |first| &first.name)
                );
                Err(Diagnostic::error(
                    Code::Missing,
                    span,
                    format!("`{}` has no default option", reading.name),
                    hint,
                ))
            }
        }
    }
}
