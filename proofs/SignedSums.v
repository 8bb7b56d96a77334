(** With [+] and [-] alone, the value is a signed sum of the blocks. Each tree gets a worth, which
    an opposing move lowers by 1 at most, and which the owner can raise whenever it is odd. *)
From Coq Require Import Reals Lra Lia List Bool ZArith.
From Algebrol Require Import Game Play Signs.
Import ListNotations.
Local Open Scope Z_scope.

Definition direction s := match s with Positive => 1 | Negative => -1 end.

Fixpoint total t :=
  match t with
  | Leaf (Some d) => Z.of_nat d
  | Node (Some Add) l r => total l + total r
  | Node (Some Sub) l r => total l - total r
  | _ => 0
  end.

Fixpoint filled t :=
  match t with
  | Leaf d => if d then 1 else 0
  | Node o l r => (if o then 1 else 0) + filled l + filled r
  end.

(** * Blocks, by computation *)

Section Worth.
  Variable digits : list nat.

  (** The least digit and the greatest, added. *)
  Definition span := Z.of_nat (hd O digits + last digits O).

  Fixpoint next t :=
    match t with
    | Leaf None => map (fun d => Leaf (Some d)) digits
    | Leaf _ => []
    | Node o l r =>
        (if o then [] else [Node (Some Add) l r; Node (Some Sub) l r])
        ++ map (fun l' => Node o l' r) (next l) ++ map (Node o l) (next r)
    end.

  Fixpoint block_worth (moves_left : nat) s t :=
    match moves_left with
    | O => 2 * (direction s * total t / span)
    | S fewer =>
        let after := map (block_worth fewer s) (next t) in
        let least := fold_right Z.min (hd 0 after) after in
        let greatest := fold_right Z.max (hd 0 after) after in
        Z.min (least + 1) (greatest - greatest mod 2)
    end.

  Fixpoint worth s t :=
    match t with
    | Leaf _ => 0
    | Node _ (Leaf _) _ => block_worth (holes t) s t
    | Node (Some Add) l r => worth s l + worth s r
    | Node (Some _) l r => worth s l + worth (other s) r
    | Node None l r => worth s l - filled r
    end.

  Record well_behaved s t : Prop := {
    at_the_end : full t -> worth s t mod 2 = 0 /\ worth s t * span <= 2 * direction s * total t;
    at_least : direction s - filled t <= worth s t;
    falls_slowly : forall u, In u (next t) -> worth s t - 1 <= worth s u;
    recovers : ~ full t -> exists u, In u (next t) /\ worth s t + worth s t mod 2 <= worth s u }.

  Definition test_block s t :=
    let w := worth s t in
    (direction s - filled t <=? w) && forallb (fun u => w - 1 <=? worth s u) (next t)
    && if (holes t =? 0)%nat then (w mod 2 =? 0) && (w * span <=? 2 * direction s * total t)
       else existsb (fun u => w + w mod 2 <=? worth s u) (next t).

  Lemma test_block_sound s t : test_block s t = true -> well_behaved s t.
  Proof.
    intros ((?%Z.leb_le & falls)%andb_prop & rest)%andb_prop. split; trivial.
    - intros F. rewrite F in rest. now apply andb_prop in rest as (?%Z.eqb_eq & ?%Z.leb_le).
    - intros u I. apply Z.leb_le, (all_pass falls u I).
    - intros N%Nat.eqb_neq. rewrite N in rest. apply existsb_exists in rest as (u & ? & ?%Z.leb_le). eauto.
  Qed.

  Definition blocks :=
    let leaves := map Leaf (None :: map Some digits) in
    flat_map (fun o => flat_map (fun l => map (Node o l) leaves) leaves) [None; Some Add; Some Sub].

  Definition blocks_pass :=
    (0 <? span) && forallb (fun t => test_block Positive t && test_block Negative t) blocks.
End Worth.

(** * Taller trees, by induction *)

