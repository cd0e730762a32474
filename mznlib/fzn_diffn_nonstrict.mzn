include "seapearl_scheduling_if.mzn";

predicate fzn_diffn_nonstrict(array [int] of var int: x, array [int] of var int: y,
                              array [int] of var int: dx, array [int] of var int: dy) =
  seapearl_diffn(x, y, dx, dy, false);

predicate fzn_diffn_nonstrict_imp(array [int] of var int: x, array [int] of var int: y,
    array [int] of var int: dx, array [int] of var int: dy, var bool: b) =
  seapearl_diffn_if(x, y, dx, dy, b);
