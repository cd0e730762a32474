include "seapearl_scheduling_if.mzn";

predicate fzn_diffn(array [int] of var int: x, array [int] of var int: y,
                    array [int] of var int: dx, array [int] of var int: dy) =
  seapearl_diffn(x, y, dx, dy, true);

predicate fzn_diffn_imp(array [int] of var int: x, array [int] of var int: y,
    array [int] of var int: dx, array [int] of var int: dy, var bool: b) =
  let { set of int: Flat = {i | i in index_set(x) where 0 in dom(dx[i]) \/ 0 in dom(dy[i])} } in
  seapearl_diffn_if(x, y, dx, dy, b) /\
  forall(i in Flat, j in index_set(x) where i < j \/ not (j in Flat))(
    b -> x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i]
  );
