include "seapearl_range.mzn";

predicate fzn_range_reif(array[int] of var int: xs, var set of int: domain, var set of int: image, var bool: b) =
  b <-> seapearl_range(xs, domain, image);
