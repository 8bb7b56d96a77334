//! LaTeX that needs no package.

/// `words` with nothing left that LaTeX would obey. What stands between backticks is set as code.
pub fn text(words: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escaped(part),
        _ => format!("\\texttt{{{}}}", escaped(part)),
    };
    words.split('`').enumerate().map(part).collect()
}

fn escaped(words: &str) -> String {
    let mut text = String::new();
    for character in words.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => text.extend(['\\', character]),
            '\\' => text += "\\textbackslash{}",
            '^' => text += "\\textasciicircum{}",
            '~' => text += "\\textasciitilde{}",
            _ => text.push(character),
        }
    }
    text
}

/// A table whose `rows` are LaTeX already, as a paragraph of its own. `columns` is such as `l|cc`.
pub fn tabular(columns: &str, header: &[String], rows: &[Vec<String>]) -> String {
    let line = |cells: &[String]| format!("{} \\\\\n", cells.join(" & "));
    let (header, rows) = (line(header), String::from_iter(rows.iter().map(|row| line(row))));
    format!(
        "\\medskip\\noindent\n\\begin{{tabular}}{{{columns}}}\n\
         \\hline\n{header}\\hline\n{rows}\\hline\n\\end{{tabular}}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let expected = r"\texttt{(\_\textasciicircum{}2)} 5\% \& \textbackslash{}x\{\$\#\}";
        assert_eq!(text(r"`(_^2)` 5% & \x{$#}"), expected);
    }
}
