include "seapearl_scheduling_if.mzn";

predicate seapearl_diffn_strict_if(array [int] of var int: x, array [int] of var int: y,
    array [int] of var int: dx, array [int] of var int: dy, var bool: b) =
  let { set of int: Flat = {i | i in index_set(x) where 0 in dom(dx[i]) \/ 0 in dom(dy[i])} } in
  seapearl_diffn_if(x, y, dx, dy, b) /\
  forall(i in Flat, j in index_set(x) where i < j \/ not (j in Flat))(b -> seapearl_apart(x, y, dx, dy, i, j));

predicate fzn_diffn_imp(array [int] of var int: x, array [int] of var int: y,
    array [int] of var int: dx, array [int] of var int: dy, var bool: b) =
  let { var bool: on } in seapearl_diffn_strict_if(x, y, dx, dy, on) /\ seapearl_diffn_truth(x, y, dx, dy, true, on, b);

predicate fzn_diffn_reif(array [int] of var int: x, array [int] of var int: y,
    array [int] of var int: dx, array [int] of var int: dy, var bool: b) =
  seapearl_diffn_strict_if(x, y, dx, dy, b) /\
  (b <-> forall(i, j in index_set(x) where i < j)(seapearl_apart(x, y, dx, dy, i, j)));
