(** Every statement of Game.v, with its proof. *)
From Algebrol Require Import Game Play Signs Pairing ThreeLabels Mirror SignedSums Halves.

Theorem theorems :
  one_result /\ default_game /\ pairing /\ pairing_without_zero /\ three_labels /\
  mirror /\ open_mirror /\ signed_sums /\ halves /\ left_sign_suffices.
Proof.
  repeat apply conj.
  - exact one_result_proof.
  - exact default_game_proof.
  - exact pairing_proof.
  - exact pairing_without_zero_proof.
  - exact three_labels_proof.
  - exact mirror_proof.
  - exact open_mirror_proof.
  - exact signed_sums_proof.
  - exact halves_proof.
  - exact left_sign_suffices_proof.
Qed.
