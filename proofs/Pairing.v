(** The two pairings. Read the tree in infix as units with an operator between each two, and pair
    each operator with the unit that follows it. With the digit 0 a unit is a leaf. Without it, a
    unit is a block: a lowest operator over two equal leaves. *)
From Coq Require Import Reals List Lia.
From Algebrol Require Import Game Play Signs.
Import ListNotations.

(** What one cell of a unit, its key, says of the unit's value. *)
Inductive key := Unwritten | Written (above : bool).
Definition sign_of_key (above : bool) := if above then Above else Zero.

(** The key that matches an operator: zero after [+ -], and above zero after [* / ^]. *)
Definition partner o :=
  match o with None => Unwritten | Some (Add | Sub) => Written false | Some _ => Written true end.

Section Units.
  Variables (game : rules) (unit : key -> tree -> Prop).
  Hypothesis additive : allows game [Add; Sub].
  Hypothesis multiplicative : allows game [Mul; Div; Pow].

  Hypothesis unit_value : forall k t, unit k t -> full t ->
    exists above, k = Written above /\ sign_of (value game t) = sign_of_key above.
  Hypothesis unit_key : forall above t, unit Unwritten t ->
    exists u, move game t u /\ unit (Written above) u.

  (** After an opposing move, either the first key has just been written, or a reply mends all. *)
  Definition answered (class : key -> tree -> Prop) k u :=
    (k = Unwritten /\ exists above, class (Written above) u) \/
    (exists v, move game u v /\ class k v).
  Hypothesis unit_answer : forall top k t u, write game top t u -> unit k t -> answered unit k u.

  (** Every pair is empty or matches, and [k] is the key of the first unit, which has no partner. *)
  Inductive paired : key -> tree -> Prop :=
  | one_unit k t : unit k t -> paired k t
  | joined k o l r : paired k l -> paired (partner o) r -> paired k (Node o l r).
  Hint Constructors paired : core.

  Lemma in_child t u : move game t u -> write game (ops game) t u.
  Proof. apply write_wider, additive. Qed.
  Hint Resolve in_child : core.

  Lemma paired_value k t : paired k t -> full t ->
    exists above, k = Written above /\ sign_of (value game t) = sign_of_key above.
  Proof.
    induction 1 as [| k o l r _ IHl _ IHr]; [auto|]. intros (? & L & R)%full_node.
    destruct (IHl L) as (above & -> & left_sign), (IHr R) as (follows & matches & right_sign).
    exists above. split; trivial. destruct o as [o|]; [|easy].
    apply sign_after. fold (value game). rewrite left_sign, right_sign. now destruct o, above, follows.
  Qed.

  Lemma write_first_key above t : paired Unwritten t -> exists u, move game t u /\ paired (Written above) u.
  Proof.
    remember Unwritten as k. induction 1 as [k t U | k o l r _ IHl R _]; subst.
    - destruct (unit_key above t U) as (u & ? & ?). eauto.
    - destruct IHl as (l' & ? & ?); trivial. exists (Node o l' r). split; [apply write_left|]; auto.
  Qed.

  Lemma matching_operator above : exists o, In o (root_ops game) /\ partner (Some o) = Written above.
  Proof.
    destruct above; [destruct multiplicative as (_ & o & O & ?) | destruct additive as (_ & o & O & ?)];
      exists o; simpl in O; intuition (subst; trivial).
  Qed.

  Lemma complete_the_pair k t : paired k t -> forall top u, write game top t u -> answered paired k u.
  Proof.
    induction 1 as [k t U | k o l r L IHl R IHr]; intros top u W.
    { destruct (unit_answer _ _ _ _ W U) as [(? & ? & ?) | (? & ? & ?)]; [left | right]; eauto. }
    inversion W as [| o' | ? ? l' ? inside | ? ? ? r' inside]; subst.
    - (* An operator: write the key that follows it. *)
      assert (exists above, partner (Some o') = Written above) as (above & E) by (destruct o'; simpl; eauto).
      destruct (write_first_key above r R) as (r' & ? & ?).
      right. exists (Node (Some o') l r'). split; [apply write_right | apply joined; rewrite ?E]; auto.
    - destruct (IHl _ _ inside) as [(? & ? & ?) | (v & ? & ?)]; [left; eauto|].
      right. exists (Node o v r). split; [apply write_left|]; auto.
    - right. destruct (IHr _ _ inside) as [(empty & above & ?) | (v & ? & ?)].
      + (* The first key on the right: write the operator before it. *)
        destruct o as [[]|]; try easy. destruct (matching_operator above) as (o & ? & E).
        exists (Node (Some o) l r'). split; [apply write_op | apply joined; rewrite ?E]; auto.
      + exists (Node o l v). split; [apply write_right|]; auto.
  Qed.

  Theorem paired_first_chooses t : paired Unwritten t -> first_chooses game t.
  Proof.
    intros P s me wanted.
    assert (exists above, s = sign_of_key above) as (above & ->)
      by (destruct wanted; [exists true | exists false]; trivial).
    destruct (write_first_key above t P) as (opened & M & P').
    apply moving_writes with opened; trivial.
    apply keep_invariant with (kept := paired (Written above)); trivial.
    - intros u U F. now destruct (paired_value _ _ U F) as (? & [= <-] & ?).
    - intros u v U W. right. now destruct (complete_the_pair _ _ U _ _ W) as [([=] & _) | ?].
  Qed.
End Units.

(** * With the digit 0 *)

Inductive digit_unit : key -> tree -> Prop :=
| empty_digit : digit_unit Unwritten (Leaf None)
| zero_digit : digit_unit (Written false) (Leaf (Some 0))
| other_digit d : digit_unit (Written true) (Leaf (Some (S d))).
#[local] Hint Constructors digit_unit paired : core.

Theorem pairing_proof : pairing.
Proof.
  intros game t zero (d & nonzero) additive multiplicative B.
  apply paired_first_chooses with (unit := digit_unit); trivial.
  - intros k u [] F; [easy | exists false | exists true]; split; trivial; apply digit_sign_spec.
  - intros above u U. inversion U. unfold move.
    destruct above; [exists (Leaf (Some (S d))) | exists (Leaf (Some 0))]; auto.
  - intros top k u v W U. destruct U; inversion W as [e | | |]. left. destruct e; eauto.
  - induction t; simpl in B; [subst; auto|]. destruct B as (-> & ? & ?). auto.
Qed.

(** * Without it *)

Definition block_key o :=
  match o with None => Unwritten | Some Sub => Written false | Some _ => Written true end.

Inductive block_unit : key -> tree -> Prop :=
| block o d : d <> Some 0 -> block_unit (block_key o) (Node o (Leaf d) (Leaf d)).

Theorem pairing_without_zero_proof : pairing_without_zero.
Proof.
  intros game t no_zero (wider & ? & [<- | []] & minus) multiplicative B T.
  assert (nonzero : forall d, In d (digits game) -> Some d <> Some 0) by congruence.
  apply paired_first_chooses with (unit := block_unit); trivial.
  - split; [|exists Sub]; simpl; auto.
  - intros k u [[o|] [[|d]|] ?] F; try easy.
    pose proof (signs_twice_sound game o (Some (INR (S d)))) as S. rewrite digit_sign_spec in S.
    destruct o; destruct S as [S | []]; eexists; (split; [reflexivity | symmetry; exact S]).
  - intros above u U. inversion U as [[[]|] d]; try easy. destruct above.
    + destruct multiplicative as (_ & o & O & ?). exists (Node (Some o) (Leaf d) (Leaf d)).
      split; [now apply write_op|].
      replace (Written true) with (block_key (Some o)) by (simpl in O; intuition now subst).
      now apply block.
    + exists (Node (Some Sub) (Leaf d) (Leaf d)). split; [now apply write_op | now apply (block (Some Sub))].
  - intros top k u v W U. destruct U as [o d D].
    inversion W as [| o' | ? ? ? ? inside | ? ? ? ? inside]; subst.
    1: left; split; trivial; pose proof (block (Some o') d D); destruct o'; eauto.
    (* A digit: copy it. *)
    all: inversion inside as [e | | |]; subst; right; exists (Node o (Leaf (Some e)) (Leaf (Some e))).
    all: unfold move; auto using block.
  - induction t as [| o l IHl r IHr]; [easy|]. destruct B as (-> & L & R).
    destruct l, r; try (apply joined; [apply IHl | apply IHr]; trivial; apply T).
    simpl in L, R. subst. now apply one_unit, (block None).
Qed.
