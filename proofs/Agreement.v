(** What it means for the game of Game.v to agree with an answer of [algebrol eval], and a test for
    it. The script scripts/coq/write_samples.py asks for the answers and runs the test on them. *)
From Coq Require Import Reals QArith Qreals List Bool.
From Algebrol Require Import Game Signs Exact.

Record answer := { board : tree; its_value : option Q; its_sign : sign; its_winner : option side }.

Definition agrees game a :=
  value game (board a) = option_map Q2R (its_value a) /\
  sign_of (value game (board a)) = its_sign a /\
  winner game (its_sign a) = its_winner a.

Definition test_answer game a :=
  match evaluate game (board a), its_value a with
  | Rational x, Some y => Qeq_bool x y && sign_beq (exact_sign y) (its_sign a)
  | NoValue, None => sign_beq Undefined (its_sign a)
  | _, _ => false
  end && same_side (winner game (its_sign a)) (its_winner a).

Theorem test_answers game answers : forallb (test_answer game) answers = true -> Forall (agrees game) answers.
Proof.
  rewrite forallb_forall, Forall_forall. intros tested a listed.
  destruct (andb_prop _ _ (tested a listed)) as (same & ?%same_side_sound).
  pose proof (evaluate_sound game (board a)) as E. unfold agrees.
  destruct (evaluate game (board a)), (its_value a); try discriminate; rewrite E.
  - apply andb_prop in same as (->%Qeq_bool_eq%Qeq_eqR & ?%internal_sign_dec_bl).
    now rewrite exact_sign_sound.
  - now apply internal_sign_dec_bl in same.
Qed.
