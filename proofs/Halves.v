(** The halves lemma: answer each move in its own half. When the opponent fills a half, or the
    spare root, move in an unfinished half as if the opponent had passed there. *)
From Coq Require Import Reals List Lia.
From Algebrol Require Import Game Play.
Import ListNotations.

Lemma write_in_half game t u : move (in_half game) t u <-> write game (ops game) t u.
Proof.
  assert (same : forall g g', digits g = digits g' -> ops g = ops g' ->
            forall top, write g top t u -> write g' top t u).
  { intros g g' D O. induction 1; constructor; rewrite <- ?D, <- ?O; trivial. }
  split; now apply same.
Qed.

Lemma value_in_half game t : value (in_half game) t = value game t.
Proof.
  induction t as [| [o|] l IHl r IHr]; [reflexivity | | reflexivity]. cbn [value]. now rewrite IHl, IHr.
Qed.

Section Halves.
  Variables (game : rules) (me : side).

  (** With the opponent to move in the half [t] alone, the owner forces it into [set]. *)
  Definition held passes set t := waiting (in_half game) passes (fun _ => set) (Some me) t.
  Notation step := (write game (ops game)).

  Lemma held_full passes set t : held passes set t -> full t -> set (value game t).
  Proof. rewrite <- value_in_half. now inversion 1. Qed.

  Lemma held_answer passes set t u : held passes set t -> step t u ->
    full u /\ held passes set u \/ exists v, step u v /\ held passes set v.
  Proof.
    inversion 1 as [| ? ? _ answer]; subst; intro W; [now apply write_unfinished in W|].
    apply write_in_half, answer in W. inversion W as [| ? ? v M |]; subst.
    - left. split; [|apply waiting_ends]; trivial.
    - right. exists v. now rewrite <- write_in_half.
  Qed.

  Lemma held_after_pass set t : held true set t -> ~ full t -> exists u, step t u /\ held true set u.
  Proof.
    inversion 1 as [| ? ? _ _ _ passed]; subst; [easy|]. intro.
    specialize (passed eq_refl). inversion passed as [| ? ? u |]; subst; [easy|].
    exists u. now rewrite <- write_in_half.
  Qed.

  Variables (o : op) (A B goal : option R -> Prop) (robust_left robust_right : bool).
  Hypothesis enough : forall a b, A a -> B b -> goal (operate game o a b).

  (** A half that is held only strictly must never see a pass. *)
  Definition no_pass (root : option op) half sibling :=
    full half \/ root <> None /\ Nat.even (holes sibling) = true.

  Inductive balanced : tree -> Prop :=
  | both_held root l r :
      root = Some o \/ root = None /\ root_ops game = [o] ->
      held robust_left A l -> held robust_right B r ->
      robust_left = true \/ no_pass root l r -> robust_right = true \/ no_pass root r l ->
      balanced (Node root l r).

  (** The owner's move when there is nothing to answer. *)
  Lemma spend_a_move root l r :
    root = Some o \/ root = None /\ root_ops game = [o] ->
    held robust_left A l -> held robust_right B r ->
    robust_left = true \/ full l -> robust_right = true \/ full r ->
    let t := Node root l r in balanced t /\ full t \/ exists u, move game t u /\ balanced u.
  Proof.
    intros Root L R robust_l robust_r t. subst t. destruct (full_or_not l) as [Fl | Nl].
    1: destruct (full_or_not r) as [Fr | Nr].
    - assert (balanced (Node (Some o) l r)) by (constructor; unfold no_pass; auto).
      destruct Root as [-> | (-> & only)]; [left; now rewrite full_node | right].
      exists (Node (Some o) l r). split; trivial. apply write_op. rewrite only. now left.
    - destruct robust_r as [E|]; [|easy]. rewrite E in R.
      destruct (held_after_pass _ _ R Nr) as (r' & ? & ?). right. exists (Node root l r').
      split; [now apply write_right | constructor; rewrite ?E; unfold no_pass; auto].
    - destruct robust_l as [E|]; [|easy]. rewrite E in L.
      destruct (held_after_pass _ _ L Nl) as (l' & ? & ?). right. exists (Node root l' r).
      split; [now apply write_left | constructor; rewrite ?E; unfold no_pass; tauto].
  Qed.

  Lemma no_pass_filled root half sibling sibling' :
    step sibling sibling' -> full sibling' -> no_pass root half sibling -> full half.
  Proof. intros W%write_holes F [| (_ & E)]; trivial. now rewrite W, F in E. Qed.

  Lemma no_pass_answered root a b c t : step a b -> step b c ->
    (no_pass root a t -> no_pass root c t) /\ (no_pass root t a -> no_pass root t c).
  Proof.
    intros W W'. pose proof (write_unfinished _ _ _ _ W). apply write_holes in W, W'.
    unfold no_pass. rewrite W, W'. simpl. tauto.
  Qed.

  Lemma rebalance t u : balanced t -> move game t u ->
    balanced u /\ full u \/ exists v, move game u v /\ balanced v.
  Proof.
    intros [root l r Root L R safe_l safe_r] M.
    inversion M as [| o' ? ? allowed | ? ? l' ? W | ? ? ? r' W]; subst.
    - destruct Root as [| (_ & only)]; [easy|]. rewrite only in allowed. destruct allowed as [<- | []].
      unfold no_pass in *. apply spend_a_move; tauto.
    - destruct (held_answer _ _ _ _ L W) as [(F & ?) | (v & W' & ?)].
      + pose proof (no_pass_filled root r _ _ W F). apply spend_a_move; tauto.
      + pose proof (no_pass_answered root _ _ _ r W W'). right. exists (Node root v r).
        split; [now apply write_left | constructor; tauto].
    - destruct (held_answer _ _ _ _ R W) as [(F & ?) | (v & W' & ?)].
      + pose proof (no_pass_filled root l _ _ W F). apply spend_a_move; tauto.
      + pose proof (no_pass_answered root _ _ _ l W W'). right. exists (Node root l v).
        split; [now apply write_right | constructor; tauto].
  Qed.

  Lemma balanced_waits t : balanced t -> waiting game false (fun _ => goal) (Some me) t.
  Proof.
    apply keep_invariant; [|exact rebalance].
    intros ? [root l r [-> | (-> & _)] L R _ _] (? & ? & ?)%full_node; [|easy].
    apply enough; eapply held_full; eassumption.
  Qed.
End Halves.

Theorem halves_proof : halves.
Proof.
  intros game o A B goal me l r enough. split; intros.
  - assert (parity : forall a b, Nat.odd (holes b) = true \/ no_pass (Some o) a b).
    { intros. unfold no_pass, Nat.odd. destruct (Nat.even _); [right; now right | now left]. }
    eapply balanced_waits; [exact enough|]. constructor; eauto.
  - apply balanced_waits with o A B true true; trivial. constructor; auto.
Qed.
