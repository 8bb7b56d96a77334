//! Every value up to height 2, in order.
