include "seapearl_switch.mzn";

% The walk reads the nearest symbol for a value that is none, and never leaves state 0.
predicate fzn_cost_regular_reif(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0,
    set of int: F, array[int, int] of int: cost, var int: total_cost, var bool: b) =
  let {
    int: n = length(xs);
    array[1..n] of var int: word = [seapearl_clamp(x, 1, S) | x in xs];
    array[0..Q, 1..S] of int: next = array2d(0..Q, 1..S, [0 | symbol in 1..S] ++ array1d(d));
    array[0..Q, 1..S] of int: price = array2d(0..Q, 1..S, [0 | symbol in 1..S] ++ array1d(cost));
    array[0..n] of var 0..Q: state;
    var int: paid = sum(i in 1..n)(price[state[i - 1], word[i]]);
  } in
  state[0] = q0 /\ forall(i in 1..n)(state[i] = next[state[i - 1], word[i]]) /\
  (b <-> state[n] in F /\ forall(x in xs)(x in 1..S) /\ total_cost = paid);
