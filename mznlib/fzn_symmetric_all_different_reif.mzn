% The standard decomposition allows values that are no indices, which the plain global does not.

include "inverse.mzn";

predicate fzn_symmetric_all_different_reif(array[int] of var int: xs, var bool: b) = b <-> inverse(xs, xs);
