//! The b-files of the OEIS: comments, then a line `n a(n)` for each of consecutive `n`.

/// A value that is known or not, at some pile, height or other place.
#[derive(Clone, Copy)]
pub struct Point {
    pub place: u64,
    pub value: Option<i64>,
}

pub struct BFile {
    /// Without the last newline.
    pub text: String,
    /// The place of the first unknown value, before which the file ends.
    pub cut_at: Option<u64>,
}

/// The file of `points`, whose places are values of `axis`.
///
/// `n` is the place, or where the places rise by a longer step, the number of whole steps in it.
pub fn write(comments: &[String], axis: &str, mut points: Vec<Point>) -> Result<BFile, String> {
    points.sort_by_key(|point| point.place);
    let steps: Vec<u64> = points.windows(2).map(|pair| pair[1].place - pair[0].place).collect();
    let step = steps.first().copied().unwrap_or(1);
    if let Some(index) = steps.iter().position(|&other| other != step || other == 0) {
        let (before, after) = (points[index].place, points[index + 1].place);
        return Err(format!(
            "a b-file needs {axis} to rise in equal steps, but {before} is followed by {after}"
        ));
    }
    let formula = match (step, points.first().map_or(0, |first| first.place % step)) {
        (1, _) => format!("n is {axis}"),
        (_, 0) => format!("{step}*n is {axis}"),
        (_, rest) => format!("{step}*n + {rest} is {axis}"),
    };
    let mut lines: Vec<String> = comments.iter().map(|comment| format!("# {comment}")).collect();
    lines.push(format!("# {formula}."));
    lines.push(format!("# Computed by algebrol {}.", env!("CARGO_PKG_VERSION")));
    let term = |point: &Point| Some(format!("{} {}", point.place / step, point.value?));
    lines.extend(points.iter().map_while(term));
    let cut_at = points.iter().find(|point| point.value.is_none()).map(|point| point.place);
    Ok(BFile { text: lines.join("\n"), cut_at })
}
