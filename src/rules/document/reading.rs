//! Readings and variants, as a file declares them.

use crate::{
    limits,
    syntax::{Code, Diagnostic, Span, ast::Choice},
};

#[derive(Clone, Debug)]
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

#[derive(Clone, Debug)]
pub struct ReadingOption {
    pub span: Span,
    pub name: String,
    pub description: Option<String>,
}

impl Reading {
    /// Unless the file `is_whole`, the default may be on a line that could not be read.
    pub(super) fn read(choice: &Choice, is_whole: bool) -> Result<Reading, Diagnostic> {
        let span = &choice.name.span;
        let mut reading = Reading {
            span: span.clone(),
            name: choice.name.word.clone(),
            question: choice.question.as_ref().map(|it| it.text.clone()),
            is_variant: choice.is_variant,
            options: vec![],
            default: String::new(),
            bounds: None,
        };
        if let Some(bounds) = &choice.bounds {
            let [least, most, default] =
                [&bounds.least, &bounds.most, &bounds.default].map(|it| it.value);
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
        if choice.options.len() > limits::OPTIONS {
            return Err(Diagnostic::limit(span, "options in one reading", limits::OPTIONS));
        }
        for option in &choice.options {
            let name = &option.name;
            Diagnostic::once(
                &name.span,
                reading
                    .options
                    .iter()
                    .find(|known| known.name == name.word)
                    .map(|known| &known.span),
            )?;
            if let Some(word) = &option.default {
                if !reading.default.is_empty() {
                    let hint = format!(
                        "`{}` is the default already; keep the word on one of them",
                        reading.default
                    );
                    return Err(Diagnostic::error(
                        Code::Duplicate,
                        word,
                        "only one option can be the default",
                        hint,
                    ));
                }
                reading.default = name.word.clone();
            }
            let description = option.description.as_ref().map(|it| it.text.clone());
            reading.options.push(ReadingOption {
                span: name.span.clone(),
                name: name.word.clone(),
                description,
            });
        }
        match reading.options.first() {
            _ if !reading.default.is_empty() => Ok(reading),
            Some(first) if !is_whole => Ok(Reading { default: first.name.clone(), ..reading }),
            None if !is_whole => Ok(reading),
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
