//! `algebrol man`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use algebrol::container::write_atomically;
use clap::Command;
use clap_mangen::Man;

use super::output;
use super::status::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  algebrol man | man -l -
  algebrol man parell solve | man -l -
  algebrol man --out ~/.local/share/man/man1";

/// Print a manual page, or write them all to a folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The command to describe [default: algebrol itself]
    #[arg(value_name = "COMMAND")]
    path: Vec<String>,
    /// Write algebrol.1 and a page for each command to this folder, replacing earlier ones
    #[arg(long, value_name = "DIR", conflicts_with = "path")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, root: Command) -> Result<Status, Failure> {
    let mut root = root.disable_help_subcommand(true);
    // Gives every command its full name, such as `algebrol-parell-solve`.
    root.build();
    if let Some(folder) = args.out {
        let written = fs::create_dir_all(&folder).and_then(|()| write_all(&root, &folder));
        let count = written.map_err(|error| {
            Failure::bad_input(format!("cannot write to {}: {error}", folder.display()))
        })?;
        output::line(format!("Wrote {count} pages to {}.", output::harmless(folder.display())))?;
    } else {
        let command = args.path.iter().try_fold(&root, |parent, name| {
            let missing =
                format!("`{}` has no command `{}`", parent.get_name(), name.escape_debug());
            parent.find_subcommand(name).ok_or(Failure::bad_input(missing))
        })?;
        output::line(page(command)?.trim_end())?;
    }
    Ok(Status::Answered)
}

/// Writes the pages of `command` and all that is under it, and counts them.
fn write_all(command: &Command, folder: &Path) -> io::Result<usize> {
    let name = Man::new(command.clone()).get_filename();
    write_atomically(folder.join(name), page(command)?.as_bytes())?;
    command.get_subcommands().try_fold(1, |count, child| Ok(count + write_all(child, folder)?))
}

/// The page in roff. The text after the help gets sections of its own, with its lines kept apart.
fn page(command: &Command) -> io::Result<String> {
    let source = concat!("algebrol ", env!("CARGO_PKG_VERSION"));
    let bare = command.clone().after_help(None::<&str>).after_long_help(None::<&str>);
    let mut rendered = Vec::new();
    Man::new(bare).source(source).render(&mut rendered)?;
    let mut page = String::from_utf8_lossy(&rendered).into_owned();
    let after = command.get_after_long_help().or(command.get_after_help());
    for line in after.map(ToString::to_string).unwrap_or_default().lines() {
        let text = line.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq");
        let text = text.replace('^', r"\(ha").replace('~', r"\(ti");
        page += &match text.strip_suffix(':').filter(|_| !line.starts_with(' ')) {
            Some(heading) => format!(".SH \"{}\"\n", heading.to_uppercase()),
            None => format!(".nf\n\\&{}\n.fi\n", text.strip_prefix("  ").unwrap_or(&text)),
        };
    }
    // groff reads Latin-1 unless told otherwise, and the name of the game is not ASCII.
    let escaped = |found: char| match found {
        '\0'..='\x7f' => found.to_string(),
        // `whatis` knows an accent only by its traditional name.
        'Á' => r"\('A".to_owned(),
        _ => format!("\\[u{:04X}]", u32::from(found)),
    };
    Ok(page.chars().map(escaped).collect())
}
