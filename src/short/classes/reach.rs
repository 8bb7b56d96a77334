//! The subtrees of one height that play can reach from a board.
//!
//! Whatever follows a reached subtree is reached too. So classes of these alone are complete, and
//! nothing that is built on them needs to know that other subtrees exist.

use super::graph::{Class, Graph};
use crate::game::OpSet;
use crate::number::Op;

/// A subtree above the leaves, by its top cell and its children's classes.
#[derive(Clone, Copy)]
pub struct Member {
    pub top: Option<Op>,
    pub left: Class,
    pub right: Class,
}

/// All that can follow one subtree.
struct Cone {
    tops: Vec<Option<Op>>,
    /// By class, whether the child can become it.
    lefts: Vec<bool>,
    rights: Vec<bool>,
}

pub struct Reach<'a> {
    children: &'a Graph,
    /// The operators in order, then the empty cell.
    tops: Vec<Option<Op>>,
    cones: Vec<Cone>,
}

impl<'a> Reach<'a> {
    pub fn new(origins: &[Member], children: &'a Graph, ops: OpSet) -> Reach<'a> {
        let tops: Vec<_> = ops.iter().map(Some).chain([None]).collect();
        let cone = |origin: &Member| Cone {
            tops: if origin.top.is_some() { vec![origin.top] } else { tops.clone() },
            lefts: children.following(origin.left),
            rights: children.following(origin.right),
        };
        let cones = origins.iter().map(cone).collect();
        Reach { children, tops, cones }
    }

    /// The members with `empties` empty cells, by top, then left class, then right class.
    pub fn layer(&self, empties: usize) -> Vec<Member> {
        let (children, mut members) = (self.children, Vec::new());
        for &top in &self.tops {
            for left in 0..children.len() as Class {
                let used = usize::from(top.is_none()) + children.empties(left);
                let rest = empties.checked_sub(used).filter(|&rest| rest <= children.cells());
                let Some(rest) = rest else { continue };
                let rights = self.rights(top, left);
                if !rights.is_empty() {
                    let is_reached = |&right: &Class| rights.iter().any(|set| set[right as usize]);
                    let reached = children.layer(rest).filter(is_reached);
                    members.extend(reached.map(|right| Member { top, left, right }));
                }
            }
        }
        members
    }

    /// The sets of right children that go with this top and left child.
    fn rights(&self, top: Option<Op>, left: Class) -> Vec<&[bool]> {
        let fits = |cone: &&Cone| cone.lefts[left as usize] && cone.tops.contains(&top);
        self.cones.iter().filter(fits).map(|cone| &cone.rights[..]).collect()
    }

    /// The number of members or more, but no more than there are over these children.
    pub fn size(&self) -> u64 {
        let count = |set: &[bool]| set.iter().filter(|&&is_in| is_in).count();
        let size = |cone: &Cone| cone.tops.len() * count(&cone.lefts) * count(&cone.rights);
        let all = self.tops.len() * self.children.len().pow(2);
        self.cones.iter().map(size).sum::<usize>().min(all) as u64
    }
}
