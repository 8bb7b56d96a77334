(** What a label may promise of a full subtree, and what follows for a sum, product or power. *)
From Coq Require Import Reals Lra Lia List Bool.
From Algebrol Require Import Game Play Signs.
Import ListNotations.
Local Open Scope R_scope.

(** An interval is open, and an end of [None] is infinite. *)
Inductive ending := IsUndefined | Exactly (k : Z) | Between (low high : option Z).

Definition fits v e :=
  match v, e with
  | None, IsUndefined => True
  | Some x, Exactly k => x = IZR k
  | Some x, Between low high =>
      match low with Some k => IZR k < x | None => True end /\
      match high with Some k => x < IZR k | None => True end
  | _, _ => False
  end.
Definition fits_any v endings := exists e, In e endings /\ fits v e.

Definition of_digit d := Exactly (Z.of_nat d).

Lemma fits_digit d : fits (Some (INR d)) (of_digit d).
Proof. apply INR_IZR_INZ. Qed.

Definition of_sign s :=
  match s with
  | Below => Between None (Some 0%Z) | Zero => Exactly 0
  | Above => Between (Some 0%Z) None | Undefined => IsUndefined
  end.

Lemma fits_of_sign v s : fits v (of_sign s) <-> sign_of v = s.
Proof. destruct (sign_spec v), s; simpl; intuition (easy || lra). Qed.

(** * Comparing endings *)

Definition before (low high : option Z) :=
  match low, high with Some a, Some b => (a <? b)%Z | _, _ => true end.

Definition overlap e f :=
  match e, f with
  | IsUndefined, IsUndefined => true
  | Exactly k, Exactly k' => (k =? k')%Z
  | Exactly k, Between low high | Between low high, Exactly k => before low (Some k) && before (Some k) high
  | Between low high, Between low' high' => before low high' && before low' high
  | _, _ => false
  end.

Lemma overlap_sound v e f : fits v e -> fits v f -> overlap e f = true.
Proof.
  destruct v, e as [| | [] []], f as [| | [] []]; simpl; try tauto; intros;
    rewrite ?andb_true_iff, ?Z.ltb_lt, ?Z.eqb_eq; repeat split; (apply eq_IZR || apply lt_IZR); lra.
Qed.

Definition inside e f :=
  let at_most a b := match a, b with Some a, Some b => (a <=? b)%Z | _, _ => false end in
  match e, f with
  | Between low high, Between low' high' =>
      (if low' then at_most low' low else true) && (if high' then at_most high high' else true)
  | Between _ _, _ => false
  | _, _ => overlap e f
  end.

Lemma inside_sound v e f : inside e f = true -> fits v e -> fits v f.
Proof.
  destruct v, e as [| | [] []], f as [| | [] []]; simpl; try easy;
    rewrite ?andb_true_iff, ?Z.ltb_lt, ?Z.leb_le, ?Z.eqb_eq; intros;
    repeat match goal with
           | H : _ /\ _ |- _ => destruct H
           | H : (_ < _)%Z |- _ => apply IZR_lt in H
           | H : (_ <= _)%Z |- _ => apply IZR_le in H
           end; subst; repeat split; easy || lra.
Qed.

(** The 21 zones of docs/proofs.md: the digits cut the line, and undefined is a zone too. *)
Fixpoint zones_from (k : Z) (more : nat) :=
  Exactly k :: match more with
               | O => [Between (Some k) None]
               | S fewer => Between (Some k) (Some (k + 1)%Z) :: zones_from (k + 1) fewer
               end.
Definition zones := IsUndefined :: of_sign Below :: zones_from 0 9.

Lemma in_some_zone v : fits_any v zones.
Proof.
  assert (upwards : forall x more k, IZR k <= x -> fits_any (Some x) (zones_from k more)).
  { intros x more. induction more as [| fewer IH]; intros k [? | <-]; try (exists (Exactly k); simpl; now auto).
    - exists (Between (Some k) None). simpl. auto.
    - destruct (Rlt_le_dec x (IZR (k + 1))) as [| (z & ? & ?)%IH].
      + exists (Between (Some k) (Some (k + 1)%Z)). simpl. auto.
      + exists z. split; [now do 2 right | trivial]. }
  destruct v as [x|]; [| exists IsUndefined; split; [now left | easy]].
  destruct (Rlt_le_dec x 0) as [| (z & ? & ?)%(upwards x 9%nat)].
  - exists (of_sign Below). split; [right; now left | easy].
  - exists z. split; [now do 2 right | trivial].
Qed.

(** Every value that fits [e] fits one of [endings]. *)
Definition covers endings e := forallb (fun zone => existsb (inside zone) endings) (filter (overlap e) zones).

