(** The function that settles a line of the atlas, and its soundness. Each player who needs a
    strategy gets it from the table, a mirror, or the signed sums. *)
From Coq Require Import Reals Lia List Bool FMapPositive.
From Algebrol Require Import Game Play Signs Endings Table TableLemma Safety Mirror SignedSums.
Import ListNotations.

(** A player who needs a strategy. *)
Record seat := { moves_first : bool; to_win : bool; own_side : option side }.

Definition succeeds game p t :=
  (if moves_first p then moving else waiting) game false (aim game (to_win p)) (own_side p) t.

Definition seats roles verdict :=
  let first to_win := Build_seat true to_win (first_side roles) in
  let second to_win := Build_seat false to_win (option_map other (first_side roles)) in
  match verdict with
  | FirstWins => [first true]
  | Draw => [first false; second false]
  | SecondWins => [second true]
  end.

Lemma seats_suffice game roles verdict t :
  (forall p, In p (seats roles verdict) -> succeeds game p t) -> result game roles t verdict.
Proof. rewrite <- Forall_forall. destruct verdict; cbn [seats]; rewrite !Forall_cons_iff; simpl; tauto. Qed.

(** * By the table *)

Section ByTable.
  Variables (game : rules) (T : table) (p : seat).

  Definition distinct := nodup Pos.eq_dec.

  (** The labels of the empty tree of a height, with the rows [R] for its top cell. *)
  Fixpoint empty_labels R height :=
    match height with
    | 0 => leaf T None
    | S h => let below := empty_labels (inner_rows T) h in distinct (above R None below below)
    end.

  Definition serves height :=
    let labels := empty_labels (root_rows T) height in
    if moves_first p then meets labels (safe_moving T (own_side p)) || can_claim T (own_side p) labels
    else meets labels (safe_waiting T (own_side p)).

  (** From this height on, an empty tree never loses a label. *)
  Definition steady height :=
    subset (empty_labels (inner_rows T) height) (empty_labels (inner_rows T) (S height)).

  (** Tries height after height, until the halves are steady. *)
  Fixpoint serves_from patience height :=
    match patience with
    | 0 => false
    | S less => if serves height then if match height with 0 => false | S h => steady h end
                                      then true else serves_from less (S height)
                else false
    end.

  Definition by_table least :=
    lines_pass game T && safe_lines_pass game T (to_win p) && serves_from 64 least.

  Notation all_borne R t labels := (forall L, In L labels -> bears game T R t L).

  Lemma above_empty R t labels : all_borne (inner_rows T) t labels ->
    all_borne R (Node None t t) (distinct (above R None labels labels)).
  Proof. intros B L (a & b & ? & ? & ?)%nodup_In%in_above. apply by_row with a b; auto. Qed.

  Lemma empty_labels_borne height : forall R, all_borne R (complete height) (empty_labels R height).
  Proof. induction height; intro R; [apply by_empty_leaf | apply above_empty, IHheight]. Qed.

  Lemma steady_labels_borne h height : steady h = true -> h <= height ->
    all_borne (inner_rows T) (complete height) (empty_labels (inner_rows T) h).
  Proof.
    intros kept%subset_sound. induction 1 as [| height _ IH]; [apply empty_labels_borne|].
    intros L I%kept. exact (above_empty _ _ _ IH L I).
  Qed.

  Lemma serves_sound height t : lines_pass game T = true -> safe_lines_pass game T (to_win p) = true ->
    serves height = true -> ~ full t -> all_borne (root_rows T) t (empty_labels (root_rows T) height) ->
    succeeds game p t.
  Proof.
    unfold serves, succeeds. intros lines safe served N B.
    destruct (safe_labels game T _ lines safe t) as (waits & moves). destruct (moves_first p).
    - apply orb_prop in served as [(L & ? & ?)%meets_sound | ?]; [apply (moves _ L) | eapply claim]; eauto.
    - apply meets_sound in served as (L & ? & ?). apply (waits _ L); auto.
  Qed.

  Lemma by_table_sound least height : by_table least = true -> least <= height ->
    succeeds game p (complete height).
  Proof.
    intros ((lines & safe)%andb_prop & served)%andb_prop. revert least served. generalize 64 as patience.
    induction patience as [| less IH]; [easy|]. intro least. cbn [serves_from].
    destruct (serves least) eqn:here; [|easy]. intros further taller.
    pose proof (serves_sound least _ lines safe here (blank_unfinished _ (complete_blank height))) as enough.
    inversion taller as [| lower]; subst; [apply enough, empty_labels_borne|].
    destruct least as [| h]; [apply (IH 1); trivial; lia|].
    destruct (steady h) eqn:?; [| apply (IH _ further); lia].
    apply enough, above_empty, steady_labels_borne; trivial; lia.
  Qed.
End ByTable.

(** * By a mirror *)

