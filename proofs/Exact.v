(** Coq cannot compute with its reals. This evaluator can, wherever all values are rational, and
    it is proven to agree with the game's [value]. *)
From Coq Require Import Reals QArith Qreals Lra Lia List Bool.
From Algebrol Require Import Game Signs.
Local Open Scope R_scope.

Inductive exact := Rational (q : Q) | NoValue | Unknown.

Definition denotes e (v : option R) :=
  match e with Rational q => v = Some (Q2R q) | NoValue => v = None | Unknown => True end.

Lemma compare_reals x : CompareSpec (Q2R x = 0) (Q2R x < 0) (0 < Q2R x) (x ?= 0)%Q.
Proof.
  replace 0 with (Q2R 0) by (unfold Q2R; simpl; lra).
  destruct (Qcompare_spec x 0); constructor; auto using Qeq_eqR, Qlt_Rlt.
Qed.

(** * Powers *)

(** A guess at the [q]th root of [n]. It is checked where it is used. *)
Definition guess_root (q : positive) (n : Z) : Z :=
  match q with
  | 1%positive => n
  | _ => Z.of_nat (length (filter (fun k => Z.of_nat k ^ Zpos q <=? n)%Z (seq 1 40)))
  end.

Definition rational_root q (x : Q) := (guess_root q (Qnum x) # Z.to_pos (guess_root q (Zpos (Qden x))))%Q.

(** [x ^ y] for [x > 0], negated on request. *)
Definition magnitude (negated : bool) (x y : Q) :=
  let root := rational_root (Qden y) x in
  match (root ?= 0)%Q, Qeq_bool (root ^ Zpos (Qden y)) x with
  | Gt, true => Rational (if negated then - root ^ Qnum y else root ^ Qnum y)
  | _, _ => Unknown
  end.

Lemma magnitude_sound negated x y :
  let size := Rpower (Q2R x) (Q2R y) in
  denotes (magnitude negated x y) (Some (if negated then - size else size)).
Proof.
  unfold magnitude. generalize (rational_root (Qden y) x).
  intro root. destruct (compare_reals root) as [| | above]; try easy.
  destruct (Qeq_bool _ x) eqn:E; [apply Qeq_bool_eq, Qeq_eqR in E | easy].
  assert (as_real : forall n, Q2R (root ^ n) = Rpower (Q2R root) (IZR n)).
  { intro n. rewrite RMicromega.Q2RpowerRZ; [now apply powerRZ_Rpower|].
    left. intros Z%Qeq_eqR. rewrite RMicromega.Q2R_0 in Z. lra. }
  assert (size : Rpower (Q2R x) (Q2R y) = Q2R (root ^ Qnum y)).
  { rewrite <- E, !as_real, Rpower_mult. f_equal. unfold Q2R. field. now apply not_0_IZR. }
  rewrite size. destruct negated; simpl; now rewrite ?Q2R_opp.
Qed.

Definition negative_base game (x y : Q) :=
  let (p, q) := (Qnum y, Zpos (Qden y)) in
  if (if odd_roots game then Z.odd q else (q =? 1)%Z) then magnitude (Z.odd p) (- x) y
  else if (if odd_roots game then Z.odd p else negb (p mod q =? 0)%Z) then NoValue
  else Unknown.

Lemma same_fraction y p q : Q2R y * IZR q = IZR p <-> (Qnum y * q = p * Zpos (Qden y))%Z.
Proof.
  assert (IZR (Zpos (Qden y)) <> 0) by now apply not_0_IZR. unfold Q2R. split; intro E.
  - apply eq_IZR. rewrite !mult_IZR, <- E. now field.
  - apply (f_equal IZR) in E. rewrite !mult_IZR in E.
    apply Rmult_eq_reg_r with (IZR (Zpos (Qden y))); trivial. rewrite <- E. now field.
Qed.

(** What any way to write [y] as an allowed fraction says of its own numerator and denominator. *)
Lemma fraction_parts game parity y : fraction game parity (Q2R y) -> exists p,
  parity p = true /\ Z.odd (Qnum y) = Z.odd p && Z.odd (Zpos (Qden y)) /\
  (odd_roots game = false -> (Qnum y mod Zpos (Qden y) = 0)%Z).
Proof.
  intros (p & q & E%same_fraction & ? & allowed). exists p. repeat split; trivial.
  - assert (odd : Z.odd q = true) by now destruct (odd_roots game); subst.
    now rewrite <- Z.odd_mul, <- E, Z.odd_mul, odd, andb_true_r.
  - intro integer. rewrite integer in allowed. subst. rewrite Z.mul_1_r in E. rewrite E. now apply Z.mod_mul.
Qed.

Lemma negative_base_sound game x y : Q2R x < 0 ->
  denotes (negative_base game x y) (power game (Q2R x) (Q2R y)).
Proof.
  intro below. unfold negative_base, power. set (q := Zpos (Qden y)).
  destruct (if odd_roots game then Z.odd q else _) eqn:allowed.
  - assert (odd : Z.odd q = true)
      by now destruct (odd_roots game); [| apply Z.eqb_eq in allowed; rewrite allowed].
    assert (own : forall parity, parity (Qnum y) = true -> fraction game parity (Q2R y)).
    { exists (Qnum y), q. rewrite same_fraction. now destruct (odd_roots game); rewrite <- ?(Z.eqb_eq q). }
    pose proof (magnitude_sound (Z.odd (Qnum y)) (- x) y) as size. rewrite Q2R_opp in size.
    pose proof (own Z.even) as if_even. pose proof (own Z.odd) as if_odd. rewrite <- Z.negb_odd in if_even.
    destruct (Z.odd (Qnum y)) eqn:numerator; cases; simpl in if_even; try tauto.
    destruct (fraction_parts game Z.even y) as (p & even & parts & _); trivial.
    rewrite numerator, <- Z.negb_even, even in parts. discriminate.
  - destruct (if odd_roots game then Z.odd (Qnum y) else _) eqn:reduced; [|easy].
    assert (none : forall parity, ~ fraction game parity (Q2R y)).
    { intros parity (p & _ & parts & divides)%fraction_parts.
      fold q in parts, divides. destruct (odd_roots game).
      - now rewrite reduced, allowed, andb_false_r in parts.
      - now rewrite divides in reduced. }
    cases; [now edestruct none; eassumption .. | reflexivity].
Qed.

Definition exact_power game x y :=
  match (x ?= 0)%Q, (y ?= 0)%Q with
  | Gt, _ => magnitude false x y
  | Lt, _ => negative_base game x y
  | Eq, Gt => Rational 0
  | Eq, Eq => if zero_pow_zero_is_one game then Rational 1 else NoValue
  | Eq, Lt => NoValue
  end.

Lemma exact_power_sound game x y : denotes (exact_power game x y) (power game (Q2R x) (Q2R y)).
Proof.
  unfold exact_power. destruct (compare_reals x); [| now apply negative_base_sound |]; unfold power.
  - destruct (compare_reals y), (zero_pow_zero_is_one game); cases; simpl;
      rewrite ?RMicromega.Q2R_0, ?RMicromega.Q2R_1; intuition (easy || lra).
  - cases. apply (magnitude_sound false).
Qed.

(** * Trees *)

Definition exact_operate game o a b :=
  match a, b with
  | NoValue, _ | _, NoValue => NoValue
  | Rational x, Rational y =>
      match o with
      | Add => Rational (x + y)
      | Sub => Rational (x - y)
      | Mul => Rational (x * y)
      | Div => match (y ?= 0)%Q with Eq => NoValue | _ => Rational (x / y) end
      | Pow => exact_power game x y
      end
  | _, _ => Unknown
  end.

Lemma exact_operate_sound game o a b v w :
  denotes a v -> denotes b w -> denotes (exact_operate game o a b) (operate game o v w).
Proof.
  destruct a as [x| |], b as [y| |]; simpl; intros; subst; trivial;
    try solve [destruct o; trivial; now destruct v].
  destruct o; simpl; [now rewrite Q2R_plus | now rewrite Q2R_minus | now rewrite Q2R_mult
                     | | apply exact_power_sound].
  destruct (compare_reals y); simpl; cases; trivial; rewrite Q2R_div; trivial;
    intros Z%Qeq_eqR; rewrite RMicromega.Q2R_0 in Z; lra.
Qed.

Definition reduce e := match e with Rational q => Rational (Qred q) | _ => e end.

Lemma reduce_sound e v : denotes e v -> denotes (reduce e) v.
Proof. destruct e; simpl; trivial. now rewrite (Qeq_eqR _ _ (Qred_correct q)). Qed.

Fixpoint evaluate game t :=
  match t with
  | Leaf (Some d) => Rational (inject_Z (Z.of_nat d))
  | Node (Some o) l r => reduce (exact_operate game o (evaluate game l) (evaluate game r))
  | _ => NoValue
  end.

Theorem evaluate_sound game t : denotes (evaluate game t) (value game t).
Proof.
  induction t as [[d|] | [o|] l IHl r IHr]; try reflexivity.
  - simpl. rewrite INR_IZR_INZ. unfold Q2R. simpl. f_equal. lra.
  - now apply reduce_sound, exact_operate_sound.
Qed.

Definition exact_sign q := match (q ?= 0)%Q with Gt => Above | Eq => Zero | Lt => Below end.

Lemma exact_sign_sound q : sign_of (Some (Q2R q)) = exact_sign q.
Proof. unfold exact_sign. destruct (compare_reals q); auto using sign_zero, sign_below, sign_above. Qed.
