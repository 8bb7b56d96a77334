use super::*;

fn layer_sizes(graph: &Graph) -> Vec<usize> {
    (0..=graph.cells()).map(|empties| graph.layer(empties).len()).collect()
}

#[test]
fn the_default_halves_fall_into_the_known_classes() {
    let classes = Classes::build(&Rules::default(), 2);
    let Coarse { kinds, signs } = classes.coarse();
    assert_eq!(layer_sizes(classes.graph()), [37753, 159793, 164181, 65215, 12160, 1150, 55, 1]);
    assert_eq!(layer_sizes(&signs.graph), [4, 15, 353, 6627, 8273, 1091, 55, 1]);
    assert_eq!(layer_sizes(&kinds.graph), [8, 202, 15772, 43198, 11816, 1150, 55, 1]);
    let edges = [classes.graph(), &signs.graph, &kinds.graph].map(Graph::edge_count);
    assert_eq!(edges, [4_725_400, 272_860, 1_148_407]);
    assert_eq!(classes.sizes().iter().sum::<u64>(), 3_162_456);
}