Lemma covers_sound endings e v : covers endings e = true -> fits v e -> fits_any v endings.
Proof.
  unfold covers. rewrite forallb_forall. intros test F. destruct (in_some_zone v) as (zone & ? & ?).
  assert (existsb (inside zone) endings = true) as (wider & ? & ?)%existsb_exists.
  { apply test, filter_In. eauto using overlap_sound. }
  exists wider. eauto using inside_sound.
Qed.

Definition signs_in e := filter (fun s => overlap e (of_sign s)) [Below; Zero; Above; Undefined].

Lemma signs_in_sound v e : fits v e -> In (sign_of v) (signs_in e).
Proof.
  intro. apply filter_In. split; [destruct (sign_of v); simpl; auto|].
  apply overlap_sound with v; trivial. now apply fits_of_sign.
Qed.

(** * Operators *)

Definition sum e f :=
  let add a b := match a, b with Some a, Some b => Some (a + b)%Z | _, _ => None end in
  match e, f with
  | IsUndefined, _ | _, IsUndefined => IsUndefined
  | Exactly k, Exactly k' => Exactly (k + k')
  | Exactly k, Between low high | Between low high, Exactly k => Between (add low (Some k)) (add high (Some k))
  | Between low high, Between low' high' => Between (add low low') (add high high')
  end.

Definition negated e :=
  match e with
  | IsUndefined => IsUndefined
  | Exactly k => Exactly (- k)
  | Between low high => Between (option_map Z.opp high) (option_map Z.opp low)
  end.

Lemma sums_sound game v w e f : fits v e -> fits w f ->
  fits (operate game Add v w) (sum e f) /\ fits (operate game Sub v w) (sum e (negated f)).
Proof.
  destruct v, e as [| | [] []]; try easy; destruct w, f as [| | [] []]; try easy;
    simpl; rewrite ?plus_IZR, ?opp_IZR; intros; repeat split; lra.
Qed.

(** Under [* / ^] only signs are used, but for the fact that a zeroth power above zero is 1. *)
Definition by_signs game o x y :=
  map (fun s => match o, y, s with Pow, Zero, Above => Exactly 1 | _, _, _ => of_sign s end)
    (signs_after game o x y).

Lemma zeroth_power game v w : sign_of w = Zero -> sign_of (operate game Pow v w) = Above ->
  fits (operate game Pow v w) (Exactly 1).
Proof.
  assert (one : forall x, Rpower x 0 = 1) by (intro; unfold Rpower; rewrite Rmult_0_l; apply exp_0).
  rewrite <- !fits_of_sign. destruct v as [x|], w; try easy. intros ->.
  simpl. unfold power. rewrite !one. cases; simpl; lra.
Qed.

Lemma by_signs_sound game o v w : fits_any (operate game o v w) (by_signs game o (sign_of v) (sign_of w)).
Proof.
  eexists. split; [apply in_map, signs_after_sound|]. pose proof (zeroth_power game v w).
  destruct o; try now apply fits_of_sign.
  destruct (sign_of w), (sign_of (operate game Pow v w)) eqn:?; auto; now apply fits_of_sign.
Qed.

Definition endings_after game o e f :=
  match o with
  | Add => [sum e f]
  | Sub => [sum e (negated f)]
  | _ => flat_map (fun x => flat_map (by_signs game o x) (signs_in f)) (signs_in e)
  end.

Lemma endings_after_sound game o e f v w :
  fits v e -> fits w f -> fits_any (operate game o v w) (endings_after game o e f).
Proof.
  intros E F. destruct (sums_sound game v w e f E F), (by_signs_sound game o v w) as (result & ? & ?).
  destruct o; [eexists; split; [now left | assumption] .. | | |].
  all: exists result; split; trivial.
  all: apply in_flat_map; exists (sign_of v); split; [now apply signs_in_sound|].
  all: apply in_flat_map; exists (sign_of w); auto using signs_in_sound.
Qed.

Definition ends_within game o lefts rights endings :=
  forallb (fun e => forallb (fun f => forallb (covers endings) (endings_after game o e f)) rights) lefts.

Lemma ends_within_sound game o lefts rights endings v w :
  ends_within game o lefts rights endings = true ->
  fits_any v lefts -> fits_any w rights -> fits_any (operate game o v w) endings.
Proof.
  intros test (e & on_left & E) (f & on_right & F).
  destruct (endings_after_sound game o e f v w E F) as (result & listed & ?).
  apply covers_sound with result; trivial.
  exact (all_pass (all_pass (all_pass test e on_left) f on_right) result listed).
Qed.