Section SignedSums.
  Variable game : rules.
  Hypothesis additive : ops game = [Add; Sub].
  Hypothesis additive_root : root_ops game = [Add; Sub].
  Hypothesis checked : blocks_pass (digits game) = true.
  Notation worth := (worth (digits game)).
  Notation next := (next (digits game)).
  Notation well_behaved := (well_behaved (digits game)).

  Lemma next_spec t u : In u (next t) <-> write game (ops game) t u.
  Proof.
    revert u. induction t as [[d|] | o l IHl r IHr]; intro u; cbn [SignedSums.next]; [easy | |].
    - rewrite in_map_iff. split; [intros (? & <- & ?); auto | inversion 1; eauto].
    - rewrite !in_app_iff, !in_map_iff. setoid_rewrite IHl. setoid_rewrite IHr. split.
      + intros [here | [(? & <- & ?) | (? & <- & ?)]]; auto. destruct o; [easy|].
        destruct here as [<- | [<- | []]]; apply write_op; rewrite additive; simpl; auto.
      + inversion 1 as [| ? ? ? allowed | |]; eauto. rewrite additive in allowed.
        destruct allowed as [<- | [<- | []]]; simpl; auto.
  Qed.

  Lemma value_is_total t : legal game t -> full t -> value game t = Some (IZR (total t)).
  Proof.
    induction t as [[d|] | [o|] l IHl r IHr]; try easy; [simpl; now rewrite INR_IZR_INZ|].
    intros (allowed & ? & ?) (_ & ? & ?)%full_node. cbn [value]. rewrite IHl, IHr by trivial.
    rewrite additive in allowed. destruct allowed as [<- | [<- | []]]; simpl; now rewrite ?plus_IZR, ?minus_IZR.
  Qed.

  Lemma write_filled top t u : write game top t u -> filled u = filled t + 1.
  Proof. induction 1; cbn [filled]; lia. Qed.

  Lemma write_in_blocks top t u : write game top t u -> in_blocks t -> in_blocks u.
  Proof.
    induction 1 as [| | ? o l l' r W | ? o l r r' W]; trivial; [destruct W, r | destruct W, l];
      try easy; intros (? & ?); split; auto.
  Qed.

  Lemma block_behaves s o a b : legal game (Node o (Leaf a) (Leaf b)) ->
    well_behaved s (Node o (Leaf a) (Leaf b)).
  Proof.
    assert (leaf : forall d, legal game (Leaf d) -> In (Leaf d) (map Leaf (None :: map Some (digits game)))).
    { intros [d|] ?; apply in_map; [right; now apply in_map | now left]. }
    intros (allowed & A%leaf & B%leaf). destruct (andb_prop _ _ checked) as (_ & tested).
    apply all_pass with (x := Node o (Leaf a) (Leaf b)), andb_prop in tested as (? & ?).
    - destruct s; now apply test_block_sound.
    - apply in_flat_map. exists o. split; [| apply in_flat_map; eauto using in_map].
      rewrite additive in allowed. destruct o; simpl in *; intuition (subst; auto).
  Qed.

  Lemma worth_above s o l r : in_blocks l -> worth s (Node o l r) =
    match o with
    | Some Add => worth s l + worth s r
    | Some _ => worth s l + worth (other s) r
    | None => worth s l - filled r
    end.
  Proof. now destruct l, o as [[]|]. Qed.

  Ltac Zify.zify_post_hook ::= Z.div_mod_to_equations.

  (** The right child counts for the side [s'], which is [s] under [+] and the other under [-]. *)
  Lemma written_behaves s s' o l r : in_blocks l -> o = Add /\ s' = s \/ o = Sub /\ s' = other s ->
    well_behaved s l -> well_behaved s' r -> well_behaved s (Node (Some o) l r).
  Proof.
    intros T signed [end_l least_l falls_l recovers_l] [end_r least_r falls_r recovers_r].
    assert (adds : forall a b, in_blocks a -> worth s (Node (Some o) a b) = worth s a + worth s' b).
    { intros. rewrite worth_above by trivial. now destruct signed as [(-> & ->) | (-> & ->)]. }
    assert (stays : forall l', In l' (next l) -> in_blocks l')
      by (intros ? ?%next_spec; eauto using write_in_blocks).
    split; rewrite adds by trivial.
    - intros (_ & ?%end_l & ?%end_r)%full_node.
      destruct signed as [(-> & ->) | (-> & ->)], s; cbn [total direction other] in *; lia.
    - cbn [filled]. destruct s, s'; cbn [direction] in *; lia.
    - cbn [SignedSums.next app].
      intros u [(l' & <- & I)%in_map_iff | (r' & <- & I)%in_map_iff]%in_app_or; rewrite adds by auto.
      + apply falls_l in I. lia.
      + apply falls_r in I. lia.
    - rewrite full_node. intro unfinished.
      (* Move in a child of odd worth if there is one: it cannot be full. *)
      assert (~ full l /\ (worth s l mod 2 = 1 \/ worth s' r mod 2 = 0) \/
              ~ full r /\ (worth s' r mod 2 = 1 \/ worth s l mod 2 = 0)) as [(N & ?) | (N & ?)].
      { assert (some_hole : ~ (full l /\ full r)) by (intro; now apply unfinished).
        unfold full in *. clear - end_l end_r some_hole. lia. }
      + destruct (recovers_l N) as (l' & I & ?). exists (Node (Some o) l' r). rewrite adds by auto.
        split; [apply next_spec, write_left, next_spec, I | lia].
      + destruct (recovers_r N) as (r' & I & ?). exists (Node (Some o) l r'). rewrite adds by auto.
        split; [apply next_spec, write_right, next_spec, I | lia].
  Qed.

  Lemma unwritten_behaves s l r : in_blocks l ->
    well_behaved s l -> (forall s', well_behaved s' r) -> well_behaved s (Node None l r).
  Proof.
    intros T [_ least_l falls_l _] R.
    pose proof (at_least _ _ _ (R Positive)) as as_positive.
    pose proof (at_least _ _ _ (R Negative)) as as_negative.
    cbn [direction] in as_positive, as_negative. split; rewrite worth_above by trivial.
    - easy.
    - cbn [filled]. lia.
    - intros u W%next_spec. inversion W as [| o ? ? _ | ? ? l' ? inside | ? ? ? r' inside]; subst;
        rewrite worth_above by eauto using write_in_blocks.
      + destruct o, s; cbn [other]; lia.
      + apply next_spec, falls_l in inside. lia.
      + apply write_filled in inside. lia.
    - (* Write the operator under which the right child counts for Positive. *)
      intros _. destruct s; [exists (Node (Some Add) l r) | exists (Node (Some Sub) l r)];
        (split; [simpl; auto | rewrite worth_above by trivial; cbn [other]; lia]).
  Qed.

  Lemma all_behave t : legal game t -> in_blocks t -> forall s, well_behaved s t.
  Proof.
    induction t as [| o l IHl r IHr]; [easy|]. intros L T s.
    assert ((exists a b, l = Leaf a /\ r = Leaf b) \/ in_blocks l /\ in_blocks r) as [(? & ? & -> & ->) | (? & ?)]
      by (destruct l, r; eauto).
    - now apply block_behaves.
    - destruct L as (allowed & ? & ?), o as [o|]; [| apply unwritten_behaves; auto].
      rewrite additive in allowed. destruct allowed as [<- | [<- | []]]; eapply written_behaves; auto.
  Qed.

  (** * The strategy: keep the worth at an even [floor] or above *)

  Definition playable t := legal game t /\ in_blocks t.

  Lemma move_is_next t u : move game t u <-> In u (next t).
  Proof. unfold move. now rewrite next_spec, additive, additive_root. Qed.

  Lemma next_playable t u : In u (next t) -> playable t -> playable u.
  Proof. intros W%next_spec (? & ?). split; eauto using write_legal, write_in_blocks. Qed.

  Section Floor.
    Variables (goal : option side -> option R -> Prop) (s : side) (floor : Z).
    Hypothesis even : floor mod 2 = 0.
    Hypothesis enough : forall n,
      floor * span (digits game) <= 2 * direction s * n -> goal (Some s) (Some (IZR n)).
    Definition high t := playable t /\ floor <= worth s t.

    Lemma restore t : playable t -> floor - 1 <= worth s t ->
      high t /\ full t \/ exists u, move game t u /\ high u.
    Proof.
      intros P ?. destruct (all_behave t (proj1 P) (proj2 P) s) as [ending _ _ recovery].
      destruct (full_or_not t) as [F | (u & I & ?)%recovery].
      - left. destruct (ending F) as (? & _). repeat split; try apply P; trivial. lia.
      - right. exists u. split; [now apply move_is_next | split; [now apply next_playable with t | lia]].
    Qed.

    Lemma high_ends t : high t -> full t -> goal (Some s) (value game t).
    Proof.
      intros ((L & T) & ?) F. rewrite value_is_total by trivial. apply enough.
      destruct (at_the_end _ _ _ (all_behave t L T s) F) as (_ & ?).
      destruct (andb_prop _ _ checked) as (?%Z.ltb_lt & _). nia.
    Qed.

    Lemma wait_high t : high t -> waiting game false goal (Some s) t.
    Proof.
      apply keep_invariant; [exact high_ends|]. clear t. intros t u (P & ?) I%move_is_next.
      pose proof (falls_slowly _ _ _ (all_behave t (proj1 P) (proj2 P) s) u I).
      apply restore; [now apply next_playable with t | lia].
    Qed.

    Lemma move_high t : playable t -> floor - 1 <= worth s t -> moving game false goal (Some s) t.
    Proof.
      intros P W. destruct (restore t P W) as [(? & ?) | (u & ? & ?)].
      - apply moving_ends; auto using high_ends.
      - apply moving_writes with u; auto using wait_high.
    Qed.
  End Floor.

  Lemma blank_filled t : blank t -> filled t = 0.
  Proof. induction t; cbn [blank filled]; [now intros -> | intros (-> & ?%IHt1 & ?%IHt2); lia]. Qed.

  Lemma results t : on_zero game = None -> blank t -> in_blocks t -> usual_results game t.
  Proof.
    intros drawn B T. assert (P : playable t) by (split; auto using blank_legal).
    assert (start : forall s, direction s <= worth s t).
    { intro s. pose proof (at_least _ _ _ (all_behave t (proj1 P) T s)). pose proof (blank_filled t B). lia. }
    assert (holds : forall s n, 0 * span (digits game) <= 2 * direction s * n ->
                      does_not_lose game (Some s) (Some (IZR n))).
    { intros s n N. unfold does_not_lose, wins. cbn [option_map].
      destruct s; cbn [direction] in N; [assert (E : 0 <= n) by lia | assert (E : n <= 0) by lia];
        apply IZR_le in E; simpl; cases; simpl; congruence. }
    assert (moves : forall s, moving game false (does_not_lose game) (Some s) t).
    { intro s. apply move_high with 0; auto. specialize (start s). destruct s; simpl in *; lia. }
    assert (waits : forall u, playable u -> 0 <= worth Positive u ->
                      waiting game false (does_not_lose game) (Some Positive) u).
    { intros. apply wait_high with 0; auto. now split. }
    specialize (start Positive). cbn [direction] in start. repeat split.
    - apply move_high with 2; trivial. intros n N. destruct (andb_prop _ _ checked) as (?%Z.ltb_lt & _).
      unfold wins. rewrite sign_above; trivial. apply IZR_lt. cbn [direction] in N. lia.
    - apply moves.
    - apply waits; trivial. lia.
    - apply moving_claims with Positive; [now apply blank_unfinished | apply waits; trivial; lia].
    - apply waiting_answers; [now apply blank_unfinished | | auto | easy]. intros u I%move_is_next.
      destruct (full_or_not u); [now apply moving_ends|]. apply moving_claims with Positive; trivial.
      pose proof (falls_slowly _ _ _ (all_behave t (proj1 P) T Positive) u I).
      apply waits; [now apply next_playable with t | lia].
  Qed.
End SignedSums.

Theorem signed_sums_proof : signed_sums.
Proof.
  intros game t usual_digits ? ?. apply results; trivial.
  destruct usual_digits as [-> | ->]; vm_compute; reflexivity.
Qed.
