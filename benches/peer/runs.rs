//! Timing either solver, in this process or in a new one for each position.

use std::process::Command;
use std::time::{Duration, Instant};

use algebrol::Control;
use algebrol::game::{Board, Outcome, Position, Rules, Side};
use algebrol::solver::{Detail, Solver};

use crate::adapter::Peer;
use crate::settings::Settings;

/// The first argument of a cold process.
pub const COLD: &str = "--cold";

pub struct Question {
    pub board: Board,
    pub mover: Side,
    pub limit: Duration,
}

#[derive(Clone, Copy)]
pub struct Run {
    /// `None` if the time ran out.
    pub outcome: Option<Outcome>,
    pub time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrant {
    Algebrol,
    Minimax(Settings),
}

#[derive(Clone, Copy, Debug)]
pub enum Process {
    /// One solver answers every question, and setting up its tables is timed apart.
    Warm,
    /// Each question has a process, which is timed from its start to its exit.
    Cold,
}

type Solve = Box<dyn FnMut(&Question) -> Option<Outcome>>;

impl Entrant {
    fn start(self, process: Process) -> Solve {
        if let Entrant::Minimax(settings) = self {
            let mut peer = Peer::new(settings);
            return Box::new(move |it| peer.solve(&it.board, it.mover, it.limit));
        }
        let solver = Solver::new(Rules::default());
        if let Process::Warm = process {
            solver.prepare(3, &Control::default()).expect("room for the tables");
        }
        Box::new(move |it| {
            let position = Position::with_mover(it.board.clone(), it.mover);
            let control = Control::with_time_limit(it.limit);
            let answer = solver.solve(&position, Detail::Winner, &control).expect("a legal board");
            answer.verdict.bounds().value()
        })
    }

    /// What a warm solver spends before its first question.
    pub fn set_up_time(self) -> Duration {
        let started = Instant::now();
        let _solver = self.start(Process::Warm);
        started.elapsed()
    }

    /// Each question is answered only when its run is asked for.
    pub fn runs(self, process: Process, questions: &[Question]) -> impl Iterator<Item = Run> {
        let mut solve = match process {
            Process::Warm => self.start(process),
            Process::Cold => {
                let all = Settings::all();
                let place = all.iter().position(|&it| self == Entrant::Minimax(it));
                Box::new(move |question: &Question| ask_cold(place, question))
            }
        };
        questions.iter().map(move |question| {
            let started = Instant::now();
            let outcome = solve(question);
            Run { outcome, time: started.elapsed() }
        })
    }
}

/// Asks the peer with the settings at this place among all, or else `algebrol`.
fn ask_cold(settings: Option<usize>, question: &Question) -> Option<Outcome> {
    let Question { board, mover, limit } = question;
    let output = Command::new(std::env::current_exe().expect("the benchmark's own path"))
        .args([COLD, &board.compact(), &mover.to_string(), &limit.as_secs_f64().to_string()])
        .args(settings.map(|place| place.to_string()))
        .output()
        .expect("a new process");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Outcome::ALL.iter().copied().find(|it| format!("{it:?}").as_bytes() == output.stdout)
}

/// The other end of [`ask_cold`], given the arguments after [`COLD`].
pub fn answer_cold(words: &[String]) {
    let question = Question {
        board: words[0].parse().expect("a board"),
        mover: words[1].parse().expect("a side"),
        limit: Duration::from_secs_f64(words[2].parse().expect("seconds")),
    };
    let entrant = match words.get(3) {
        Some(place) => Entrant::Minimax(Settings::all()[place.parse::<usize>().expect("a place")]),
        None => Entrant::Algebrol,
    };
    if let Some(outcome) = entrant.start(Process::Cold)(&question) {
        print!("{outcome:?}");
    }
}
