(** What the signs of two values say of the sign of their sum, product or power. *)
From Coq Require Import Reals Lra Lia List Classical ClassicalDedekindReals.
From Algebrol Require Import Game.
Import ListNotations.
Local Open Scope R_scope.

Scheme Equality for sign.
Scheme Equality for op.

Definition same_side a b :=
  match a, b with
  | None, None | Some Positive, Some Positive | Some Negative, Some Negative => true
  | _, _ => false
  end.

Lemma same_side_sound a b : same_side a b = true -> a = b.
Proof. now destruct a as [[]|], b as [[]|]. Qed.

(** Splits on each [If] of the goal, and drops the cases that are plainly absurd. *)
Ltac cases :=
  repeat match goal with |- context [sig_not_dec ?P] =>
    lazymatch P with context [sig_not_dec _] => fail | _ => idtac end;
    let H := fresh "test" in destruct (sig_not_dec P) as [H|H]; [apply NNPP in H|];
    try (exfalso; lra)
  end.

Lemma sign_above x : 0 < x -> sign_of (Some x) = Above.
Proof. intro. simpl. now cases. Qed.
Lemma sign_below x : x < 0 -> sign_of (Some x) = Below.
Proof. intro. simpl. now cases. Qed.
Lemma sign_zero x : x = 0 -> sign_of (Some x) = Zero.
Proof. intro. simpl. now cases. Qed.

Inductive has_sign : option R -> sign -> Prop :=
| is_below x : x < 0 -> has_sign (Some x) Below
| is_zero : has_sign (Some 0) Zero
| is_above x : 0 < x -> has_sign (Some x) Above
| is_undefined : has_sign None Undefined.

Lemma sign_spec v : has_sign v (sign_of v).
Proof.
  destruct v as [x|]; simpl; cases; try now constructor. replace x with 0 by lra. constructor.
Qed.

Definition digit_sign d := match d with O => Zero | S _ => Above end.

Lemma digit_sign_spec d : sign_of (Some (INR d)) = digit_sign d.
Proof. destruct d; [now apply sign_zero | apply sign_above, lt_0_INR; lia]. Qed.

(** Every sign that [x o y] can have. *)
Definition signs_after game o x y :=
  match o, x, y with
  | _, Undefined, _ | _, _, Undefined | Div, _, Zero => [Undefined]
  | (Add | Sub), Zero, Zero | (Mul | Div), Zero, _ | Mul, _, Zero => [Zero]
  | (Mul | Div), Above, Above | (Mul | Div), Below, Below => [Above]
  | (Mul | Div), _, _ => [Below]
  | Add, Above, (Zero | Above) | Add, Zero, Above | Sub, Above, (Zero | Below) | Sub, Zero, Below => [Above]
  | Add, Below, (Zero | Below) | Add, Zero, Below | Sub, Below, (Zero | Above) | Sub, Zero, Above => [Below]
  | (Add | Sub), _, _ => [Below; Zero; Above]
  | Pow, Above, _ | Pow, Below, Zero => [Above]
  | Pow, Below, _ => [Below; Above; Undefined]
  | Pow, Zero, Above => [Zero]
  | Pow, Zero, Zero => if zero_pow_zero_is_one game then [Above] else [Undefined]
  | Pow, Zero, Below => [Undefined]
  end.

Lemma Rpower_above x y : 0 < Rpower x y.
Proof. apply exp_pos. Qed.

Lemma integer_fraction game (parity : Z -> bool) n : parity n = true -> fraction game parity (IZR n).
Proof. exists n, 1%Z. repeat split; [ring | trivial | now destruct (odd_roots game)]. Qed.

Lemma power_signs game a b :
  In (sign_of (operate game Pow a b)) (signs_after game Pow (sign_of a) (sign_of b)).
Proof.
  pose proof (integer_fraction game Z.even 0 eq_refl).
  destruct (sign_spec a) as [x | | x |], (sign_spec b) as [y | | y |]; simpl; auto;
    unfold power; cases; try tauto; simpl; auto;
    try match goal with |- context [Rpower ?x ?y] => pose proof (Rpower_above x y) end;
    cases; auto; destruct (zero_pow_zero_is_one game); simpl; intuition (easy || lra).
Qed.

Theorem signs_after_sound game o a b :
  In (sign_of (operate game o a b)) (signs_after game o (sign_of a) (sign_of b)).
Proof.
  destruct o; [| | | | apply power_signs];
    destruct (sign_spec a) as [x | | x |], (sign_spec b) as [y | | y |]; simpl; auto.
  all: unfold Rdiv; cases; simpl; cases; auto; exfalso.
  all: try pose proof (Rinv_0_lt_compat y ltac:(assumption));
       try pose proof (Rinv_lt_0_compat y ltac:(assumption)); nra.
Qed.

(** The common case, where the signs leave one possibility. *)
Lemma sign_after game o a b s :
  signs_after game o (sign_of a) (sign_of b) = [s] -> sign_of (operate game o a b) = s.
Proof. intro E. pose proof (signs_after_sound game o a b) as I. rewrite E in I. now destruct I. Qed.

Theorem left_sign_suffices_proof : left_sign_suffices.
Proof.
  intros game o a a' b O E.
  assert (forced : forall s, signs_after game o (sign_of a) (sign_of b) = [s] ->
            sign_of (operate game o a b) = sign_of (operate game o a' b)).
  { intros s S. rewrite (sign_after _ _ _ _ _ S). rewrite E in S. now rewrite (sign_after _ _ _ _ _ S). }
  destruct O as [<- | [<- | [<- | []]]].
  1, 2: destruct (sign_of a), (sign_of b); eapply forced; reflexivity.
  destruct (sign_spec a) as [x | | x |], (sign_spec a') as [x' | | x' |]; try easy.
  - destruct b as [y|]; trivial. pose proof (Rpower_above (- x) y). pose proof (Rpower_above (- x') y).
    simpl. unfold power. cases; simpl; now cases.
  - destruct (sign_of b); eapply forced; reflexivity.
Qed.

(** Every sign that [x o x] can have. *)
Definition signs_twice game o x :=
  match o, x with Sub, (Below | Above) => [Zero] | _, _ => signs_after game o x x end.

Lemma signs_twice_sound game o a : In (sign_of (operate game o a a)) (signs_twice game o (sign_of a)).
Proof.
  destruct o; try apply signs_after_sound. destruct (sign_spec a); simpl; cases; auto.
Qed.
