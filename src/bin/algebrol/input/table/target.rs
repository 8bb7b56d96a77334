//! A target as a spreadsheet writes it: rounded if it is long, and with a point or a comma, by
//! language, for decimals and also for thousands.

/// The cell as `--target` takes it.
///
/// # Errors
/// If it may stand for another number.
pub fn plain_target(cell: &str, among_decimal_commas: bool) -> Result<String, String> {
    let number = bare(cell);
    if is_rounded(number) {
        return Err(format!("`{cell}` may be a spreadsheet's rounding; write all its digits"));
    }
    if let Some((front, back)) = as_thousands(number)
        && (among_decimal_commas || number.contains(','))
    {
        let advice = format!("write {front}{back}, or {front}.{back}0");
        return Err(format!("`{cell}` may have thousands or decimals; {advice}"));
    }
    Ok(if has_decimal_comma(cell) { cell.replace(',', ".") } else { cell.to_owned() })
}

/// Whether `cell` has a comma that can only be for decimals.
pub fn has_decimal_comma(cell: &str) -> bool {
    cell.matches([',', '.']).eq([","]) && as_thousands(bare(cell)).is_none()
}

/// Whether `cell` would be another number among decimal commas.
pub fn may_have_thousands(cell: &str) -> bool {
    as_thousands(bare(cell)).is_some()
}

fn bare(cell: &str) -> &str {
    cell.trim_matches(|found: char| found.is_whitespace() || "{}".contains(found))
}

/// Whether it has an exponent as programs write one. People write `1e3`.
fn is_rounded(number: &str) -> bool {
    const USUAL_PRECISION: usize = 6;
    let Some((mantissa, _)) = number.split_once(['e', 'E']) else { return false };
    mantissa.bytes().filter(u8::is_ascii_digit).count() >= USUAL_PRECISION
        || ["E+", "E-", "e+"].iter().any(|exponent| number.contains(exponent))
}

/// What stands before and after a point or comma that could set off thousands.
fn as_thousands(number: &str) -> Option<(&str, &str)> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (front, back) = number.split_once(['.', ','])?;
    let units = front.trim_start_matches(['+', '-', '−', '–']);
    let fits = (1..=3).contains(&units.len()) && back.len() == 3 && !units.starts_with('0');
    (fits && is_digits(units) && is_digits(back)).then_some((front, back))
}
