//! What effort, threads and memory may change, and what they may not.

use super::*;

/// A win that takes some thousands of steps.
fn middle_game() -> Position {
    let board = "(((2?8)-(6?_))?((3-_)?(8?_)))?(((6?1)?(_?_))+((1*7)?(_-9)))".parse().unwrap();
    Position::with_mover(board, Side::Positive)
}

fn timed_steps(library: &Library, position: &Position) -> (Bounds, u64) {
    let control = distant_limit();
    let reached = Inquiry::new(library, &control).judge(position, Bounds::ANY, Effort::Unlimited);
    (reached.proven, control.progress().nodes)
}

#[test]
fn a_timed_search_goes_on_in_the_last_table_for_the_same_stakes() {
    let (rules, position) = (Rules::default(), middle_game());
    let library = Library::new(independent(rules), MEMORY);
    let (won, steps) = timed_steps(&library, &position);
    assert!(won == Bounds::exactly(Outcome::Win) && steps > 0);
    assert_eq!(timed_steps(&library, &position), (won, 0));

    let zero = Position::with_mover("((1-1)*(_+_))*((1+1)+(1+1))".parse().unwrap(), Side::Positive);
    let awarded = Stakes::of_rules(&rules.with(Switch::OnZero, "negative").unwrap());
    assert_eq!(timed_steps(&library, &zero).0.value(), Some(Outcome::Draw));
    assert_eq!(timed_steps(&library.for_stakes(&awarded), &zero).0.value(), Some(Outcome::Loss));
}

#[test]
fn a_contradicted_table_is_not_kept() {
    let (library, position) = (Library::new(independent(Rules::default()), MEMORY), middle_game());
    let (control, lost) = (distant_limit(), Bounds::exactly(Outcome::Loss));
    let mut misled = Inquiry::new(&library, &control);
    misled.learn(position.clone(), lost);
    let found = misled.judge(&position, Bounds::at_least(Outcome::Draw), Effort::Unlimited);
    assert_eq!(found.obstacle, Some(Obstacle::Contradiction));
    drop(misled);
    assert_eq!(timed_steps(&library, &position).0.value(), Some(Outcome::Win));
}

#[test]
fn a_table_that_is_forgotten_while_in_use_is_not_kept() {
    let (library, position) = (Library::new(independent(Rules::default()), MEMORY), middle_game());
    let control = distant_limit();
    timed_steps(&library, &position);
    let holder = Inquiry::new(&library, &control);
    library.forget_table();
    drop(holder);
    assert!(timed_steps(&library, &position).1 > 0);
    assert_eq!(timed_steps(&library, &position).1, 0);
}

#[test]
fn a_panic_leaves_no_table() {
    let (library, position) = (Library::new(independent(Rules::default()), MEMORY), middle_game());
    timed_steps(&library, &position);
    let panicked = std::panic::catch_unwind(|| {
        let control = distant_limit();
        let _holder = Inquiry::new(&library, &control);
        panic!("in the middle of a question");
    });
    assert!(panicked.is_err());
    assert!(timed_steps(&library, &position).1 > 0);
}

#[test]
fn a_table_is_kept_only_in_half_of_the_memory() {
    let (rules, position, control) =
        (independent(Rules::default()), middle_game(), distant_limit());
    let library = Library::new(rules, MEMORY);
    for (charge, is_kept) in [(0, true), (MEMORY / 2, false)] {
        timed_steps(&library, &position);
        let search = library.search(&control);
        search.graph().account.charge(charge as usize);
        library.keep_table(&search);
        drop(search);
        assert_eq!(timed_steps(&library, &position).1 == 0, is_kept);
    }
}

#[test]
fn a_table_serves_one_inquiry_at_a_time_and_its_own_forest_only() {
    let (library, position) = (Library::new(independent(Rules::default()), MEMORY), middle_game());
    let control = distant_limit();
    timed_steps(&library, &position);
    let holder = Inquiry::new(&library, &control);
    assert!(timed_steps(&library, &position).1 > 0);

    library.clear();
    drop(library.search(&control));
    drop(holder);
    assert_eq!(library.search(&control).graph().steps(), 0);
}

#[test]
fn a_fixed_effort_takes_the_same_steps_whatever_was_asked_before() {
    let (rules, mut rng) = (Rules::default(), Rng::with_seed(8));
    let steps = |library: &Library| {
        let control = Control::default();
        let reached = Inquiry::new(library, &control).judge(&middle_game(), Bounds::ANY, PLENTY);
        (reached.proven, control.progress().nodes)
    };
    let used = Library::new(independent(rules), MEMORY);
    for _ in 0..30 {
        judge(&used, &random_position(&mut rng, &rules, 4, 11), Effort::Steps(2_000));
    }
    timed_steps(&used, &middle_game());
    let fresh = steps(&Library::new(independent(rules), MEMORY));
    assert!(fresh.0.value().is_some() && fresh.1 > 500, "{fresh:?}");
    assert_eq!([steps(&used), steps(&used)], [fresh; 2]);
}

#[test]
fn more_effort_never_proves_less_and_each_limit_is_named() {
    let (rules, position) = (Rules::default(), middle_game());
    let library = Library::new(independent(rules), MEMORY);
    let mut before = judge(&library, &position, Effort::Steps(0));
    assert_eq!(before.obstacle, Some(Obstacle::Halted(Halt::Effort)));
    for steps in [10, 100, 1_000, 10_000, 1_000_000] {
        let now = judge(&library, &position, Effort::Steps(steps));
        assert_eq!(now.proven.checked_and(before.proven), Some(now.proven));
        before = now;
    }
    assert_eq!((before.proven.value(), before.obstacle), (Some(Outcome::Win), None));

    let cramped = judge(&Library::new(independent(rules), 1 << 20), &position, Effort::Unlimited);
    assert_eq!(cramped.obstacle, Some(Obstacle::Halted(Halt::Memory)));
    let late = Control::with_time_limit(Duration::ZERO);
    let stopped = Inquiry::new(&library, &late).judge(&position, Bounds::ANY, Effort::Unlimited);
    assert_eq!(stopped.obstacle, Some(Obstacle::Halted(Halt::Stopped)));
}

#[test]
fn threads_and_memory_change_no_winner() {
    let (rules, mut rng) = (Rules::default(), Rng::with_seed(9));
    let (roomy, cramped) =
        (Library::new(independent(rules), MEMORY), Library::new(independent(rules), 6 << 20));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let mut solved = 0;
    for _ in 0..60 {
        let position = random_position(&mut rng, &rules, 4, 10);
        let Some(outcome) = judge(&roomy, &position, Effort::Steps(20_000)).proven.value() else {
            continue;
        };
        assert_eq!(
            pool.install(|| judge(&roomy, &position, Effort::Unlimited)).proven.value(),
            Some(outcome)
        );
        let within = pool.install(|| judge(&cramped, &position, Effort::Unlimited)).proven;
        assert!(within.contains(outcome), "{}", position.board());
        solved += usize::from(within.value().is_some());
    }
    assert!(solved > 40, "{solved}");
}
