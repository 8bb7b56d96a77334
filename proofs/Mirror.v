(** Two strategies that answer each move in the twin cell of the other half. *)
From Coq Require Import Reals Lra List.
From Algebrol Require Import Game Play Signs.
Import ListNotations.

(** * The mirror: copy the move *)

Lemma copy_moves game (goal : option side -> option R -> Prop) me o (kept : tree -> Prop) :
  (forall t u, kept t -> write game (ops game) t u -> kept u) ->
  (forall t, kept t -> full t -> goal (Some me) (operate game o (value game t) (value game t))) ->
  forall half, kept half -> waiting game false goal (Some me) (Node (Some o) half half).
Proof.
  intros stays ends half K.
  apply keep_invariant with (kept := fun t => exists h, t = Node (Some o) h h /\ kept h); eauto.
  - intros ? (h & -> & ?) (_ & ? & _)%full_node. now apply ends.
  - intros ? u (h & -> & ?) M. right.
    inversion M as [| | ? ? h' | ? ? ? h']; subst; exists (Node (Some o) h' h');
      (split; [now constructor | eauto]).
Qed.

Theorem mirror_proof : mirror.
Proof.
  intros game o half me allowed. apply moving_writes with (Node (Some o) half half).
  - now apply write_op.
  - apply copy_moves with (kept := fun _ => True); eauto.
Qed.

(** * The open mirror: the root and the claim are partners *)

Theorem open_mirror_proof : open_mirror.
Proof.
  intros game half only_minus zero_drawn undefined_drawn.
  assert (mirrored : forall s h, waiting game false (does_not_lose game) (Some s) (Node (Some Sub) h h)).
  { intros s h. apply copy_moves with (kept := fun _ => True); trivial. intros t _ _.
    unfold does_not_lose, wins. cbn [option_map].
    destruct (value game t) as [x|]; cbn [operate]; [rewrite sign_zero by lra|]; simpl; congruence. }
  induction half as [half IH] using by_holes. apply waiting_answers; try easy.
  - intros u M. inversion M as [| o ? ? allowed | ? ? h | ? ? ? h]; subst.
    + rewrite only_minus in allowed. destruct allowed as [<- | []].
      destruct (full_or_not (Node (Some Sub) half half)); [now apply moving_ends|].
      now apply moving_claims with Positive.
    + apply moving_writes with (Node None h h); [now constructor | apply IH; fewer_holes].
    + apply moving_writes with (Node None h h); [now constructor | apply IH; fewer_holes].
  - intros _ s. apply moving_writes with (Node (Some Sub) half half); trivial.
    apply write_op. rewrite only_minus. now left.
Qed.
