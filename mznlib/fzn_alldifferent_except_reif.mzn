include "fzn_alldifferent_except.mzn";
include "seapearl_switch.mzn";

% Pairs falsify b soonest, but their number is quadratic, and they see no Hall set.
function int: seapearl_most_paired() = 30;
test seapearl_needs_hall(array[int] of var int: xs) = length(xs) > 4 /\ seapearl_bounded(xs);

predicate seapearl_pairs_differ(array[int] of var int: xs, set of int: except) =
  forall(i, j in index_set(xs) where i < j)(
    % MiniZinc 2.10 crashes on asking whether an unbounded variable is in the empty set.
    if except = {} then xs[i] != xs[j] else xs[i] != xs[j] \/ xs[i] in except endif
  );

predicate seapearl_differ_if(array[int] of var int: xs, set of int: except, var bool: b) =
  let { int: spare = lb_array(xs) - 1 } in
  seapearl_all_different_except([seapearl_switch(b, x, spare) | x in xs], except union {spare});

predicate fzn_alldifferent_except_imp(array[int] of var int: xs, set of int: except, var bool: b) =
  if seapearl_needs_hall(xs) then
    let { var bool: on } in seapearl_differ_if(xs, except, on) /\ seapearl_all_different_except_truth(array1d(xs), except, on, b)
  else
    b <-> seapearl_pairs_differ(xs, except)
  endif;

predicate fzn_alldifferent_except_reif(array[int] of var int: xs, set of int: except, var bool: b) =
  (b <-> seapearl_pairs_differ(xs, except)) /\
  if seapearl_needs_hall(xs) then seapearl_differ_if(xs, except, b) else true endif;
