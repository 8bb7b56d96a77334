(** The table lemma: if the lines of a table pass, every tree keeps the promises of every label
    that it bears. The tree may have any shape. *)
From Coq Require Import Reals List Bool.
From Algebrol Require Import Game Play Signs Endings Table.
Import ListNotations.

Section TableLemma.
  Variables (game : rules) (T : table).
  Notation ends := (ends T).
  Notation finished := (finished T).
  Notation moves := (moves T).
  Notation drifts := (drifts T).

  (** [R] are the rows for the top cell. *)
  Inductive bears (R : rows) : tree -> label -> Prop :=
  | by_digit d L : In d (digits game) -> In L (leaf T (Some d)) -> bears R (Leaf (Some d)) L
  | by_empty_leaf L : In L (leaf T None) -> bears R (Leaf None) L
  | by_row o l r a b L : bears (inner_rows T) l a -> bears (inner_rows T) r b -> In L (row R o a b) ->
      bears R (Node o l r) L
  | by_full_rule t a L : full t -> bears R t a -> In L (once_full T a) -> bears R t L.
  Hint Constructors bears : core.

  (** [top] are the operators for the top cell. *)
  Record keeps top R t L : Prop := {
    keeps_end : full t -> fits_any (value game t) (ends L);
    keeps_finished : finished L = true -> full t;
    keeps_move : ~ full t -> forall M, In M (moves L) -> exists u, write game top t u /\ bears R u M;
    keeps_drift : some (drifts L) = true ->
      forall u, write game top t u -> exists D, In D (drifts L) /\ bears R u D }.

  Lemma full_keeps top R t L : full t -> fits_any (value game t) (ends L) -> keeps top R t L.
  Proof. split; try easy. now intros _ u ?%write_unfinished. Qed.

  Lemma drifts_within_sound {A} L (labels : A -> list label) kinds x :
    drifts_within T L (map labels kinds) = true -> In x kinds -> exists D, In D (labels x) /\ In D (drifts L).
  Proof. intros test I. apply meets_sound, (all_pass test), in_map, I. Qed.

  Lemma empty_leaf_keeps top R L : empty_leaf_passes game T L = true -> keeps top R (Leaf None) L.
  Proof.
    intros ((unfinished & reach)%andb_prop & drift)%andb_prop. split.
    - easy.
    - intro F. now rewrite F in unfinished.
    - intros _ M I. apply (subset_sound _ _ reach) in I. rewrite <- flat_map_concat_map in I.
      apply in_flat_map in I as (d & ? & ?). exists (Leaf (Some d)). auto.
    - intros watched u W. rewrite watched in drift. inversion W as [d allowed | | |].
      destruct (drifts_within_sound _ _ _ _ drift allowed) as (D & ? & ?). eauto.
  Qed.

  (** A labelled child that is known to keep its promises: the hypothesis of the induction. *)
  Definition child t a := bears (inner_rows T) t a /\ keeps (ops game) (inner_rows T) t a.
  Definition is_full t := holes t =? 0.

  Lemma is_full_spec t : reflect (full t) (is_full t).
  Proof. apply Nat.eqb_spec. Qed.

  Lemma child_may_be t a : child t a -> may_be T (is_full t) a = true.
  Proof.
    intros (_ & K). destruct (is_full_spec t) as [F | N]; simpl.
    - destruct (keeps_end _ _ _ _ K F) as (e & ? & _). now destruct (ends a).
    - destruct (finished a) eqn:F; trivial. now apply K in F.
  Qed.

  Lemma child_known t a c : child t a -> In c (known T (is_full t) a) -> bears (inner_rows T) t c.
  Proof. intros (? & _). destruct (is_full_spec t); intros [<- | ?]; eauto. easy. Qed.

  Lemma child_moves t a M : child t a -> In M (moves_if T (is_full t) a) ->
    exists u, write game (ops game) t u /\ bears (inner_rows T) u M.
  Proof. intros (_ & K). destruct (is_full_spec t); [easy | now apply K]. Qed.

  Lemma child_drifts t a u : child t a -> is_watched T a = true -> write game (ops game) t u ->
    exists D, In D (drifts a) /\ bears (inner_rows T) u D.
  Proof.
    intros (_ & K) [F | watched]%orb_prop W; [|now apply K].
    apply K in F. now apply write_unfinished in W.
  Qed.

  Section Row.
    Variables (top : list op) (R : rows) (o : option op) (l r : tree) (a b L : label).
    Hypotheses (left_child : child l a) (right_child : child r b).

    Lemma within_reach_sound M : In M (within_reach T top R o a b (is_full l) (is_full r)) ->
      exists u, write game top (Node o l r) u /\ bears R u M.
    Proof.
      pose proof (fun c => child_known l a c left_child). pose proof (fun c => child_known r b c right_child).
      intros [here | [on_left | on_right]%in_app_or]%in_app_or.
      - destruct o; [easy|]. apply in_flat_map in here as (? & (new & <- & ?)%in_map_iff & I).
        apply in_above in I as (? & ? & ? & ? & ?). exists (Node (Some new) l r). eauto 7.
      - apply in_above in on_left as (a' & ? & I & ? & ?).
        destruct (child_moves l a a' left_child I) as (l' & ? & ?). exists (Node o l' r). eauto 7.
      - apply in_above in on_right as (? & b' & ? & I & ?).
        destruct (child_moves r b b' right_child I) as (r' & ? & ?). exists (Node o l r'). eauto 7.
    Qed.

    Lemma move_passes_sound : move_passes T top R o a b L (is_full l) (is_full r) = true ->
      ~ full (Node o l r) -> incl (moves L) (within_reach T top R o a b (is_full l) (is_full r)).
    Proof.
      unfold move_passes. rewrite (child_may_be _ _ left_child), (child_may_be _ _ right_child), full_node.
      intros test unfinished. apply subset_sound.
      destruct o; trivial. destruct (is_full_spec l), (is_full_spec r); trivial. now destruct unfinished.
    Qed.

    Lemma drift_passes_sound u : drift_passes T top R o a b L = true -> write game top (Node o l r) u ->
      exists D, In D (drifts L) /\ bears R u D.
    Proof.
      intros ((((watch_l & watch_r)%andb_prop & here)%andb_prop & on_left)%andb_prop & on_right)%andb_prop W.
      pose proof (proj1 left_child). pose proof (proj1 right_child).
      inversion W as [| new ? ? allowed | ? ? l' ? inside | ? ? ? r' inside]; subst.
      - destruct (drifts_within_sound _ _ _ _ here (in_map Some _ _ allowed)) as (D & ? & ?). eauto.
      - destruct (child_drifts _ _ _ left_child watch_l inside) as (a' & I & ?).
        destruct (drifts_within_sound _ _ _ _ on_left I) as (D & ? & ?). eauto.
      - destruct (child_drifts _ _ _ right_child watch_r inside) as (b' & I & ?).
        destruct (drifts_within_sound _ _ _ _ on_right I) as (D & ? & ?). eauto.
    Qed.

    Lemma row_keeps : row_passes game T top R o a b L = true -> keeps top R (Node o l r) L.
    Proof.
      intros (((unfinished & ending)%andb_prop & reach)%andb_prop & drift)%andb_prop. split.
      - intros (? & ? & ?)%full_node. destruct o; [|easy].
        apply (ends_within_sound _ _ _ _ _ _ _ ending); [now apply left_child | now apply right_child].
      - intro F. now rewrite F in unfinished.
      - assert (either : forall x, In x [false; true]) by (intros []; simpl; auto).
        intros N M I. apply within_reach_sound, move_passes_sound; trivial.
        exact (all_pass (all_pass reach _ (either _)) _ (either _)).
      - intros watched u. rewrite watched in drift. now apply drift_passes_sound.
    Qed.
  End Row.

  Theorem table_lemma t L : lines_pass game T = true ->
    bears (root_rows T) t L -> keeps (root_ops game) (root_rows T) t L.
  Proof.
    intros (((digits_pass & empty_passes)%andb_prop & inner_pass)%andb_prop & root_pass)%andb_prop B.
    revert root_pass. generalize (root_ops game) as top.
    induction B as [R d L allowed I | R L I | R o l r a b L | R t a L F _ IH I]; intros top passes.
    - apply full_keeps; [reflexivity|].
      apply (covers_sound _ _ _ (all_pass (all_pass digits_pass d allowed) L I)), fits_digit.
    - apply empty_leaf_keeps, (all_pass empty_passes L I).
    - apply row_keeps with a b; [split; auto .. | now apply rows_pass_sound].
    - apply full_keeps; trivial. apply filter_In in I as (_ & (_ & wider)%andb_prop).
      destruct (keeps_end _ _ _ _ (IH top passes) F) as (e & E & ?).
      now apply (covers_sound _ e _ (all_pass wider e E)).
  Qed.
End TableLemma.
