% Item i is the union of the first i sets.
function array[int] of var set of int: seapearl_running_union(array[int] of var set of int: xs) :: promise_total =
  let {
    array[0..length(xs)] of var set of array_union([ub(x) | x in xs]): seen;
    constraint seen[0] = {};
    constraint forall(i in index_set(xs))(seen[i] = seen[i - 1] union xs[i]);
  } in seen;

predicate fzn_all_disjoint_reif(array[int] of var set of int: xs, var bool: b) =
  let {
    array[int] of var set of int: sets = array1d(xs);
    array[int] of var set of int: seen = seapearl_running_union(sets);
  } in b <-> forall(i in index_set(sets))(seen[i - 1] intersect sets[i] = {});
