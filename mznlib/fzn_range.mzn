include "seapearl_range.mzn";

predicate fzn_range(array[int] of var int: xs, var set of int: domain, var set of int: image) =
  seapearl_range(xs, domain, image);
