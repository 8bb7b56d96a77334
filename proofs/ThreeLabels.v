(** The three labels of docs/proofs.md, and with them the three results of the default game.
    A P will end above zero, a Z will end as zero, and an F (free) can still be made either. *)
From Coq Require Import Reals List Lia.
From Algebrol Require Import Game Play Signs.
Import ListNotations.

Inductive label := F | P | Z | Unlabelled.

Definition row o a b :=
  match o, a, b with
  | None, F, F | Some (Add | Sub), F, Z | Some Add, Z, F | Some (Mul | Div | Pow), F, P | Some Mul, P, F => F
  | Some Add, (F | P), (F | P) | Some (Add | Sub), P, Z | Some Add, Z, P | Some (Mul | Div | Pow), P, P => P
  | Some Mul, (F | Z), (F | Z) | Some (Add | Sub), Z, Z | Some (Mul | Div | Pow), Z, P | Some Mul, P, Z => Z
  | _, _, _ => Unlabelled
  end.

Fixpoint label_of t :=
  match t with
  | Leaf None => F
  | Leaf (Some 0) => Z
  | Leaf (Some _) => P
  | Node o l r => row o (label_of l) (label_of r)
  end.

(** The labels that can be kept to the end, each with the sign that it ends in. *)
Inductive stable : label -> sign -> Prop := stable_P : stable P Above | stable_Z : stable Z Zero.
#[local] Hint Constructors stable : core.

Lemma blank_is_free t : blank t -> label_of t = F.
Proof. induction t; simpl; [now intros -> | intros (-> & ? & ?); now rewrite IHt1, IHt2]. Qed.

