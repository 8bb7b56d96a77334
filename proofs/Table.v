(** A table of labels, as a certificate gives it, and the function that checks its lines.
    TableLemma.v and Safety.v prove what follows if they pass. *)
From Coq Require Import List Bool PArith FMapPositive.
From Algebrol Require Import Game Play Signs Endings.
Import ListNotations.

Definition label := positive.
Notation by_label := PositiveMap.t.

Record promise := {
  its_ends : list ending; is_finished : bool; its_moves : list label; its_drifts : list label }.

(** The labels of an inner cell, by its operator and the labels of its two children. *)
Definition rows := option op -> by_label (by_label (list label)).

Record table := {
  promises : by_label promise;
  leaf : option nat -> list label;
  inner_rows : rows;
  root_rows : rows;
  safe_moving : option side -> list label;
  safe_waiting : option side -> list label }.

(** * Sets of labels *)

Definition member (a : label) := existsb (Pos.eqb a).
Definition subset small large := forallb (fun a => member a large) small.
Definition meets these those := existsb (fun a => member a those) these.
Definition some {A} (items : list A) := match items with [] => false | _ => true end.

Definition look_up {A} (absent : A) a map :=
  match PositiveMap.find a map with Some found => found | None => absent end.
Definition for_each {A} (test : label -> A -> bool) map :=
  forallb (fun entry => test (fst entry) (snd entry)) (PositiveMap.elements map).

Definition same_op a b :=
  match a, b with Some a, Some b => op_beq a b | None, None => true | _, _ => false end.

Definition row (R : rows) o a b := look_up [] b (look_up (PositiveMap.empty _) a (R o)).

Inductive row_line := line (o : option op) (a b : label) (labels : list label).

