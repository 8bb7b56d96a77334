(** Álgebrol, and what is proven of it. This file is all that a reader must trust:
    Theorems.v proves each statement at its end, from Coq's standard library alone. *)
From Coq Require Import Reals List ClassicalDedekindReals.
Import ListNotations.

(** * Rules and boards *)

Inductive op := Add | Sub | Mul | Div | Pow.
Inductive side := Positive | Negative.

(** One field for each switch of docs/rules.md. An award of [None] is a draw. *)
Record rules := {
  digits : list nat;
  ops : list op;
  root_ops : list op;
  zero_pow_zero_is_one : bool;
  odd_roots : bool;
  on_zero : option side;
  on_undefined : option side }.

(** A board of any shape. An empty cell holds [None]. *)
Inductive tree := Leaf (d : option nat) | Node (o : option op) (l r : tree).

Fixpoint holes t :=
  match t with
  | Leaf d => if d then 0 else 1
  | Node o l r => (if o then 0 else 1) + holes l + holes r
  end.
Definition full t := holes t = 0.

Fixpoint blank t :=
  match t with Leaf d => d = None | Node o l r => o = None /\ blank l /\ blank r end.

(** The empty complete tree of a height. *)
Fixpoint complete height :=
  match height with 0 => Leaf None | S h => Node None (complete h) (complete h) end.

(** * Values. The undefined one is [None]. *)

(** A test of any proposition, by an axiom that Coq's reals already rest on. *)
Notation "'If' P 'then' a 'else' b" := (if sig_not_dec P then a else b) (at level 200).

Inductive sign := Below | Zero | Above | Undefined.

Section Values.
  Variable game : rules.
  Local Open Scope R_scope.

  (** The exponents that a negative base takes: [y = p/q], where [q] is 1, or any odd number. *)
  Definition fraction (parity : Z -> bool) y := exists p q,
    y * IZR q = IZR p /\ parity p = true /\ if odd_roots game then Z.odd q = true else q = 1%Z.

  Definition power x y :=
    If 0 < x then Some (Rpower x y)
    else If x < 0 then
      If fraction Z.even y then Some (Rpower (- x) y)
      else If fraction Z.odd y then Some (- Rpower (- x) y)
      else None
    else If 0 < y then Some 0
    else If y = 0 /\ zero_pow_zero_is_one game = true then Some 1
    else None.

  Definition operate o a b :=
    match o, a, b with
    | Add, Some x, Some y => Some (x + y)
    | Sub, Some x, Some y => Some (x - y)
    | Mul, Some x, Some y => Some (x * y)
    | Div, Some x, Some y => If y = 0 then None else Some (x / y)
    | Pow, Some x, Some y => power x y
    | _, _, _ => None
    end.

  Fixpoint value t :=
    match t with
    | Leaf (Some d) => Some (INR d)
    | Node (Some o) l r => operate o (value l) (value r)
    | _ => None
    end.

  Definition sign_of v :=
    match v with
    | Some x => If 0 < x then Above else If x < 0 then Below else Zero
    | None => Undefined
    end.

  Definition winner s :=
    match s with
    | Above => Some Positive | Below => Some Negative
    | Zero => on_zero game | Undefined => on_undefined game
    end.
End Values.

(** * Play *)

(** Filling one cell of a subtree whose top cell may hold the operators [top]. *)
Inductive write game (top : list op) : tree -> tree -> Prop :=
| write_digit d : In d (digits game) -> write game top (Leaf None) (Leaf (Some d))
| write_op o l r : In o top -> write game top (Node None l r) (Node (Some o) l r)
| write_left o l l' r : write game (ops game) l l' -> write game top (Node o l r) (Node o l' r)
| write_right o l r r' : write game (ops game) r r' -> write game top (Node o l r) (Node o l r').
Definition move game := write game (root_ops game).

(** A player whose side is [me] can force [goal]: [moving] on their own turn, [waiting] on the
    opponent's. Until a side is claimed, [me] is [None]. Only the halves lemma allows [passes]. *)
Section Forcing.
  Variables (game : rules) (passes : bool) (goal : option side -> option R -> Prop).

  Inductive moving : option side -> tree -> Prop :=
  | moving_ends me t : full t -> goal me (value game t) -> moving me t
  | moving_writes me t u : move game t u -> waiting me u -> moving me t
  | moving_claims s t : ~ full t -> waiting (Some s) t -> moving None t
  with waiting : option side -> tree -> Prop :=
  | waiting_ends me t : full t -> goal me (value game t) -> waiting me t
  | waiting_answers me t : ~ full t ->
      (forall u, move game t u -> moving me u) ->
      (me = None -> forall s, moving (Some s) t) ->
      (passes = true -> moving me t) ->
      waiting me t.
End Forcing.

Definition other s := match s with Positive => Negative | Negative => Positive end.

(** A tree that fills up unclaimed is a draw. *)
Definition wins game me v :=
  match me with Some s => winner game (sign_of v) = Some s | None => False end.
Definition does_not_lose game me v := ~ wins game (option_map other me) v.

Inductive roles := PositiveFirst | NegativeFirst | Open.
Inductive verdict := FirstWins | Draw | SecondWins.

Definition first_side roles :=
  match roles with PositiveFirst => Some Positive | NegativeFirst => Some Negative | Open => None end.

(** The result of best play from the board [t]. *)
Definition result game roles t verdict :=
  let first goal := moving game false (goal game) (first_side roles) t in
  let second goal := waiting game false (goal game) (option_map other (first_side roles)) t in
  match verdict with
  | FirstWins => first wins
  | Draw => first does_not_lose /\ second does_not_lose
  | SecondWins => second wins
  end.

(** * The statements *)

(** The definitions above do not prove too much. *)
Definition one_result := forall game roles t v w,
  result game roles t v -> result game roles t w -> v = w.

Definition default := {|
  digits := [0; 1; 2; 3; 4; 5; 6; 7; 8; 9];
  ops := [Add; Sub; Mul; Div; Pow]; root_ops := [Add; Sub; Mul; Div; Pow];
  zero_pow_zero_is_one := false; odd_roots := false; on_zero := None; on_undefined := None |}.

Definition usual_results game t :=
  result game PositiveFirst t FirstWins /\ result game NegativeFirst t Draw /\ result game Open t Draw.

Definition default_game := forall t, blank t -> usual_results default t.

(** One of these operators may stand in every inner cell. *)
Definition allows game choices :=
  incl (root_ops game) (ops game) /\ exists o, In o choices /\ In o (root_ops game).
Definition has_nonzero_digit game := exists d, In (S d) (digits game).

(** The first player, on either side, can force a value above zero, and can force zero. *)
Definition first_chooses game t := forall s me, s = Above \/ s = Zero ->
  moving game false (fun _ v => sign_of v = s) (Some me) t.

Definition pairing := forall game t,
  In 0 (digits game) -> has_nonzero_digit game ->
  allows game [Add; Sub] -> allows game [Mul; Div; Pow] ->
  blank t -> first_chooses game t.

(** Every leaf has a leaf for its sibling, as in a complete tree of height 1 or more. *)
Fixpoint in_blocks t :=
  match t with
  | Leaf _ => False
  | Node _ (Leaf _) (Leaf _) => True
  | Node _ l r => in_blocks l /\ in_blocks r
  end.

Definition pairing_without_zero := forall game t,
  ~ In 0 (digits game) -> allows game [Sub] -> allows game [Mul; Div; Pow] ->
  blank t -> in_blocks t -> first_chooses game t.

Definition three_labels := forall game t,
  In 0 (digits game) -> has_nonzero_digit game -> allows game [Add] -> allows game [Mul] ->
  blank t ->
  result game PositiveFirst t FirstWins /\
  match on_zero game with
  | None => result game NegativeFirst t Draw /\ result game Open t Draw
  | Some Positive => result game NegativeFirst t SecondWins /\ result game Open t FirstWins
  | Some Negative => result game NegativeFirst t FirstWins
  end.

Definition mirror := forall game o half me, In o (root_ops game) ->
  moving game false (fun _ v => exists x, v = operate game o x x) (Some me) (Node None half half).

Definition open_mirror := forall game half,
  root_ops game = [Sub] -> on_zero game = None -> on_undefined game = None ->
  waiting game false (does_not_lose game) None (Node None half half).

Definition signed_sums := forall game t,
  digits game = seq 0 10 \/ digits game = seq 1 9 ->
  ops game = [Add; Sub] -> root_ops game = [Add; Sub] -> on_zero game = None ->
  blank t -> in_blocks t -> usual_results game t.

(** A half, played alone, has no special root. *)
Definition in_half game := {|
  digits := digits game; ops := ops game; root_ops := ops game;
  zero_pow_zero_is_one := zero_pow_zero_is_one game; odd_roots := odd_roots game;
  on_zero := on_zero game; on_undefined := on_undefined game |}.

Definition halves := forall game o (A B goal : option R -> Prop) me l r,
  (forall a b, A a -> B b -> goal (operate game o a b)) ->
  let forces game passes set := waiting game passes (fun _ => set) (Some me) in
  let half := forces (in_half game) in
  (half (Nat.odd (holes r)) A l -> half (Nat.odd (holes l)) B r ->
   forces game false goal (Node (Some o) l r)) /\
  (root_ops game = [o] -> half true A l -> half true B r ->
   forces game false goal (Node None l r)).

(** Under [* / ^], the sign of the result depends on the left value through its sign alone. *)
Definition left_sign_suffices := forall game o a a' b, In o [Mul; Div; Pow] -> sign_of a = sign_of a' ->
  sign_of (operate game o a b) = sign_of (operate game o a' b).

(** A line of the atlas. Its lines are written out in the generated file Atlas.v. *)
Definition at_every_height_from least game roles verdict :=
  forall height, least <= height -> result game roles (complete height) verdict.