Section ThreeLabels.
  Variable game : rules.
  Hypothesis zero : In 0 (digits game).
  Hypothesis nonzero : has_nonzero_digit game.
  Hypothesis wider : incl (root_ops game) (ops game).
  Hypothesis plus : In Add (root_ops game).
  Hypothesis times : In Mul (root_ops game).

  Definition has_move_to L t := exists u, move game t u /\ label_of u = L.

  Lemma by_root o l r L : In o (root_ops game) ->
    row (Some o) (label_of l) (label_of r) = L -> has_move_to L (Node None l r).
  Proof. exists (Node (Some o) l r). split; [now apply write_op | trivial]. Qed.

  Lemma by_left a l o r L : has_move_to a l -> row o a (label_of r) = L -> has_move_to L (Node o l r).
  Proof.
    intros (u & M & <-) ?. exists (Node o u r). split; trivial.
    apply write_left, (write_wider _ _ _ _ _ wider M).
  Qed.

  Lemma by_right b r o l L : has_move_to b r -> row o (label_of l) b = L -> has_move_to L (Node o l r).
  Proof.
    intros (u & M & <-) ?. exists (Node o l u). split; trivial.
    apply write_right, (write_wider _ _ _ _ _ wider M).
  Qed.

  Ltac look_up := repeat match goal with E : label_of _ = _ |- _ => rewrite E; clear E end; reflexivity.

  (** Finds the reply: [+] or [*] at the root, or a move that a child is known to have. *)
  Ltac reply := solve
    [ apply (by_root Add _ _ _ plus); look_up
    | apply (by_root Mul _ _ _ times); look_up
    | match goal with M : has_move_to _ _ |- _ =>
        (apply (by_left _ _ _ _ _ M) || apply (by_right _ _ _ _ _ M)); look_up end ].

  (** Part 1 of the theorem. *)
  Lemma ending t : full t -> label_of t <> Unlabelled -> stable (label_of t) (sign_of (value game t)).
  Proof.
    induction t as [[d|] | o l IHl r IHr]; [| easy |].
    { intros _ _. unfold value. rewrite digit_sign_spec. destruct d; constructor. }
    intros (? & L & R)%full_node labelled. destruct o as [o|]; [|easy]. cbn [label_of value] in *.
    assert (label_of l <> Unlabelled /\ label_of r <> Unlabelled) as (Hl & Hr)
      by now destruct o, (label_of l), (label_of r).
    pose proof (signs_after_sound game o (value game l) (value game r)) as S.
    destruct (IHl L Hl), (IHr R Hr), o; try easy; destruct S as [<- | []]; constructor.
  Qed.

  (** Part 2. *)
  Lemma choice t : label_of t = F -> has_move_to P t /\ has_move_to Z t.
  Proof.
    induction t as [[[|]|] | o l IHl r IHr]; try easy.
    - destruct nonzero as (d & ?).
      split; [exists (Leaf (Some (S d))) | exists (Leaf (Some 0))]; split; trivial; now apply write_digit.
    - simpl. destruct (label_of l) eqn:?, (label_of r) eqn:?, o as [[]|]; try easy; intros _;
        try destruct (IHl eq_refl); try destruct (IHr eq_refl); split; reply.
  Qed.

  Ltac note_choices :=
    repeat match goal with E : label_of ?t = F |- _ =>
      lazymatch goal with _ : has_move_to P t, _ : has_move_to Z t |- _ => fail
      | _ => destruct (choice t E) end
    end.

  (** Part 3, and Answer in part 4. *)
  Lemma answer top t u : write game top t u -> label_of t <> Unlabelled ->
    label_of u = label_of t \/ has_move_to (label_of t) u \/
    label_of t = F /\ (label_of u = P \/ label_of u = Z).
  Proof.
    induction 1 as [? [|d] | ? o l r | ? o l l' r _ IH | ? o l r r' _ IH]; simpl; [tauto | tauto | ..].
    - destruct (label_of l) eqn:?, (label_of r) eqn:?; try easy; intros _; note_choices.
      destruct o; simpl; auto; right; left; reply.
    - destruct (label_of l), (label_of r) eqn:?, o as [[]|]; try easy; intros _;
        (destruct IH as [E | [E | (? & [E | E])]]; try easy); note_choices;
        try solve [rewrite E; simpl; auto]; right; left; reply.
    - destruct (label_of l) eqn:?, (label_of r), o as [[]|]; try easy; intros _;
        (destruct IH as [E | [E | (? & [E | E])]]; try easy); note_choices;
        try solve [rewrite E; simpl; auto]; right; left; reply.
  Qed.

  (** Wait in part 4. *)
  Lemma wait t : label_of t = P \/ label_of t = Z -> ~ full t -> has_move_to (label_of t) t.
  Proof.
    induction t as [[d|] | o l IHl r IHr]; [now intros _ [] | now intros [] |].
    rewrite full_node. simpl. intros labelled unfinished.
    destruct (label_of l) eqn:?, (label_of r) eqn:?, o as [[]|]; try (now destruct labelled);
      simpl; note_choices; try reply.
    all: destruct (full_or_not l) as [? | N];
      [ specialize (IHr ltac:(auto) ltac:(now intro; apply unfinished))
      | specialize (IHl ltac:(auto) N) ]; reply.
  Qed.

  (** * From labels to results *)

  Lemma free_unfinished t : label_of t = F -> ~ full t.
  Proof. intros E Full%ending; rewrite E in *; [inversion Full | easy]. Qed.

  Section OneSide.
    Variables (goal : option side -> option R -> Prop) (me : side).
    Definition accepts s := forall v, sign_of v = s -> goal (Some me) v.
    Notation moving := (moving game false goal (Some me)).
    Notation waiting := (waiting game false goal (Some me)).

    Lemma keep L s t : stable L s -> accepts s -> label_of t = L -> waiting t /\ moving t.
    Proof.
      intros S good. induction t as [t IH] using by_holes. intro E.
      destruct (full_or_not t) as [Full | unfinished].
      { assert (goal (Some me) (value game t)); [|split; now constructor].
        apply good. apply ending in Full; rewrite E in *; destruct S; now try inversion Full. }
      split.
      - apply answers_writes; trivial. intros u M.
        destruct (answer _ t u M) as [? | [(v & ? & ?) | (? & _)]]; try (destruct S; congruence).
        + apply IH; [fewer_holes | congruence].
        + apply moving_writes with v; trivial. apply IH; [fewer_holes | congruence].
      - destruct (wait t) as (u & ? & ?); [destruct S; auto | trivial |].
        apply moving_writes with u; trivial. apply IH; [fewer_holes | congruence].
    Qed.

    Lemma choose L s t : stable L s -> accepts s -> label_of t = F -> moving t.
    Proof.
      intros S good (to_P & to_Z)%choice.
      assert (has_move_to L t) as (u & M & E) by now destruct S.
      apply moving_writes with u; trivial. now apply (keep L s).
    Qed.

    Lemma wait_free t : accepts Above -> accepts Zero -> label_of t = F -> waiting t.
    Proof.
      intros ? ?. induction t as [t IH] using by_holes. intro E.
      apply answers_writes; [now apply free_unfinished|]. intros u M.
      destruct (answer _ t u M) as [? | [(v & ? & ?) | (_ & [? | ?])]]; [congruence | ..].
      - apply (choose P Above); congruence || trivial.
      - apply moving_writes with v; trivial. apply IH; [fewer_holes | congruence].
      - now apply (keep P Above).
      - now apply (keep Z Zero).
    Qed.
  End OneSide.

  Ltac accepted :=
    unfold accepts, does_not_lose, wins; cbn [option_map]; intros ? ->; simpl; congruence.

  Section OpenRoles.
    Hypothesis zero_is_drawn : on_zero game = None.
    Notation moving := (moving game false (does_not_lose game) None).
    Notation waiting := (waiting game false (does_not_lose game) None).

    (** With a stable label, claim Positive and keep it. *)
    Lemma claim L s t : stable L s -> label_of t = L -> moving t.
    Proof.
      intros S E. destruct (full_or_not t); [now apply moving_ends|].
      apply moving_claims with Positive; trivial. apply (keep _ _ L s); trivial. destruct S; accepted.
    Qed.

    Lemma unclaimed_zero t : label_of t = Z -> waiting t.
    Proof.
      induction t as [t IH] using by_holes. intro E.
      destruct (full_or_not t); [now apply waiting_ends|]. apply waiting_answers; try easy.
      - intros u M. destruct (answer _ t u M) as [? | [(v & ? & ?) | (? & _)]]; try congruence.
        + apply (claim Z Zero); congruence || trivial.
        + apply moving_writes with v; trivial. apply IH; [fewer_holes | congruence].
      - intros _ s. apply (keep _ _ Z Zero); trivial. accepted.
    Qed.

    Lemma unclaimed_choose t : label_of t = F -> moving t.
    Proof. intros (_ & u & M & ?)%choice. apply moving_writes with u; auto using unclaimed_zero. Qed.

    Lemma unclaimed_wait t : label_of t = F -> waiting t.
    Proof.
      induction t as [t IH] using by_holes. intro E.
      apply waiting_answers; [now apply free_unfinished | | | easy].
      - intros u M. destruct (answer _ t u M) as [? | [(v & ? & ?) | (_ & [? | ?])]]; [congruence | ..].
        + apply unclaimed_choose. congruence.
        + apply moving_writes with v; trivial. apply IH; [fewer_holes | congruence].
        + now apply (claim P Above).
        + now apply (claim Z Zero).
      - intros _ s. apply (choose _ _ Z Zero); trivial. accepted.
    Qed.
  End OpenRoles.

  Lemma winners t : label_of t = F ->
    result game PositiveFirst t FirstWins /\
    match on_zero game with
    | None => result game NegativeFirst t Draw /\ result game Open t Draw
    | Some Positive => result game NegativeFirst t SecondWins /\ result game Open t FirstWins
    | Some Negative => result game NegativeFirst t FirstWins
    end.
  Proof.
    intro E. split; [apply (choose _ _ P Above); trivial; accepted|].
    destruct (on_zero game) as [[]|] eqn:award; simpl.
    - assert (waiting game false (wins game) (Some Positive) t) by (apply wait_free; trivial; accepted).
      split; trivial. apply moving_claims with Positive; auto using free_unfinished.
    - apply (choose _ _ Z Zero); trivial. accepted.
    - repeat split; auto using unclaimed_choose, unclaimed_wait.
      + apply (choose _ _ Z Zero); trivial. accepted.
      + apply wait_free; trivial; accepted.
  Qed.
End ThreeLabels.

Theorem three_labels_proof : three_labels.
Proof.
  intros game t ? ? (? & ? & [<- | []] & ?) (_ & ? & [<- | []] & ?) ?.
  apply winners; auto using blank_is_free.
Qed.

Theorem default_game_proof : default_game.
Proof.
  intros t B. apply (winners default); simpl; auto using blank_is_free, incl_refl.
  exists 0. simpl. auto.
Qed.
