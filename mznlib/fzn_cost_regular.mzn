include "fzn_table_int.mzn";

% A table for each step, with its cost as a column: the solver moves costs along the chain, and its LP has the flow.
predicate fzn_cost_regular(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d,
    int: q0, set of int: F, array[int, int] of int: cost, var int: total_cost) =
  let {
    array[int] of var int: word = array1d(xs);
    array[int] of int: cells = [[q, s, d[q, s], cost[q, s]][k] | q in 1..Q, s in 1..S where d[q, s] > 0, k in 1..4];
    array[0..length(word)] of var 1..Q: state;
    array[index_set(word)] of var min(array1d(cost))..max(array1d(cost)): paid;
    var int: total = sum(paid);
  } in state[0] = q0 /\ state[length(word)] in F /\ total_cost = total /\
    forall(i in index_set(word))(word[i] in 1..S /\ seapearl_table_int([state[i - 1], word[i], state[i], paid[i]], cells));
