include "fzn_table_int.mzn";

% A table for each level, as for cost_regular. Where the labels are too wide to list, its column is the edge.
predicate fzn_cost_mdd(array[int] of var int: xs, int: N, array[int] of int: level, int: E,
    array[int] of int: from, array[int] of set of int: label, array[int] of int: cost, array[int] of int: to,
    var int: total_cost) =
  let {
    array[int] of var int: word = array1d(xs);
    int: widest_listed = 1000;
    array[index_set(word)] of set of int: leaving = [{e | e in 1..E where level[from[e]] = i} | i in index_set(word)];
    array[0..length(word)] of var 0..N: node;
    array[index_set(word)] of var min([0] ++ cost)..max([0] ++ cost): paid;
    var int: total = sum(paid);
  } in node[0] = 1 /\ node[length(word)] = 0 /\ total_cost = total /\
    forall(i in index_set(word))(
      if leaving[i] = {} then false
      elseif forall(e in leaving[i])(card(label[e]) <= widest_listed) then
        seapearl_table_int([node[i - 1], word[i], node[i], paid[i]],
                           [[from[e], v, to[e], cost[e]][k] | e in leaving[i], v in label[e], k in 1..4])
      else
        let { var leaving[i]: edge; } in
          forall(e in leaving[i])(edge = e -> word[i] in label[e]) /\
          seapearl_table_int([node[i - 1], edge, node[i], paid[i]], [[from[e], e, to[e], cost[e]][k] | e in leaving[i], k in 1..4])
      endif);
