(** Facts about moves and forcing that every strategy uses. *)
From Coq Require Import Reals List Lia Wf_nat.
From Algebrol Require Import Game.

#[export] Hint Constructors write : core.

Lemma all_pass {A} {test : A -> bool} {items} :
  forallb test items = true -> forall x, In x items -> test x = true.
Proof. apply forallb_forall. Qed.

Lemma write_holes game top t u : write game top t u -> holes t = S (holes u).
Proof. induction 1; simpl; lia. Qed.

Lemma write_unfinished game top t u : write game top t u -> ~ full t.
Proof. intros W%write_holes. unfold full. lia. Qed.

Lemma write_wider game top top' t u : incl top top' -> write game top t u -> write game top' t u.
Proof. destruct 2; auto. Qed.

Lemma full_or_not t : full t \/ ~ full t.
Proof. unfold full. lia. Qed.

Lemma full_node o l r : full (Node o l r) <-> o <> None /\ full l /\ full r.
Proof. unfold full. destruct o; simpl; intuition (easy || lia). Qed.

Lemma blank_unfinished t : blank t -> ~ full t.
Proof. destruct t; simpl; [now intros -> | now intros (-> & _)]. Qed.

Lemma complete_blank height : blank (complete height).
Proof. induction height; simpl; auto. Qed.

(** A subtree that holds only symbols which the rules allow. *)
Fixpoint legal game t :=
  match t with
  | Leaf None => True
  | Leaf (Some d) => In d (digits game)
  | Node o l r => match o with Some o => In o (ops game) | None => True end /\ legal game l /\ legal game r
  end.

Lemma blank_legal game t : blank t -> legal game t.
Proof. induction t; simpl; [now intros -> | intros (-> & ? & ?); auto]. Qed.

Lemma write_legal game t u : write game (ops game) t u -> legal game t -> legal game u.
Proof. remember (ops game) as top eqn:E. induction 1; simpl; subst; tauto. Qed.

(** Induction on the moves that are left. *)
Lemma by_holes (P : tree -> Prop) :
  (forall t, (forall u, holes u < holes t -> P u) -> P t) -> forall t, P t.
Proof. apply (induction_ltof1 _ holes). Qed.

Ltac fewer_holes :=
  unfold move in *;
  repeat match goal with W : write _ _ _ _ |- _ => apply write_holes in W end; simpl in *; lia.

(** An opponent who has a side and may not pass can only write. *)
Lemma answers_writes game goal s t : ~ full t ->
  (forall u, move game t u -> moving game false goal (Some s) u) ->
  waiting game false goal (Some s) t.
Proof. intros. now apply waiting_answers. Qed.

(** To wait well, keep an invariant: restore it after each move that does not end the game. *)
Lemma keep_invariant game (goal : option side -> option R -> Prop) s (kept : tree -> Prop) :
  (forall t, kept t -> full t -> goal (Some s) (value game t)) ->
  (forall t u, kept t -> move game t u -> kept u /\ full u \/ exists v, move game u v /\ kept v) ->
  forall t, kept t -> waiting game false goal (Some s) t.
Proof.
  intros ends restore t. induction t as [t IH] using by_holes. intro K.
  destruct (full_or_not t); [apply waiting_ends; auto|].
  apply answers_writes; trivial. intros u M.
  destruct (restore t u K M) as [(? & ?) | (v & M' & ?)]; [apply moving_ends; auto|].
  apply moving_writes with v; trivial. apply IH; [fewer_holes | trivial].
Qed.

(** Two opposed strategies, played against each other, end in one tree that suits both. *)
Lemma strategies_meet game : forall t me mine theirs,
  moving game false mine me t -> waiting game false theirs (option_map other me) t ->
  exists me v, mine me v /\ theirs (option_map other me) v.
Proof.
  assert (twice : forall me, option_map other (option_map other me) = me) by now intros [[]|].
  induction t as [t IH] using by_holes.
  assert (after_writing : forall me u mine theirs, move game t u ->
    waiting game false mine me u -> waiting game false theirs (option_map other me) t ->
    exists me v, mine me v /\ theirs (option_map other me) v).
  { intros me u mine theirs M Mine Theirs.
    inversion Theirs as [? ? F | ? ? _ answer]; subst; [now apply write_unfinished in M|].
    rewrite <- (twice me) in Mine.
    destruct (IH u ltac:(fewer_holes) _ _ _ (answer u M) Mine) as (you & v & ? & ?).
    exists (option_map other you), v. now rewrite twice. }
  intros me mine theirs Mine Theirs. inversion Mine as [| | s ? unfinished Claimed]; subst; eauto.
  - inversion Theirs; subst; [eauto | easy].
  - inversion Theirs as [| ? ? _ _ claims]; subst; [easy|].
    specialize (claims eq_refl (other s)). inversion claims as [| ? ? u M Next |]; subst; [easy|].
    rewrite <- (twice (Some s)) in Claimed.
    destruct (after_writing _ _ _ _ M Next Claimed) as (you & v & ? & ?).
    exists (option_map other you), v. now rewrite twice.
Qed.

Theorem one_result_proof : one_result.
Proof.
  assert (clash : forall game me t mine theirs,
    moving game false mine me t -> waiting game false theirs (option_map other me) t ->
    (forall me v, mine me v -> ~ theirs (option_map other me) v) -> False).
  { intros * Mine Theirs opposed.
    destruct (strategies_meet _ _ _ _ _ Mine Theirs) as (? & ? & ? & ?). eapply opposed; eauto. }
  intros game roles t [] []; simpl; trivial; intros; exfalso;
    repeat match goal with H : _ /\ _ |- _ => destruct H end;
    match goal with Mine : moving _ _ _ _ _, Theirs : waiting _ _ _ _ _ |- _ =>
      apply (clash _ _ _ _ _ Mine Theirs); unfold does_not_lose; intros [[]|] v; simpl;
      intuition congruence
    end.
Qed.