Section ByMirror.
  Variables (game : rules) (p : seat).

  (** Whether no full subtree can have a sign outside this list. *)
  Definition closed signs :=
    let endings := map of_sign signs in
    forallb (fun d => covers endings (of_digit d)) (digits game)
    && forallb (fun o => ends_within game o endings endings endings) (ops game).

  Lemma closed_sound signs t : closed signs = true -> legal game t -> full t ->
    fits_any (value game t) (map of_sign signs).
  Proof.
    intros (leaves & inner)%andb_prop. induction t as [[d|] | [o|] l IHl r IHr]; try easy.
    - intros allowed _. apply (covers_sound _ _ _ (all_pass leaves d allowed)), fits_digit.
    - intros (allowed & ? & ?) (_ & ? & ?)%full_node.
      apply (ends_within_sound _ _ _ _ _ _ _ (all_pass inner o allowed)); auto.
  Qed.

  Definition sets_of_signs :=
    fold_right (fun s sets => sets ++ map (cons s) sets) [[]] [Below; Zero; Above; Undefined].

  Definition by_mirror :=
    let good o s := forallb (acceptable game (to_win p) (own_side p)) (signs_twice game o s) in
    moves_first p && (if own_side p then true else false)
    && existsb (fun signs => closed signs && existsb (fun o => forallb (good o) signs) (root_ops game))
         sets_of_signs.

  Lemma by_mirror_sound half : by_mirror = true -> blank half -> succeeds game p (Node None half half).
  Proof.
    unfold by_mirror, succeeds. destruct (moves_first p), (own_side p) as [me|]; try easy.
    intros (_ & (signs & _ & (C & (o & allowed & good)%existsb_exists)%andb_prop)%existsb_exists)%andb_prop B.
    apply moving_writes with (Node (Some o) half half); [now apply write_op|].
    apply copy_moves with (kept := legal game); eauto using write_legal, blank_legal.
    intros t L F. destruct (closed_sound _ _ C L F) as (? & (s & <- & I)%in_map_iff & <-%fits_of_sign).
    apply acceptable_sound, (all_pass (all_pass good _ I)), signs_twice_sound.
  Qed.

  Definition by_open_mirror :=
    match p, root_ops game, on_zero game, on_undefined game with
    | {| moves_first := false; to_win := false; own_side := None |}, [Sub], None, None => true
    | _, _, _, _ => false
    end.

  Lemma by_open_mirror_sound half : by_open_mirror = true -> succeeds game p (Node None half half).
  Proof.
    unfold by_open_mirror. destruct p as [[] [] []]; try easy.
    destruct (root_ops game) as [| [] []] eqn:?, (on_zero game) eqn:?, (on_undefined game) eqn:?; try easy.
    intros _. now apply open_mirror_proof.
  Qed.
End ByMirror.

(** * By signed sums *)

Definition by_signed_sums game roles verdict :=
  let among list := if list_eq_dec Nat.eq_dec (digits game) list then true else false in
  let additive list := if list_eq_dec op_eq_dec list [Add; Sub] then true else false in
  (among (seq 0 10) || among (seq 1 9)) && additive (ops game) && additive (root_ops game)
  && same_side (on_zero game) None
  && match roles, verdict with
     | PositiveFirst, FirstWins | (NegativeFirst | Open), Draw => true
     | _, _ => false
     end.

Lemma complete_in_blocks h : in_blocks (complete (S h)).
Proof. induction h; [exact I | now split]. Qed.

Lemma by_signed_sums_sound game roles verdict h :
  by_signed_sums game roles verdict = true -> result game roles (complete (S h)) verdict.
Proof.
  intros ((conditions & ?%same_side_sound)%andb_prop & usual)%andb_prop.
  assert (usual_results game (complete (S h))) as (? & ? & ?); [| now destruct roles, verdict].
  repeat destruct (list_eq_dec _ _ _) in conditions; try discriminate;
    apply signed_sums_proof; auto using complete_blank, complete_in_blocks.
Qed.

(** * A line of the atlas *)

Definition settles T least game roles verdict :=
  let has_halves := 1 <=? least in
  has_halves && by_signed_sums game roles verdict
  || forallb (fun p => by_table game T p least || has_halves && (by_mirror game p || by_open_mirror game p))
       (seats roles verdict).

Theorem settles_sound T least game roles verdict :
  settles T least game roles verdict = true -> at_every_height_from least game roles verdict.
Proof.
  intros [(?%Nat.leb_le & ?)%andb_prop | test]%orb_prop height taller.
  { destruct height; [lia | now apply by_signed_sums_sound]. }
  apply seats_suffice. intros p seated.
  destruct (orb_prop _ _ (all_pass test p seated)) as [? | (?%Nat.leb_le & mirrored)%andb_prop].
  - eapply by_table_sound; eassumption.
  - destruct height as [| h]; [lia|]. apply orb_prop in mirrored as [? | ?].
    + now apply by_mirror_sound, complete_blank.
    + now apply by_open_mirror_sound.
Qed.

(** A few games have another winner on their lowest trees, with a table for each. *)
Definition settles_at T height game roles verdict :=
  forallb (fun p => lines_pass game T && safe_lines_pass game T (to_win p) && serves T p height)
    (seats roles verdict).

Theorem settles_at_sound T height game roles verdict :
  settles_at T height game roles verdict = true -> result game roles (complete height) verdict.
Proof.
  intro test. apply seats_suffice. intros p ((? & ?)%andb_prop & ?)%(all_pass test)%andb_prop.
  apply (serves_sound game T p height); auto using blank_unfinished, complete_blank.
  apply empty_labels_borne.
Qed.

(** The kernel runs the check, once, when the proof is saved. *)
Ltac by_checking sound := apply sound; vm_cast_no_check (eq_refl true).
