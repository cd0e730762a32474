include "seapearl_switch.mzn";

% Whether the successors first lead back to the start after so many steps.
predicate seapearl_returns_after(array[int] of var int: xs, var int: start, var int: steps) =
  let {
    int: n = length(xs);
    array[int] of var int: at = seapearl_walk(xs, start);
  } in forall(k in 1..n)(k <= steps -> (at[k] = start <-> k = steps));

% The node after each number of steps. A successor that is no node stands for the nearest one.
function array[int] of var int: seapearl_walk(array[int] of var int: xs, var int: start) :: promise_total =
  let {
    set of int: Nodes = index_set(xs);
    array[Nodes] of var int: next = array1d(Nodes, [seapearl_clamp(x, min(Nodes), max(Nodes)) | x in xs]);
    array[0..length(xs)] of var Nodes: at;
    constraint at[0] = start;
    constraint forall(k in 1..length(xs))(at[k] = next[at[k - 1]]);
  } in at;
