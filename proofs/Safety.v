(** From a table to a strategy: play alternates between the labels that are safe when moving and
    those that are safe when waiting, until the tree is full. *)
From Coq Require Import Reals List Bool.
From Algebrol Require Import Game Play Signs Endings Table TableLemma.
Import ListNotations.

Definition aim game (to_win : bool) := if to_win then wins game else does_not_lose game.

Lemma acceptable_sound game to_win me v :
  acceptable game to_win me (sign_of v) = true -> aim game to_win me v.
Proof.
  destruct to_win, me as [[]|]; simpl; unfold does_not_lose; simpl; try easy;
    now destruct (winner game (sign_of v)) as [[]|].
Qed.

Section Safety.
  Variables (game : rules) (T : table) (to_win : bool).
  Hypothesis lines : lines_pass game T = true.
  Hypothesis safe_lines : safe_lines_pass game T to_win = true.
  Notation bears := (bears game T (root_rows T)).
  Notation moving := (moving game false (aim game to_win)).
  Notation waiting := (waiting game false (aim game to_win)).

  Lemma safe_line me L :
    (In L (safe_moving T me) -> moving_passes game T to_win me L = true) /\
    (In L (safe_waiting T me) -> waiting_passes game T to_win me L = true).
  Proof.
    assert (listed : In me [None; Some Positive; Some Negative]) by (destruct me as [[]|]; simpl; auto).
    destruct (andb_prop _ _ (all_pass safe_lines me listed)). split; now apply all_pass.
  Qed.

  Lemma ends_well_sound me t L : bears t L -> ends_well game T to_win me L = true -> full t ->
    aim game to_win me (value game t).
  Proof.
    intros K%table_lemma test F; trivial. destruct (keeps_end _ _ _ _ _ _ K F) as (e & I & E%signs_in_sound).
    apply acceptable_sound, (all_pass test), in_flat_map. eauto.
  Qed.

  Definition waits_safely t := forall me L, bears t L -> In L (safe_waiting T me) -> waiting me t.
  Definition moves_safely t := forall me L, bears t L -> In L (safe_moving T me) -> moving me t.

  Lemma promised_move me t L : (forall u, move game t u -> waits_safely u) ->
    bears t L -> ~ full t -> meets (moves T L) (safe_waiting T me) = true -> moving me t.
  Proof.
    intros later K%table_lemma N (M & I & safe)%meets_sound; trivial.
    destruct (keeps_move _ _ _ _ _ _ K N M I) as (u & W & B).
    apply moving_writes with u; trivial. exact (later u W me M B safe).
  Qed.

  Lemma claim me t labels : waits_safely t -> (forall L, In L labels -> bears t L) -> ~ full t ->
    can_claim T me labels = true -> moving me t.
  Proof.
    intros waits borne N. destruct me; [easy|].
    intros (s & _ & (L & ? & ?)%meets_sound)%existsb_exists. apply moving_claims with s; eauto.
  Qed.

  Theorem safe_labels t : waits_safely t /\ moves_safely t.
  Proof.
    induction t as [t IH] using by_holes.
    assert (later : forall u, move game t u -> waits_safely u /\ moves_safely u)
      by (intros; apply IH; fewer_holes).
    assert (waits : waits_safely t).
    { intros me L B (((ending & watched)%andb_prop & drift)%andb_prop & claims)%safe_line%andb_prop.
      destruct (full_or_not t); [apply waiting_ends; eauto using ends_well_sound|].
      apply waiting_answers; try easy.
      - intros u M. pose proof (table_lemma _ _ _ _ lines B) as K.
        destruct (keeps_drift _ _ _ _ _ _ K watched u M) as (D & I & ?).
        apply (proj2 (later u M) me D); trivial. now apply (subset_sound _ _ drift).
      - intros -> s. apply promised_move with L; trivial; [apply later|].
        apply (all_pass claims). destruct s; simpl; auto. }
    split; trivial. intros me L B (ending & way)%safe_line%andb_prop.
    destruct (full_or_not t); [apply moving_ends; eauto using ends_well_sound|].
    apply orb_prop in way as [by_move | by_claim].
    - apply promised_move with L; trivial. apply later.
    - apply claim with [L]; trivial. now intros ? [<- | []].
  Qed.
End Safety.
