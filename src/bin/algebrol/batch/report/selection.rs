//! The jobs of a plan that an export is about.

use algebrol::game::Roles;

use crate::batch::job::{Job, Kind, Start};
use crate::batch::plan::Plan;
use crate::batch::variant::{Game, Variant};
use crate::input::values::{Numbers, parse_heights, parse_piles};

enum Condition {
    Kind(Kind),
    Roles(Roles),
    /// A height, or a pile.
    Size(Numbers),
    /// With the value in its one spelling.
    Switch(&'static str, String),
}

pub struct Selection<'a> {
    pub(super) plan: &'a Plan,
    conditions: Vec<Condition>,
}

impl<'a> Selection<'a> {
    /// The jobs that meet every condition, such as `roles=open`. There is at least one.
    pub fn new(plan: &'a Plan, conditions: &[String]) -> Result<Selection<'a>, String> {
        let read = |text: &String| {
            Condition::read(text, plan.game()).map_err(|why| format!("`{text}`: {why}"))
        };
        let conditions = conditions.iter().map(read).collect::<Result<_, _>>()?;
        let selection = Selection { plan, conditions };
        let is_empty = selection.jobs().next().is_none();
        if is_empty { Err("no job of the plan fits".to_owned()) } else { Ok(selection) }
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job<'a>> + Clone {
        self.plan.jobs().filter(|&job| self.conditions.iter().all(|condition| condition.holds(job)))
    }
}

impl Condition {
    fn read(text: &str, game: Game) -> Result<Condition, String> {
        let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
        let key = key.trim().replace('_', "-");
        if let Some(switch) = game.switches().into_iter().find(|switch| *switch == key) {
            let spelled = Variant::usual(game).with(switch, value)?.get(switch);
            return Ok(Condition::Switch(switch, spelled));
        }
        match (key.as_str(), game) {
            ("kind", _) => {
                let kind = Kind::all(game).iter().find(|kind| kind.name() == value.trim());
                Ok(Condition::Kind(*kind.ok_or("this game has no such kind of job")?))
            }
            ("roles", Game::Algebrol) => {
                value.parse::<Roles>().map(Condition::Roles).map_err(|error| error.to_string())
            }
            ("height", Game::Algebrol) => parse_heights(value).map(Condition::Size),
            ("counters", Game::Parell) => parse_piles(value).map(Condition::Size),
            _ => {
                let own = if game == Game::Parell { "counters" } else { "height, roles" };
                Err(format!("the key is one of kind, {own}, {}", game.switches().join(", ")))
            }
        }
    }

    fn holds(&self, job: Job) -> bool {
        match (self, job.start) {
            (Condition::Kind(kind), _) => job.kind == *kind,
            (Condition::Roles(wanted), Start::Tree { roles, .. }) => roles == *wanted,
            (Condition::Roles(_), Start::Pile { .. }) => false,
            (Condition::Size(sizes), Start::Tree { height, .. }) => sizes.contains(height.into()),
            (Condition::Size(sizes), Start::Pile { counters }) => sizes.contains(counters),
            (Condition::Switch(switch, value), _) => job.variant.get(switch) == *value,
        }
    }
}
