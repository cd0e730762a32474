include "seapearl_scheduling_if.mzn";

predicate fzn_diffn_nonstrict_imp(array [int] of var int: x, array [int] of var int: y,
    array [int] of var int: dx, array [int] of var int: dy, var bool: b) =
  let { var bool: on } in seapearl_diffn_if(x, y, dx, dy, on) /\ seapearl_diffn_truth(x, y, dx, dy, false, on, b);

predicate fzn_diffn_nonstrict_reif(array [int] of var int: x, array [int] of var int: y,
    array [int] of var int: dx, array [int] of var int: dy, var bool: b) =
  seapearl_diffn_if(x, y, dx, dy, b) /\
  (b <-> forall(i, j in index_set(x) where i < j)(
    dx[i] = 0 \/ dy[i] = 0 \/ dx[j] = 0 \/ dy[j] = 0 \/ seapearl_apart(x, y, dx, dy, i, j)
  ));
