predicate fzn_cost_mdd_reif(array[int] of var int: xs, int: N, array[int] of int: level, int: E, array[int] of int: from,
    array[int] of set of int: label, array[int] of int: cost, array[int] of int: to, var int: total_cost, var bool: b) =
  let {
    array[0..N] of var bool: reached;
    array[1..E] of var bool: taken = [reached[from[e]] /\ xs[level[from[e]]] in label[e] | e in 1..E];
  } in
  forall(node in 0..N)(reached[node] <-> node = 1 \/ exists(e in 1..E where to[e] = node)(taken[e])) /\
  (b <-> reached[0] /\ total_cost = sum(e in 1..E)(cost[e] * taken[e]));