(** Rows from a certificate's lines. No proof depends on how this is done. *)
Definition index (lines : list row_line) : rows :=
  let collect o := fold_left (fun map '(line written a b labels) =>
    if same_op written o
    then PositiveMap.add a (PositiveMap.add b labels (look_up (PositiveMap.empty _) a map)) map
    else map) lines (PositiveMap.empty _) in
  let '(empty, add, sub) := (collect None, collect (Some Add), collect (Some Sub)) in
  let '(mul, div, pow) := (collect (Some Mul), collect (Some Div), collect (Some Pow)) in
  fun o => match o with
           | None => empty | Some Add => add | Some Sub => sub
           | Some Mul => mul | Some Div => div | Some Pow => pow
           end.

Definition declare (labels : list (label * promise)) :=
  fold_left (fun map '(a, promised) => PositiveMap.add a promised map) labels (PositiveMap.empty _).

(** All that the rows give to children which bear these labels. *)
Definition above R o lefts rights := flat_map (fun a => flat_map (row R o a) rights) lefts.

(** * The checks *)

Definition acceptable game (to_win : bool) me s :=
  match me with
  | Some mine =>
      if to_win then same_side (winner game s) (Some mine)
      else negb (same_side (winner game s) (Some (other mine)))
  | None => negb to_win
  end.

Section Checks.
  Variables (game : rules) (T : table).

  Definition promise_of a := look_up (Build_promise [] false [] []) a (promises T).
  Definition ends a := its_ends (promise_of a).
  Definition finished a := is_finished (promise_of a).
  Definition moves a := its_moves (promise_of a).
  Definition drifts a := its_drifts (promise_of a).

  (** The full rule: a full tree that bears [a] bears these labels too. *)
  Definition once_full a :=
    filter (fun c => finished c && forallb (covers (ends c)) (ends a))
      (map fst (PositiveMap.elements (promises T))).

  (** Drift, where each kind of move gives the labels of one list in [after]. *)
  Definition drifts_within L after := forallb (fun labels => meets labels (drifts L)) after.

  Definition digit_passes d L := covers (ends L) (of_digit d).

  Definition empty_leaf_passes L :=
    let after := map (fun d => leaf T (Some d)) (digits game) in
    negb (finished L) && subset (moves L) (concat after) && implb (some (drifts L)) (drifts_within L after).

  Section Row.
    Variables (top : list op) (R : rows) (o : option op) (a b L : label).

    Definition fillings := match o with None => map Some top | Some _ => [] end.

    Definition end_passes :=
      match o with Some o => ends_within game o (ends a) (ends b) (ends L) | None => true end.

    Definition may_be (is_full : bool) c := if is_full then some (ends c) else negb (finished c).
    Definition known (is_full : bool) c := if is_full then c :: once_full c else [c].
    Definition moves_if (is_full : bool) c := if is_full then [] else moves c.

    (** The labels that one move gives, in one case of which children are full. *)
    Definition within_reach left_full right_full :=
      let lefts := known left_full a in
      let rights := known right_full b in
      flat_map (fun filled => above R filled lefts rights) fillings
      ++ above R o (moves_if left_full a) rights
      ++ above R o lefts (moves_if right_full b).

    Definition move_passes left_full right_full :=
      let unfinished := if o then negb (left_full && right_full) else true in
      if unfinished && may_be left_full a && may_be right_full b
      then subset (moves L) (within_reach left_full right_full) else true.

    Definition is_watched c := finished c || some (drifts c).

    Definition drift_passes :=
      is_watched a && is_watched b
      && drifts_within L (map (fun filled => row R filled a b) fillings)
      && drifts_within L (map (fun d => row R o d b) (drifts a))
      && drifts_within L (map (fun d => row R o a d) (drifts b)).

    Definition row_passes :=
      negb (finished L) && end_passes
      && forallb (fun left_full => forallb (move_passes left_full) [false; true]) [false; true]
      && implb (some (drifts L)) drift_passes.
  End Row.

  Definition rows_pass top (R : rows) :=
    forallb (fun o => for_each (fun a => for_each (fun b => forallb (row_passes top R o a b))) (R o))
      [None; Some Add; Some Sub; Some Mul; Some Div; Some Pow].

  Definition lines_pass :=
    forallb (fun d => forallb (digit_passes d) (leaf T (Some d))) (digits game)
    && forallb empty_leaf_passes (leaf T None)
    && rows_pass (ops game) (inner_rows T)
    && rows_pass (root_ops game) (root_rows T).

  (** The [safe] lines, for a player who plays to win, or else not to lose. *)
  Section Safe.
    Variables (to_win : bool) (me : option side).

    Definition ends_well L := forallb (acceptable game to_win me) (flat_map signs_in (ends L)).

    Definition can_claim labels :=
      if me then false else existsb (fun s => meets labels (safe_waiting T (Some s))) [Positive; Negative].

    Definition moving_passes L :=
      ends_well L && (meets (moves L) (safe_waiting T me) || can_claim [L]).

    Definition answers_claims L :=
      if me then true else forallb (fun s => meets (moves L) (safe_waiting T (Some s))) [Positive; Negative].

    Definition waiting_passes L :=
      ends_well L && some (drifts L) && subset (drifts L) (safe_moving T me) && answers_claims L.
  End Safe.

  Definition safe_lines_pass to_win :=
    forallb (fun me => forallb (moving_passes to_win me) (safe_moving T me)
                       && forallb (waiting_passes to_win me) (safe_waiting T me))
      [None; Some Positive; Some Negative].
End Checks.

(** * The same, as propositions *)

Lemma member_sound a labels : member a labels = true -> In a labels.
Proof. now intros (? & ? & ->%Pos.eqb_eq)%existsb_exists. Qed.

Lemma subset_sound small large : subset small large = true -> incl small large.
Proof. intros test a I. apply member_sound, (all_pass test a I). Qed.

Lemma meets_sound these those : meets these those = true -> exists a, In a these /\ In a those.
Proof. intros (a & ? & ?%member_sound)%existsb_exists. eauto. Qed.

Lemma in_above R o lefts rights L :
  In L (above R o lefts rights) -> exists a b, In a lefts /\ In b rights /\ In L (row R o a b).
Proof. intros (a & ? & (b & ? & ?)%in_flat_map)%in_flat_map. eauto. Qed.

Lemma rows_pass_sound game T top R o a b L :
  rows_pass game T top R = true -> In L (row R o a b) -> row_passes game T top R o a b L = true.
Proof.
  intro test. apply all_pass with (x := o) in test; [|destruct o as [[]|]; simpl; tauto].
  unfold row, look_up.
  destruct (PositiveMap.find a (R o)) as [by_right|] eqn:A; [|now rewrite PositiveMap.gempty].
  destruct (PositiveMap.find b by_right) as [labels|] eqn:B; [|easy].
  apply PositiveMap.elements_correct in A, B. exact (all_pass (all_pass (all_pass test _ A) _ B) L).
Qed.
