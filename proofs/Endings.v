(** What a label may promise of a full subtree: its sign, or the very digit that it equals. *)
From Coq Require Import Reals Lra Lia List Bool.
From Algebrol Require Import Game Signs.
Import ListNotations.

Inductive ending := Sign (s : sign) | Digit (d : nat).

Definition fits v e := match e with Sign s => sign_of v = s | Digit d => v = Some (INR d) end.
Definition fits_any v endings := exists e, In e endings /\ fits v e.

Definition ending_sign e := match e with Sign s => s | Digit d => digit_sign d end.

Lemma fits_sign v e : fits v e -> sign_of v = ending_sign e.
Proof. destruct e; unfold fits; [trivial | intros ->; apply digit_sign_spec]. Qed.

(** Every value that fits [e] fits one of [endings]. *)
Definition covers endings e :=
  existsb (fun wider =>
    match wider, e with
    | Sign s, _ => sign_beq (ending_sign e) s
    | Digit d, Digit d' => d' =? d
    | Digit _, Sign _ => false
    end) endings.

Lemma covers_sound endings e v : covers endings e = true -> fits v e -> fits_any v endings.
Proof.
  intros (wider & ? & test)%existsb_exists F. exists wider. split; trivial. destruct wider.
  - apply internal_sign_dec_bl in test as <-. now apply fits_sign.
  - destruct e; [easy|]. now apply Nat.eqb_eq in test as <-.
Qed.

(** Every sign that [a o b] can have. Digits say more than their signs only under [-]. *)
Definition endings_after game o a b :=
  match o, a, b with
  | Sub, Digit x, Digit y => [match x ?= y with Lt => Below | Eq => Zero | Gt => Above end]
  | _, _, _ => signs_after game o (ending_sign a) (ending_sign b)
  end.

Lemma endings_after_sound game o a b v w :
  fits v a -> fits w b -> In (sign_of (operate game o v w)) (endings_after game o a b).
Proof.
  intros A B. pose proof (signs_after_sound game o v w) as by_signs.
  rewrite (fits_sign _ _ A), (fits_sign _ _ B) in by_signs.
  destruct o, a as [|x], b as [|y]; trivial. rewrite A, B. left. symmetry. cbn [operate].
  destruct (Nat.compare_spec x y) as [-> | ?%lt_INR | ?%lt_INR];
    [apply sign_zero | apply sign_below | apply sign_above]; lra.
Qed.

Definition ends_within game o lefts rights endings :=
  forallb (fun a => forallb (fun b =>
    forallb (fun s => covers endings (Sign s)) (endings_after game o a b)) rights) lefts.

Lemma ends_within_sound game o lefts rights endings v w :
  ends_within game o lefts rights endings = true ->
  fits_any v lefts -> fits_any w rights -> fits_any (operate game o v w) endings.
Proof.
  unfold ends_within. intros test (a & Ia & A) (b & Ib & B).
  rewrite forallb_forall in test. specialize (test a Ia).
  rewrite forallb_forall in test. specialize (test b Ib). rewrite forallb_forall in test.
  eapply covers_sound; [apply test, endings_after_sound; eassumption | reflexivity].
Qed.
