//! A tree as text, Graphviz DOT and SVG.

use algebrol::parell::Player;

use super::grow::Node;
use crate::cli::parell::svg::{self, Svg};
use crate::cli::parell::words;

const BOX_HEIGHT: usize = 42;
const ROW_HEIGHT: usize = 50;
const COLUMN_GAP: usize = 24;

impl Node {
    /// The take, then the pile and the taker's total.
    fn label(&self) -> [String; 2] {
        let Some(step) = self.step else {
            return ["start".to_owned(), format!("pile {}", self.pile)];
        };
        [
            format!("{} takes {}{}", step.player, step.take, if step.mistake { "?" } else { "" }),
            format!("pile {}, total {}", self.pile, step.total),
        ]
    }

    fn ending(&self) -> Option<String> {
        self.over.then(|| words::result(self.winner))
    }

    fn fill(&self) -> &'static str {
        match self.step.map(|step| step.player) {
            None => "#eeeeee",
            Some(Player::First) => "#d6e6fa",
            Some(Player::Second) => "#fde3c4",
        }
    }
}

/// The caption, with a key to the mark on mistakes if there are any.
fn explained(nodes: &[Node], caption: &[String]) -> Vec<String> {
    let has_mistake = nodes.iter().filter_map(|node| node.step).any(|step| step.mistake);
    let key = has_mistake.then(|| "? marks a take that throws away a win or a draw.".to_owned());
    caption.iter().cloned().chain(key).collect()
}

/// Each node's last child, or for a leaf the node itself.
fn last_children(nodes: &[Node]) -> Vec<usize> {
    let mut last: Vec<_> = (0..nodes.len()).collect();
    for node in nodes {
        if let Some(step) = node.step {
            last[step.parent] = node.id;
        }
    }
    last
}

pub fn text(nodes: &[Node], caption: &[String]) -> String {
    let last = last_children(nodes);
    let mut text = explained(nodes, caption).join("\n") + "\n";
    let mut rails = Vec::new();
    for node in nodes {
        text.push('\n');
        if let Some(step) = node.step {
            let is_last = last[step.parent] == node.id;
            rails.truncate(node.depth - 1);
            text.extend(rails.iter().copied());
            text += if is_last { "└─ " } else { "├─ " };
            rails.push(if is_last { "   " } else { "│  " });
        }
        text += &node.label().join(": ");
        if let Some(ending) = node.ending() {
            text += &format!("  [{}]", console::style(ending).bold());
        }
    }
    text
}

pub fn dot(nodes: &[Node], caption: &[String]) -> String {
    let mut text = format!(
        "digraph parell {{\n  graph [label=\"{}\", labelloc=t, ordering=out, fontname=Helvetica];\n  \
         node [shape=box, style=filled, fontname=Helvetica];\n",
        explained(nodes, caption).join("\\n")
    );
    for node in nodes {
        let label: Vec<_> = node.label().into_iter().chain(node.ending()).collect();
        let (id, label, fill) = (node.id, label.join("\\n"), node.fill());
        let border = if node.over { ", peripheries=2" } else { "" };
        text += &format!("  n{id} [label=\"{label}\", fillcolor=\"{fill}\"{border}];\n");
        if let Some(step) = node.step {
            text += &format!("  n{} -> n{id};\n", step.parent);
        }
    }
    text + "}"
}

/// Drawn from left to right, a leaf to a row, so that a large tree grows down the page.
pub fn svg(nodes: &[Node], caption: &[String]) -> String {
    let mut svg = Svg::new(&explained(nodes, caption));
    let widest = nodes.iter().flat_map(Node::label).map(|line| line.len()).max().unwrap_or(0);
    let width = (widest + 2) * svg::CHAR_WIDTH;
    let left = |node: &Node| svg::MARGIN + node.depth * (width + COLUMN_GAP);
    let middles = middles(nodes, svg.bottom() + BOX_HEIGHT / 2);
    for node in nodes {
        let (x, y) = (left(node), middles[node.id]);
        if let Some(step) = node.step {
            svg.link((x - COLUMN_GAP, middles[step.parent]), (x, y));
        }
        svg.cell([x, y - BOX_HEIGHT / 2, width, BOX_HEIGHT], node.fill(), "");
        let [take, state] = node.label();
        svg.text(x + svg::CHAR_WIDTH, y - 9, &take);
        svg.text(x + svg::CHAR_WIDTH, y + 9, &state);
        if let Some(ending) = node.ending() {
            svg.text(x + width + svg::CHAR_WIDTH, y, &ending);
        }
    }
    svg.finish()
}

/// How far down each node is: the leaves in order, a parent between its first and last child.
fn middles(nodes: &[Node], top: usize) -> Vec<usize> {
    let last = last_children(nodes);
    let mut middles = vec![0; nodes.len()];
    for (row, leaf) in nodes.iter().filter(|node| node.over).enumerate() {
        middles[leaf.id] = top + row * ROW_HEIGHT;
    }
    for node in nodes.iter().rev().filter(|node| !node.over) {
        middles[node.id] = middles[node.id + 1].midpoint(middles[last[node.id]]);
    }
    middles
}
