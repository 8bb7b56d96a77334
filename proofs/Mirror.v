(** Three strategies that answer each move in the twin cell of the other half. *)
From Coq Require Import Reals Lra Lia List.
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

(** * The counter-mirror: on the left edge, write the other of [+] and [-] *)

Section CounterMirror.
  Variable game : rules.
  Hypothesis additive : ops game = [Add; Sub].
  Hypothesis nonzero : has_nonzero_digit game.
  Notation step := (write game (ops game)).

  Lemma additive_defined t : legal game t -> full t -> exists x, value game t = Some x.
  Proof.
    induction t as [[d|] | [o|] l IHl r IHr]; try easy; [simpl; eauto|].
    intros (O & L & R) (_ & Fl & Fr)%full_node. simpl.
    destruct (IHl L Fl) as (x & ->), (IHr R Fr) as (y & ->).
    rewrite additive in O. destruct O as [<- | [<- | []]]; simpl; eauto.
  Qed.

  Inductive opposite : option op -> option op -> Prop :=
  | neither : opposite None None
  | plus_minus : opposite (Some Add) (Some Sub)
  | minus_plus : opposite (Some Sub) (Some Add).

  (** Two halves whose branches cancel, and whose first digits are not both 0. *)
  Inductive countered : tree -> tree -> Prop :=
  | no_digits : countered (Leaf None) (Leaf None)
  | first_digits d e : 0 < d + e -> countered (Leaf (Some d)) (Leaf (Some e))
  | same_branch o o' l l' branch : opposite o o' -> countered l l' -> legal game branch ->
      countered (Node o l branch) (Node o' l' branch).
  Hint Constructors opposite countered : core.

  Lemma countered_swap a b : countered a b -> countered b a.
  Proof. induction 1 as [| | ? ? ? ? ? []]; constructor; auto; lia. Qed.

  Lemma countered_sum a b : countered a b -> full a ->
    exists x y, value game a = Some x /\ value game b = Some y /\ (0 < x + y)%R.
  Proof.
    induction 1 as [| d e | o o' l l' branch O _ IH legal]; [easy | |].
    - exists (INR d), (INR e). rewrite <- plus_INR. auto using lt_0_INR.
    - intros (? & Fl & Fb)%full_node.
      destruct (IH Fl) as (x & y & X & Y & ?), (additive_defined _ legal Fb) as (z & Z).
      destruct O; [easy | ..]; simpl; rewrite X, Y, Z; do 2 eexists; repeat split; lra.
  Qed.

  Lemma counter a b : countered a b -> forall a', step a a' -> exists b', step b b' /\ countered a' b'.
  Proof.
    induction 1 as [| | o o' l l' branch O C IH legal]; intros a' W;
      inversion W as [first | new ? ? allowed | ? ? ? ? inside | ? ? ? branch' inside]; subst.
    - destruct nonzero as (e & ?). exists (Leaf (Some (S e))). split; constructor; trivial; lia.
    - inversion O. rewrite additive in allowed.
      destruct allowed as [<- | [<- | []]]; [exists (Node (Some Sub) l' branch) | exists (Node (Some Add) l' branch)];
        (split; [apply write_op; rewrite additive; simpl |]); auto.
    - destruct (IH _ inside) as (b' & ? & ?). exists (Node o' b' branch). auto.
    - exists (Node o' l' branch'). eauto using write_legal.
  Qed.

  Lemma blank_countered t : blank t -> countered t t.
  Proof. induction t; simpl; [now intros -> | intros (-> & ? & ?); auto using blank_legal]. Qed.
End CounterMirror.

Theorem counter_mirror_proof : counter_mirror.
Proof.
  intros game half additive plus nonzero B.
  apply moving_writes with (Node (Some Add) half half); [now apply write_op|].
  apply keep_invariant with (kept := fun t => exists a b, t = Node (Some Add) a b /\ countered game a b).
  - intros ? (a & b & -> & C) (_ & F & _)%full_node.
    destruct (countered_sum game additive a b C F) as (x & y & X & Y & ?).
    cbn [wins first_side value]. rewrite X, Y. cbn [operate]. now rewrite sign_above.
  - intros ? u (a & b & -> & C) M. right. inversion M as [| | ? ? a' ? W | ? ? ? b' W]; subst.
    + destruct (counter game additive nonzero a b C a' W) as (b' & ? & ?).
      exists (Node (Some Add) a' b'). split; [now constructor | eauto].
    + destruct (counter game additive nonzero b a (countered_swap _ _ _ C) b' W) as (a' & ? & ?).
      exists (Node (Some Add) a' b'). split; [now constructor | eauto using countered_swap].
  - eauto using blank_countered.
Qed.
