//! Discovery with every written vocabulary and lemma switched off.

use std::fs;

use super::Discovered;
use crate::game::{Board, Bounds, Position, Roles, Rules, Switch, Winner};
use crate::{Control, Stopped};

fn winner(rules: &Rules, roles: Roles, control: &Control) -> Result<Option<Winner>, Stopped> {
    let start = Position::new(Board::empty(4).unwrap(), roles);
    let mut found = Discovered::beyond(Bounds::ANY);
    found.search(&rules.plain().unwrap(), &start, roles, control)?;
    Ok(found.bounds.value().map(|value| start.turn().winner(value)))
}

#[test]
fn the_default_game_is_discovered() {
    let found = |roles| winner(&Rules::default(), roles, &Control::default());
    assert_eq!(found(Roles::PositiveFirst), Ok(Some(Winner::Positive)));
    assert_eq!(found(Roles::NegativeFirst), Ok(Some(Winner::Draw)));
    assert_eq!(found(Roles::Open), Ok(Some(Winner::Draw)));
}

#[test]
fn equal_digits_stand_in_for_a_missing_zero() {
    let rules = Rules::default().with(Switch::Digits, "1-9").unwrap();
    let found = |roles| winner(&rules, roles, &Control::default());
    assert_eq!(found(Roles::PositiveFirst), Ok(Some(Winner::Positive)));
    assert_eq!(found(Roles::NegativeFirst), Ok(Some(Winner::Draw)));
}

#[test]
fn a_stop_ends_discovery() {
    let control = Control::default();
    control.stop();
    assert_eq!(winner(&Rules::default(), Roles::Open, &control), Err(Stopped));
}

#[test]
#[ignore = "takes several seconds"]
fn most_of_the_atlas_is_discovered() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/results/atlas/every-height.csv");
    let text = fs::read_to_string(path).unwrap();
    let mut rows = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let mut settled = 0;
    for row in rows {
        let mut rules = Rules::default();
        for (switch, value) in header.iter().zip(&row).skip(1).take(7) {
            let switch = switch.replace('_', "-").parse().unwrap();
            rules = rules.with(switch, value.trim_matches(['{', '}'])).unwrap();
        }
        let (roles, at_height_3) = (row[0].parse().unwrap(), row[10]);
        if let Some(winner) = winner(&rules, roles, &Control::default()).unwrap() {
            assert_eq!(winner.name(), at_height_3, "{rules} {roles}");
            settled += 1;
        }
    }
    assert_eq!(settled, 291);
}
