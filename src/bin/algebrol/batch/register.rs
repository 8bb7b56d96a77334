//! Which record, of all the journals in a folder, stands for each job of a plan.
//!
//! Only the place of a record is kept; the record is read again when it is wanted.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use super::error::{At, FolderError};
use super::files::Flaw;
use super::folder::Folder;
use super::job::Job;
use super::journal::{Line, Reader};
use super::plan::Plan;
use super::record::{Question, Record, State};

/// How many damaged lines and conflicts are described one by one.
const MAX_REMARKS: usize = 20;

#[derive(Clone, Copy, Default)]
struct Place {
    offset: u64,
    journal: u32,
    line: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    place: Place,
    state: State,
    /// Whether running the job again, under the plan's limits, would add nothing.
    settled: bool,
}

pub struct Register {
    journals: Vec<PathBuf>,
    slots: Vec<Slot>,
    /// By job, a record that does not count because its file is missing or unsound.
    unproven: BTreeMap<usize, (Place, Flaw)>,
    open: Option<(u32, Reader)>,
    remarks: Vec<String>,
    unlisted_remarks: usize,
    foreign: usize,
}

impl Register {
    /// The register of a batch that has not begun.
    pub fn empty(plan: &Plan) -> Register {
        Register {
            journals: Vec::new(),
            slots: vec![Slot::default(); plan.jobs().len()],
            unproven: BTreeMap::new(),
            open: None,
            remarks: Vec::new(),
            unlisted_remarks: 0,
            foreign: 0,
        }
    }

    pub fn read(plan: &Plan, folder: &Folder) -> Result<Register, FolderError> {
        let mut register = Register { journals: folder.journals()?, ..Register::empty(plan) };
        for (journal, path) in (0..).zip(register.journals.clone()) {
            let mut reader = Reader::open(&path).at(&path)?;
            for line in 1.. {
                let place = Place { offset: reader.offset(), journal, line };
                match reader.next_line().at(&path)? {
                    None => break,
                    Some(Line::Blank) => {}
                    Some(Line::Record(record)) => register.enter(plan, folder, &record, place)?,
                    Some(Line::Newer(format)) => return Err(FolderError::Newer { path, format }),
                    Some(Line::Damaged) => {
                        register.remark(format!(
                            "{} is damaged, and is not used",
                            register.name(place)
                        ));
                    }
                }
            }
        }
        register.unproven.retain(|&job, _| register.slots[job].state != State::Done);
        Ok(register)
    }

    fn enter(
        &mut self,
        plan: &Plan,
        folder: &Folder,
        record: &Record,
        place: Place,
    ) -> Result<(), FolderError> {
        let unknown = |cause| FolderError::UnknownRules { record: self.name(place), cause };
        let rules = record.question.variant().map_err(unknown)?;
        let task = record.question.task();
        let Some(job) =
            task.and_then(|(kind, start, given)| plan.find(&rules, kind, start, given.as_ref()))
        else {
            self.foreign += 1;
            return Ok(());
        };
        if let Err(flaw) = folder.check(job, record) {
            self.unproven.insert(job.index, (place, flaw));
            return Ok(());
        }
        let mut slot = self.slots[job.index];
        slot.settled |= record.settles(job.limits);
        let replaces = match slot.state {
            State::Missing => true,
            State::Conflict => false,
            _ => {
                let held = self.fetch(slot.place)?;
                if held.finding.contradicts(&record.finding, job) {
                    let (first, second) = (self.name(slot.place), self.name(place));
                    self.remark(format!("{job}: {first} contradicts {second}"));
                    (slot.state, slot.settled) = (State::Conflict, true);
                }
                slot.state != State::Conflict && standing(record) >= standing(&held)
            }
        };
        if replaces {
            (slot.place, slot.state) = (place, record.finding.state());
        }
        self.slots[job.index] = slot;
        Ok(())
    }

    fn fetch(&mut self, place: Place) -> Result<Record, FolderError> {
        let path = &self.journals[place.journal as usize];
        let mut reader = match self.open.take() {
            Some((journal, reader)) if journal == place.journal => reader,
            _ => Reader::open(path).at(path)?,
        };
        reader.seek(place.offset).at(path)?;
        let Some(Line::Record(record)) = reader.next_line().at(path)? else {
            return Err(io::Error::other("the journal changed while it was being read")).at(path);
        };
        self.open = Some((place.journal, reader));
        Ok(*record)
    }

    fn name(&self, place: Place) -> String {
        format!("{} line {}", self.journals[place.journal as usize].display(), place.line)
    }

    fn remark(&mut self, remark: String) {
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(remark);
        } else {
            self.unlisted_remarks += 1;
        }
    }

    /// The damaged lines and the conflicts that were found.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let more = self.unlisted_remarks;
        let rest = (more > 0).then(|| format!("{more} more lines are damaged or in conflict"));
        self.remarks.iter().cloned().chain(rest)
    }

    /// What is wrong with the files whose jobs must be run again.
    pub fn flaws(&self) -> impl Iterator<Item = String> {
        let flaws: BTreeSet<_> = self.unproven.values().map(|(_, flaw)| flaw).collect();
        let more = flaws.len().saturating_sub(MAX_REMARKS);
        let rest = (more > 0).then(|| format!("and {more} more like them"));
        let named = flaws.into_iter().take(MAX_REMARKS);
        named.map(|flaw| format!("A job is not done, because of its file {flaw}")).chain(rest)
    }

    /// The record that would answer `job` if its file were sound.
    pub(super) fn unproven_record(&mut self, job: Job) -> Result<Option<Record>, FolderError> {
        match self.unproven.get(&job.index) {
            Some(&(place, _)) => self.fetch(place).map(Some),
            None => Ok(None),
        }
    }

    /// How many records answer questions that the plan does not ask.
    pub fn foreign(&self) -> usize {
        self.foreign
    }

    pub fn state(&self, job: Job) -> State {
        self.slots[job.index].state
    }

    /// Whether `job` is to be run. With `retry`, that it ran out before does not excuse it.
    pub fn is_due(&self, job: Job, retry: bool) -> bool {
        let slot = self.slots[job.index];
        !matches!(slot.state, State::Done | State::Conflict) && (retry || !slot.settled)
    }

    /// How many of `jobs` are in each state.
    pub fn tally<'a>(&self, jobs: impl Iterator<Item = Job<'a>>) -> BTreeMap<State, usize> {
        let mut tally = BTreeMap::new();
        jobs.for_each(|job| *tally.entry(self.state(job)).or_default() += 1);
        tally
    }

    /// The record that stands for `job`.
    pub fn record(&mut self, job: Job) -> Result<Record, FolderError> {
        match self.slots[job.index] {
            Slot { state: state @ (State::Missing | State::Conflict), .. } => {
                Ok(Record::blank(job, state))
            }
            // An older record lacks the fields that were added since.
            Slot { place, .. } => Ok(Record { question: Question::of(job), ..self.fetch(place)? }),
        }
    }
}

/// An answer outranks any other record, and otherwise the later attempt counts.
fn standing(record: &Record) -> (bool, Option<&str>) {
    let finished = record.attempt.as_ref().map(|attempt| attempt.finished.as_str());
    (record.finding.status == State::Done, finished)
}
